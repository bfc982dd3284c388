// What loshu says of its own commands. The help and the man page come from the same tables.
#pragma once

#include "cli/command.hpp"

namespace loshu::host {

void print_overview(const std::vector<Command>& commands);
void print_help(const Command& command);

// In roff. Its methods are the catalogue's bundled ones.
std::string man_page(const Catalogue& catalogue);

// Why a command does not take this flag, and what would do.
std::string explain_unknown_flag(const Command& command, const std::string& flag);

}  // namespace loshu::host

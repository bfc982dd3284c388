// The help and the man page, which are made from the same Command tables.
#pragma once

#include "cli/command.hpp"

namespace loshu::host {

void print_overview(const std::vector<Command>& commands);
void print_help(const Command& command);

// In roff. It lists the bundled methods of the catalogue.
std::string man_page(const Catalogue& catalogue);

// The error message for a flag that the command does not take, with a suggestion.
std::string explain_unknown_flag(const Command& command, const std::string& flag);

}  // namespace loshu::host

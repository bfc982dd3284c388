// Where squares come from, and where they and counts go.
#pragma once

#include "cli/command.hpp"
#include "commands/searching.hpp"
#include "experiments/counts.hpp"

namespace loshu::host {

Flags output_flags(bool for_several = false);

// "-" is standard input.
File open_input(const std::string& source);

// What the flag names. Unset for standard output.
std::optional<std::string> output_file(const Arguments& arguments,
                                       const std::string& flag = "output");

// Throws Error unless a terminal can show it.
void check_fits_screen(u64 order, const WriteOptions& options);

// Runs work that writes to that file. Ctrl-C then leaves no partial file behind.
void while_writing(const std::optional<std::string>& file, const std::function<void()>& work);

// Returns how many it wrote.
u64 write_all_squares(Enumerating& listing, u64 order, const Arguments& arguments);

void print_count(const Count& count, bool as_json);

}  // namespace loshu::host

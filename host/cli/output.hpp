// Input and output that several commands share.
#pragma once

#include "cli/command.hpp"
#include "commands/searching.hpp"
#include "results/counts.hpp"
#include "summary/summary.hpp"

namespace loshu::host {

// -f and -o. `for_several` leaves out the formats that hold only one square.
Flags output_flags(bool for_several = false);

Flag output_file_flag();  // -o alone

// --from and --by.
Flags progression_flags();

// "-" is standard input.
File open_input(const std::string& source);

// As it is given to --window.
std::string window_text(Shape shape, Rect part);

// Throws Error if the square is too large for a terminal, or its format is not text.
void check_fits_screen(Shape shape, const WriteOptions& options);

// Runs work that writes to that file. Ctrl-C then leaves no partial file behind.
void while_writing(const std::optional<std::string>& file, const std::function<void()>& work);

// Writes every square of the stream where the flags say, and returns how many.
u64 write_all_squares(SolutionStream& listing, const Question& question,
                      const Arguments& arguments);

void print_summary(const Summary& summary, const std::optional<fs::path>& folder,
                   const Arguments& arguments);
// "pandiagonal normal magic squares of order 5"
std::string name_squares(u64 order, Properties required, bool is_plural);
void print_count(const Count& count, bool as_json);

}  // namespace loshu::host

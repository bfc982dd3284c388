// A puzzle, ready to print.
#pragma once

#include <loshu/search.hpp>
#include <loshu/write.hpp>

namespace loshu::host {

// Throws Error for a binary format, such as png or npy.
void check_puzzle_format(Format format);

// The puzzle and its answer in this format. CSV and TSV have only the puzzle.
std::string puzzle_sheet(const Puzzle& puzzle, Format format);

}  // namespace loshu::host

// Puzzles, ready to print.
#pragma once

#include <loshu/search.hpp>
#include <loshu/write.hpp>

namespace loshu::host {

struct PuzzleSheet {
  // Throws Error for a binary format, or for options that do not go together.
  void check(u64 order) const;
  // CSV, TSV and SVG have no answers. JSON has a line for each puzzle.
  std::string text_of(std::span<const Puzzle> puzzles) const;

  Format format;
  Progression values{};                // in the places of 1..n²
  std::optional<std::string> title{};  // of a page
  bool is_fragment = false;            // LaTeX for \input
};

}  // namespace loshu::host

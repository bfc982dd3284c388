// Lays out text for a terminal of 80 columns. Control characters in the text are spelled out.
#pragma once

#include "support/strings.hpp"

#include <functional>

namespace loshu::host {

enum class TextStyle { plain, strong, good, bad, faint, marked };

struct TableCell {
  TableCell(std::string cell_text, TextStyle cell_tone = TextStyle::plain)
      : text(std::move(cell_text)), tone(cell_tone) {}
  TableCell(const char* cell_text) : text(cell_text) {}
  std::string text;
  TextStyle tone = TextStyle::plain;
};
using TableRow = std::vector<TableCell>;

// A row of column headings.
TableRow headings(const Strings& names);

// Breaks text at spaces, into a line of at most `first_width` and then lines of at most `width`.
Strings wrapped_lines(std::string_view text, std::size_t first_width, std::size_t width);

struct Screen {
  static constexpr std::size_t width = 80;

  void print(std::string_view line = {}, TextStyle tone = TextStyle::plain) const;

  // Prints a line, and highlights each word that ends in a star.
  void print_starred(std::string_view line) const;

  // Wraps the line to fit, and indents its continuation by `hanging`.
  void print_wrapped(std::string_view line, std::size_t hanging = 2,
                     TextStyle tone = TextStyle::plain) const;

  // Prints an empty line first.
  void print_heading(std::string_view line, TextStyle tone = TextStyle::strong) const {
    print();
    print_wrapped(line, 2, tone);
  }

  // `alignment` has l or r for each column. The last column wraps, and a very long first cell gets
  // a line of its own.
  void print_table(const std::vector<TableRow>& rows, std::string_view alignment,
                   std::size_t indent = 2) const;

  std::function<void(const std::string&)> put_line;  // where the finished lines go
  bool has_colour = false;
};

}  // namespace loshu::host

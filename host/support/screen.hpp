// Lays text out for a terminal, always as printable text. Its owner says where the lines go.
#pragma once

#include "support/words.hpp"

#include <functional>

namespace loshu::host {

enum class Tone { plain, strong, good, bad, faint, marked };

struct TableCell {
  TableCell(std::string cell_text, Tone cell_tone = Tone::plain)
      : text(std::move(cell_text)), tone(cell_tone) {}
  TableCell(const char* cell_text) : text(cell_text) {}
  std::string text;
  Tone tone = Tone::plain;
};
using TableRow = std::vector<TableCell>;

TableRow headings(const Words& names);

// Broken at spaces, into lines of at most `first_width` and then `width`.
Words wrapped_lines(std::string_view text, std::size_t first_width, std::size_t width);

struct Screen {
  static constexpr std::size_t width = 80;

  void print(std::string_view line = {}, Tone tone = Tone::plain) const;

  // Each word that ends in a star stands out.
  void print_starred(std::string_view line) const;

  // Broken at spaces to fit; later lines are indented by `hanging`.
  void print_wrapped(std::string_view line, std::size_t hanging = 2, Tone tone = Tone::plain) const;

  void print_heading(std::string_view line, Tone tone = Tone::strong) const {
    print();
    print_wrapped(line, 2, tone);
  }

  // `alignment` has l or r for each column. The last column wraps, and a very long first cell gets
  // a line of its own.
  void print_table(const std::vector<TableRow>& rows, std::string_view alignment,
                   std::size_t indent = 2) const;

  std::function<void(const std::string&)> put_line;
  bool has_colour = false;
};

}  // namespace loshu::host

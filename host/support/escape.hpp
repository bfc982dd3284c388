// Names, parameters and reasons come from users and plugins. Wherever they go, they stay text.
#pragma once

#include "support/text_buffer.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

namespace loshu::host {

// Spells out control characters, direction overrides and bytes that are not UTF-8, as \x1b.
// The others all start from this.
std::string printable(std::string_view text);

// Printable ASCII, but for some that are special. Most text has no other, and needs no escapes.
class PlainBytes {
 public:
  constexpr explicit PlainBytes(std::string_view special = {}) {
    for (char c = ' '; c <= '~'; ++c)
      is_plain_[static_cast<unsigned char>(c)] = special.find(c) == std::string_view::npos;
  }
  bool make_up(std::string_view text) const {
    return std::all_of(text.begin(), text.end(), [&](unsigned char c) { return is_plain_[c]; });
  }

 private:
  std::array<bool, 256> is_plain_{};
};

std::string with_backslashes(std::string_view text, std::string_view special);
std::string shell_word(std::string_view text);
std::string markdown_text(std::string_view text);
std::string latex_text(std::string_view text);
std::string xml_text(std::string_view text);
void put_csv_field(TextBuffer& row, std::string_view text);
void put_csv_integer(TextBuffer& row, std::string_view digits);

// In characters.
std::size_t width_of(std::string_view text);
std::string shortened(std::string_view text, std::size_t width);

}  // namespace loshu::host

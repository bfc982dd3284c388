// Escaping and shortening text. Names, parameters and reasons come from users and plugins, and no
// terminal, shell or document may take them for commands or markup.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace loshu::host {

// Spells out control characters, direction overrides and bytes that are not UTF-8, as \x1b.
std::string printable(std::string_view text);

// Puts a backslash before each character that is in `special`.
std::string with_backslashes(std::string_view text, std::string_view special);

// Each of these makes the text printable, and then quotes or escapes it for its format.
std::string shell_word(std::string_view text);
std::string markdown_text(std::string_view text);
std::string latex_text(std::string_view text);
std::string xml_text(std::string_view text);
std::string css_string(std::string_view text);
// These two also put a ' before what a spreadsheet would run as a formula, or round.
std::string csv_text(std::string_view text);
std::string csv_number(std::string digits);
// csv_number if the text is a decimal number, and otherwise csv_text.
std::string csv_value(const std::string& text);

// The words, each as by shell_word, with spaces between.
std::string shell_command(std::vector<std::string> words);

// With its quotes, in ASCII. Bytes that are not UTF-8 become U+FFFD.
std::string json_string(std::string_view text);
bool needs_json_escapes(std::string_view text);

// The number of characters in UTF-8 text.
std::size_t width_of(std::string_view text);
// Cuts text that is over `width` characters, and ends it with an ellipsis.
std::string shortened(std::string_view text, std::size_t width);
// The same, but words in the middle are cut: a message may have its point at either end.
std::string shortened_in_middle(std::string_view text, std::size_t width);
// A name or label, cut to what a report can show.
inline std::string short_name(std::string_view name) { return shortened(name, 160); }

}  // namespace loshu::host

// Takes the decoration off lines of text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace loshu::read {

// Removes a log's timestamp, colour codes and HTML tags, and turns wide spaces and box drawing into
// ASCII.
std::string plain_characters(std::string_view line);

// The rows on a line, which " / " or LaTeX may part. An empty one stands for an empty line.
std::vector<std::string> rows_on(const std::string& line);

// Whether the line is a horizontal rule, such as ----+----.
bool is_rule(std::string_view line);

// The words that start every line of this text, as in a log or a quotation.
std::string common_prefix(std::string_view text);

}  // namespace loshu::read

// The titles in a line of text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace loshu {

// Without the padding and quotes that a spreadsheet adds.
std::string title_in(std::string_view line);

// Its parts between separators or wide gaps, each as a title.
std::vector<std::string> phrases_in(std::string_view line);

// As "A, B, C" or "V1, V2, V3" are, over that many columns.
bool are_headings(const std::vector<std::string>& phrases, std::size_t columns);

}  // namespace loshu

// The numbers that --values and --top-row give a question, which may be fractions.
#pragma once

#include <loshu/search.hpp>

#include "support/strings.hpp"

namespace loshu::host {

// Makes the question's scale fine enough for these numbers too. It rescales the clues and the sum,
// but not the values. Throws ScaleOverflow.
void refine_scale(Question& question, const Scale& numbers);

// A number in the scale's notation, from which parse_number learns the decimal mark.
inline Strings notation_sample(const Scale& scale) { return {scale.text(1)}; }

// These throw Error.
void set_values(Question& question, const std::string& text);
Question parse_top_row(const std::string& text, u64 memory);

}  // namespace loshu::host

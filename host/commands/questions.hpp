// What solve, count and enumerate are asked. These throw Error, and say what they assume.
#pragma once

#include <loshu/read.hpp>
#include <loshu/search.hpp>

#include "commands/options.hpp"

namespace loshu::host {

Question clues_of(const Square& square, const std::vector<bool>* is_blank, u64 memory);

// The one square with blanks in a file, or else its one square. `has_sum` if the user
// gave the sum, which then replaces any in the file.
Question read_clues(const ByteSource& bytes, const ReadOptions& options, bool has_sum,
                    const FrontEnd& front_end);

// For solve. With no clues, they come from --order or --top-row.
Question question_from(std::optional<Question> clues, const Options& given,
                       const FrontEnd& front_end);

// For count and enumerate: the normal magic squares of an order.
Question question_at(std::string_view order_text, const Options& given, const FrontEnd& front_end);

}  // namespace loshu::host

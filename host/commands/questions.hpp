// Turns the options and input of solve, count and enumerate into a Question. These throw Error, and
// tell the user what they assume.
#pragma once

#include <loshu/read.hpp>
#include <loshu/search.hpp>

#include "commands/options.hpp"

namespace loshu::host {

// A question whose clues are the square's cells, but for those in `is_blank`, which may be null.
Question clues_of(const Square& square, const std::vector<bool>* is_blank, u64 memory);

// Reads the one square with blanks in a file, or else its only square. `has_sum` says that the user
// gave --sum, which overrides any sum in the file.
Question read_clues(const ByteSource& bytes, const ReadOptions& options, bool has_sum,
                    const FrontEnd& front_end);

// For solve: applies the options to the clues. With no clues, it starts from --order or --top-row.
Question question_to_solve(std::optional<Question> clues, const Options& given,
                           const FrontEnd& front_end);

// For count and enumerate: the normal squares of an order.
Question question_for_order(std::string_view order_text, const Options& given);

}  // namespace loshu::host

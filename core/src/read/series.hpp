// Many squares with nothing between them: one on each line, or one below another.
#pragma once

#include "read/answers.hpp"
#include "read/blocks.hpp"

namespace loshu {

// A block that is too long to hold whole goes on as its start showed that it should.
enum class Series { flat, stacked, unreadable };

// Needs evidence from the values, since a table of other data can have the same shape.
std::optional<Series> series_in(const Blocks& blocks, Span rows, Layout layout);

// Returns the end of the rows that it has read. If the block goes on, that leaves a few.
std::size_t read_series(const Blocks& blocks, Span rows, Series& series, Layout layout,
                        Answers& answers);

}  // namespace loshu

// A run's summary, for a terminal.
#pragma once

#include "report/summary.hpp"
#include "support/screen.hpp"

namespace loshu::host {

void print_summary(const Screen& out, const Summary& summary);

// The rows of a small square, aligned. Empty if the job has no picture of every cell.
Words square_lines(const Record& job);

}  // namespace loshu::host

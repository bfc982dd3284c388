// Prints one order's jobs in a terminal: a line for each, and then their squares side by side.
#pragma once

#include "summary/experiment_summary.hpp"
#include "support/screen.hpp"

namespace loshu::host {

void print_order(const Screen& out, const ExperimentSummary& summary, const OrderSummary& order);

}  // namespace loshu::host

// A program is a variant that runs one of the files that a pattern matched.
#pragma once

#include "summary/experiment_summary.hpp"

namespace loshu::host {

// In the order of the plan.
Variants programs_of(const ExperimentSummary& summary);

// Whether it has run at every order, and passed wherever it covers the order.
bool has_passed(const VariantSummary& program, const ExperimentSummary& summary);

// Groups of two or more variants whose squares, right or wrong, are identical at every order. Each
// has a program in it. The largest comes first.
std::vector<Variants> groups_with_same_squares(const ExperimentSummary& summary);

}  // namespace loshu::host

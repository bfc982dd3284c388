// Where a property held, in words.
#pragma once

#include "model/record.hpp"

namespace loshu::host {

// Where something held among the orders tried, as a plain rule if one fits, else as a short list.
// Both are sorted, and `held` is not empty.
std::string describe_where(const std::vector<u64>& held, const std::vector<u64>& tried);

// "of the orders up to 127, it fails at multiples of 3"
std::string describe_failures(const std::vector<u64>& failing, const std::vector<u64>& tried);

struct Observation {
  Words properties;
  std::string where;
};

// Over the squares that one method gave, wrong ones too: the properties beyond the basic five,
// grouped by where.
std::vector<Observation> observe_properties(std::vector<const Record*> jobs);

// "associative, pandiagonal: odd orders"
Words describe_each(const std::vector<Observation>& observations);

}  // namespace loshu::host

// Most jobs of a sweep are declined, and a round trip to a worker for each would take as long as
// the rest. So a method is asked about many orders at once.
#pragma once

#include "results/shard.hpp"
#include "worker/workers.hpp"

#include <limits>

namespace loshu::host {

class Refusals {
 public:
  explicit Refusals(Workers& workers) : workers_(workers) {}

  // The job's record, if its method is known to decline it. `ahead` runs from the job's own group
  // to the last.
  std::optional<Record> find(const Variant& variant, const Job& job, std::span<const Group> ahead);

 private:
  struct Known {
    std::size_t groups_unasked = std::numeric_limits<std::size_t>::max();
    std::map<u64, Record> records;
  };
  Workers& workers_;
  std::map<const Variant*, Known> known_;
};

}  // namespace loshu::host

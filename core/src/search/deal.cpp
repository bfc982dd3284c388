// Multiplying by the golden ratio's share of a prime visits every remainder once, evenly spread.
#include "parallel.hpp"
#include "search/source.hpp"

namespace loshu::search {

Deal::Deal(u64 tasks, Share share) : tasks_(tasks), prime_(std::max<u64>(tasks, 2)), share_(share) {
  while (!is_prime_value(prime_)) ++prime_;
  multiplier_ = prime_ * 618 / 1000;
  turns_ = share.index < prime_ ? divide_up(prime_ - share.index, share.count) : 0;
}

std::optional<u64> Deal::task_at(u64 turn) const {
  const u64 task = (turn * share_.count + share_.index) * multiplier_ % prime_;
  return task < tasks_ ? std::optional(task) : std::nullopt;
}

}  // namespace loshu::search

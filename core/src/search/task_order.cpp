// The shuffle is k -> k * m mod p, for a prime p that is at least the number of tasks. With m near
// p divided by the golden ratio, consecutive k give evenly spread tasks.
#include "search/task_order.hpp"

#include "parallel.hpp"
#include "properties/conditions.hpp"

namespace loshu::search {

TaskOrder::TaskOrder(u64 task_count, Shard shard)
    : task_count_(task_count), prime_(std::max<u64>(task_count, 2)), shard_(shard) {
  while (!is_prime_value(prime_)) ++prime_;
  multiplier_ = prime_ * 618 / 1000;
  size_ = shard.index <= prime_ ? divide_up(prime_ - (shard.index - 1), shard.count) : 0;
}

std::optional<u64> TaskOrder::task_at(u64 position) const {
  const u64 task = (position * shard_.count + shard_.index - 1) * multiplier_ % prime_;
  return task < task_count_ ? std::optional(task) : std::nullopt;
}

}  // namespace loshu::search

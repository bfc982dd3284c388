// The order in which an enumeration does its numbered tasks.
#pragma once

#include <loshu/search.hpp>

namespace loshu::search {

// One shard of the tasks 0..task_count-1, in a fixed shuffled order. Any stretch of that order is a
// fair sample of the tasks, so the shares are about equal, and progress is easy to estimate.
class TaskOrder {
 public:
  TaskOrder(u64 task_count, Shard shard);

  // The number of positions.
  u64 size() const { return size_; }
  // The task at a position below size(). A few positions are empty.
  std::optional<u64> task_at(u64 position) const;

 private:
  u64 task_count_, prime_, multiplier_, size_;
  Shard shard_;
};

}  // namespace loshu::search

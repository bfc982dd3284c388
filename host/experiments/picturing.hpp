// Which records carry a picture. Records are all that a report has, but pictures of every square
// would swamp them.
#pragma once

#include "config/plan.hpp"

namespace loshu::host {

class Picturing {
 public:
  // Whether to take one. It is asked of an experiment's jobs in turn, before they run.
  bool may_need(const Experiment& experiment, u64 order);
  // Drops one that is not wanted after all. It is given the same jobs' records in turn.
  void settle(Record& record);

 private:
  struct Quota {
    u64 settled = 0, further = 0;
    std::set<u64> forms{};  // the canonical digests of those that passed and have a picture
  };
  const Experiment* experiment_ = nullptr;
  std::map<u64, Quota> by_order_;
};

}  // namespace loshu::host

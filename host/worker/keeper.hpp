// The keeper, seen from the main process. keep.cpp is its other side.
#pragma once

#include "support/front_end.hpp"
#include "worker/messages.hpp"

#include <set>

namespace loshu::host {

class Keeper {
 public:
  // This and start_worker throw FileError when the system refuses.
  explicit Keeper(const FrontEnd& front_end);
  Keeper(const Keeper&) = delete;
  Keeper& operator=(const Keeper&) = delete;
  ~Keeper() { dismiss(); }

  // 0 if the keeper has gone. The worker has the catalogue, unless that is still empty.
  pid_t start_worker(const File& channel, const File& output, const Catalogue& catalogue);
  std::optional<Death> death_of(pid_t worker);
  // Waits until it has gone, with all that it started.
  void end_worker(pid_t worker);

  // Ends every worker at once, and then the keeper.
  void dismiss();
  bool has_gone() const { return pid_ == 0; }

 private:
  std::optional<FromKeeper> ask(const ToKeeper& request, const std::vector<int>& descriptors = {});

  Channel channel_;
  pid_t pid_ = 0;
  bool has_answered_ = false, has_catalogue_ = false;
  std::set<pid_t> workers_;
};

}  // namespace loshu::host

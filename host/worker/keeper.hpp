// The keeper, seen from the main process. keep.cpp is its other side.
#pragma once

#include "support/front_end.hpp"
#include "worker/messages.hpp"

#include <memory>
#include <set>

namespace loshu::host {

class Keeper {
 public:
  // Forking is several milliseconds quicker than starting the worker program. A front end that is
  // that program may call this first of all, while it has one thread and holds nothing. The keeper
  // blanks its copy of the arguments, so that `pkill -f` with one of them spares it.
  static void fork_early(std::span<char* const> arguments);

  // The one that was forked, or else a new one. This and await_worker throw FileError when the
  // system refuses.
  static std::shared_ptr<Keeper> start(const FrontEnd& front_end);

  Keeper() = default;
  Keeper(const Keeper&) = delete;
  Keeper& operator=(const Keeper&) = delete;
  ~Keeper() { dismiss(); }

  // The worker has the catalogue, unless that is still empty. The next call must be await_worker,
  // which gives 0 if the keeper has gone.
  void start_worker(const File& channel, const File& output, const Catalogue& catalogue);
  pid_t await_worker();

  std::optional<Death> death_of(pid_t worker);
  // Waits until it has gone, with all that it started.
  void end_worker(pid_t worker);

  // Ends every worker at once, and then the keeper.
  void dismiss();
  bool has_gone() const { return pid_ == 0; }

 private:
  void spawn(const FrontEnd& front_end);
  void send(const ToKeeper& request, const std::vector<int>& descriptors = {});
  std::optional<FromKeeper> receive();

  Channel channel_;
  pid_t pid_ = 0;
  bool has_answered_ = false, has_catalogue_ = false;
  std::set<pid_t> workers_;
};

}  // namespace loshu::host

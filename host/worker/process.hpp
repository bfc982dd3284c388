// One worker, seen from the main process.
#pragma once

#include "support/clock.hpp"
#include "worker/keeper.hpp"

#include <poll.h>

#include <memory>

namespace loshu::host {

inline Outcome garbled(const Error& how) {
  return {Status::crash, std::string("its worker's replies are garbled: ") + how.what()};
}

class WorkerProcess {
 public:
  // Throws FileError when the system allows no more processes or open files.
  WorkerProcess(std::shared_ptr<Keeper> keeper, const Catalogue& catalogue, double longest_silence);
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;
  ~WorkerProcess() { keeper_->end_worker(pid_); }

  // Before anything else is asked of it, or of the keeper. Throws FileError if the system refused.
  void await_start() { pid_ = keeper_->await_worker(); }

  // Starts a batch. The worker may end it early, and does so at a reply that is not orderly.
  void begin(std::span<const AnyRequest* const> requests, const Settings& limits);
  bool is_busy() const { return awaited_ < batch_end_; }
  // The next reply, if it has come. Any way in which a request ends is a reply.
  std::optional<RawReply> take_reply(const OnProgress& on_progress = {});
  // Waits a few milliseconds at most for any of them to say more, and holds each to its limits.
  static void wait_for_any(std::span<WorkerProcess* const> workers);
  // Stops whatever its plugins left running. False if it is not fit for another batch.
  bool rest();

  u64 replies() const { return awaited_; }
  // Whether it has done more than is done before a job that runs alone: ask about its order.
  bool has_past() const { return awaited_ > 1 || has_built_; }
  // After a crash: whether it died before it had read the request.
  bool died_idle() const { return channel_.went_unread(); }
  const Leftovers& leftovers() const { return leftovers_; }

 private:
  // Of the request that is awaited.
  struct Watch {
    Clock::time_point last_checked = Clock::now();
    double running = 0, silent = 0;
    bool is_waiting = false;  // for its output to be read
    std::optional<Outcome> fault{};
  };

  void check_health();
  std::optional<Outcome> passed_limit(u64 resident) const;
  std::optional<Response> next_response();
  void signal_leftovers(int signal) const;
  bool collect_output();
  std::string last_output();

  std::shared_ptr<Keeper> keeper_;
  const Catalogue& catalogue_;
  double longest_silence_;
  pid_t pid_ = 0;
  std::vector<pid_t> interpreters_;
  Channel channel_;
  bool has_catalogue_, has_built_ = false, is_sound_ = true;
  u64 awaited_ = 0, batch_end_ = 0;  // numbers of requests
  Settings limits_;
  Watch watch_;
  std::optional<Death> death_;
  Leftovers leftovers_, leftovers_before_batch_;
  File output_;  // all that the plugin prints
  std::string output_tail_;
  std::array<pollfd, 2> watched_{};  // the channel and the output, until each is closed
};

}  // namespace loshu::host

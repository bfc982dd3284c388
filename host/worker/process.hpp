// One worker, seen from the main process.
#pragma once

#include "support/front_end.hpp"
#include "worker/keeper.hpp"

#include <memory>

namespace loshu::host {

inline Outcome garbled(const Error& how) {
  return {Status::crash, std::string("its worker's replies are garbled: ") + how.what()};
}

class WorkerProcess {
 public:
  // Throws FileError when the system allows no more processes or open files.
  WorkerProcess(std::shared_ptr<Keeper> keeper, const FrontEnd& front_end,
                const Catalogue& catalogue, double longest_silence);
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;
  ~WorkerProcess() { keeper_->end_worker(pid_); }

  // Any way in which a request ends is a reply. One that is not orderly is the last, and so is one
  // for which `accept` returns false. Returns whether the worker is fit for more.
  bool run(std::span<const AnyRequest> requests, const Settings& limits,
           const std::function<bool(RawReply)>& accept, const OnProgress& on_progress);

  bool has_answered() const { return awaited_ > 0; }
  // Whether it has done more than is done before a job that runs alone: ask about its order.
  bool has_past() const { return awaited_ > 1 || has_built_; }
  // After a crash: whether it died before it had read the request.
  bool died_idle() const { return channel_.went_unread(); }
  u64 bytes_held() const { return leftovers_.bytes; }

 private:
  void send(std::span<const AnyRequest> requests);
  Response await_reply(const Settings& limits, const OnProgress& on_progress);
  std::optional<Outcome> passed_limit(const Settings& limits, u64 resident, double running,
                                      double silent) const;
  std::optional<Response> next_response();
  void signal_leftovers(int signal) const;
  bool collect_output();
  std::string last_output();

  std::shared_ptr<Keeper> keeper_;
  const FrontEnd& front_end_;
  const Catalogue& catalogue_;
  double longest_silence_;
  pid_t pid_ = 0;
  Channel channel_;
  bool has_catalogue_ = false, has_built_ = false;
  u64 awaited_ = 0;  // the number of the request
  Leftovers leftovers_;
  File output_;  // all that the plugin prints
  std::string output_tail_;
};

}  // namespace loshu::host

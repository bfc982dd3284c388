// The main process's handle on one worker process. It sends requests, reads replies, and enforces
// the limits on time and memory. worker/worker_main.cpp is its other side.
//
// Replies come on a socket of their own, so a plugin may print. The verifier and the writers run in
// the worker, so a large square never crosses that socket: the main process opens the file to be
// written, and sends its descriptor with the request.
#pragma once

#include "scheduler/supervisor.hpp"
#include "scheduler/worker.hpp"
#include "support/clock.hpp"
#include "support/processes.hpp"

namespace loshu::host {

// A busy worker's limits are checked this often, if collect_replies is called as often.
inline constexpr std::chrono::milliseconds health_check_interval{5};

// The outcome of a request whose reply cannot be trusted.
inline Outcome garbled(const Error& how) {
  return {Status::crash, std::string("its worker's replies are garbled: ") + how.what()};
}

class ProcessWorker final : public Worker {
 public:
  // Starts the process. A request with no timeout is ended after `longest_silence` seconds without
  // progress. Throws FileError when the system allows no more processes or open files.
  ProcessWorker(Supervisor& supervisor, const Catalogue& catalogue, double longest_silence);
  ProcessWorker(const ProcessWorker&) = delete;
  ProcessWorker& operator=(const ProcessWorker&) = delete;
  ~ProcessWorker() override { supervisor_.kill_worker(pid_); }

  void start(const std::vector<const AnyRequest*>& batch) override;
  bool is_busy() const override { return current_request_ < batch_end_; }
  std::vector<RawReply> collect_replies(const OnProgress& on_progress) override;
  void add_descriptors(std::vector<pollfd>& descriptors) const override;

  bool is_reusable() const override { return is_reusable_ && memory_of(pid_).resident > 0; }
  u64 private_bytes() const override { return with_interpreters(memory_of(pid_)).not_from_files; }
  bool has_run_programs() const override { return has_run_programs_; }

 private:
  // Times the current request, in seconds.
  struct Stopwatch {
    Clock::time_point last_checked = Clock::now();
    double running = 0, since_progress = 0;
    bool is_paused = false;
  };

  Memory with_interpreters(Memory total) const;
  std::optional<Outcome> check_health();
  void read_output();
  void handle(Response response, const OnProgress& on_progress, std::vector<RawReply>& replies);
  std::string last_output();

  Supervisor& supervisor_;
  const Catalogue& catalogue_;
  double longest_silence_;
  pid_t pid_ = 0;
  std::vector<pid_t> interpreters_;
  Channel channel_;
  File output_;  // a pipe, for all that the plugins print
  std::string output_tail_;
  pollfd channel_poll_{}, output_poll_{};  // the descriptor is -1 once it is closed

  u64 current_request_ = 0, batch_end_ = 0;  // request numbers
  Strings files_used_;                       // by the current request
  Settings limits_;
  Stopwatch stopwatch_;
  bool has_catalogue_ = false, is_reusable_ = true, has_run_programs_ = false;
};

}  // namespace loshu::host

// Runs many small jobs at once. A round trip to a worker takes longer than such a job, so each
// worker is sent a batch of one method's jobs. It still replies to each as it ends, so a fault is
// laid to its own job, and the rest of the batch goes to another worker.
#pragma once

#include "worker/workers.hpp"

#include <deque>

namespace loshu::host {

class Batches {
 public:
  using OnReply = std::function<void(std::size_t place, Job&& job, ReplyTo<Verify>&& reply)>;

  explicit Batches(Workers& workers) : workers_(workers) {}

  // The jobs have the same settings, whose `threads` says how many may run at once. Each is
  // answered as Workers::run_job would, in no fixed order. The requests are moved from.
  void run(std::span<Verify* const> requests, const OnReply& on_reply,
           const std::function<void()>& before_waiting);

 private:
  struct Method;
  struct Ticket {
    AnyRequest request;
    Method* method;  // null once it is answered
    unsigned tries = 0;
    std::unique_ptr<ReplyTo<Verify>> first_failure{};  // if this is its second try
    Verify& verify() { return std::get<Verify>(request); }
  };
  struct Method {
    std::string name;
    std::deque<Ticket*> waiting;
    std::size_t batch_size = 16, busy_workers = 0;
    // Two programs that a plugin runs might well use one file, so those run one at a time.
    bool has_built = false, runs_programs = false;
    bool can_start() const {
      return !waiting.empty() && (busy_workers == 0 || (has_built && !runs_programs));
    }
  };
  struct Lane {
    Method* method;
    std::unique_ptr<WorkerProcess> worker;
    std::vector<Ticket*> tickets{};
    std::size_t answered = 0;
    bool has_past = false;
    Clock::time_point last_reply = Clock::now();
  };

  bool start_batch(const OnReply& on_reply);
  void take_replies(Lane& lane, const OnReply& on_reply);
  void end_batch(Lane& lane);
  void pass_on(Ticket& ticket, ReplyTo<Verify>&& reply, const OnReply& on_reply);

  Workers& workers_;
  Settings limits_;
  std::vector<Ticket> tickets_;
  std::span<Ticket> open_;  // from the first that is not answered
  std::map<std::string, Method> methods_;
  std::vector<Lane> lanes_;
  std::size_t most_lanes_ = 1;
};

}  // namespace loshu::host

// Hands requests to workers in batches, and passes on their replies. A single request is a batch of
// one.
//
// Each method has workers of its own, so that a fault is blamed on the right method. One more is
// shared: it describes the plugins, and answers what is asked of every method. A worker runs job
// after job, so a plugin's static variables last from one to the next.
//
// A crash, an error, a timeout or too much memory ends only its own request, and the worker is
// replaced. A quick failure in a used worker is retried in a new one, to see whether an earlier job
// caused it. State that only turns one magic square into another goes unnoticed here; `plugin
// check` looks for that.
#pragma once

#include "scheduler/pool.hpp"
#include "support/clock.hpp"

#include <deque>

namespace loshu::host {

class Scheduler {
 public:
  struct Options {
    // Given each request's index and its reply, once, in no fixed order.
    std::function<void(std::size_t index, RawReply reply)> on_reply;
    OnProgress on_progress{};
    std::function<void()> before_wait{};  // called every few milliseconds
    u64 max_workers = 1;
    // Use the one worker that loads any plugin, and not a worker of the method's own.
    bool is_shared = false;
  };

  Scheduler(const FrontEnd& front_end, WorkerPool& pool) : front_end_(front_end), pool_(pool) {}

  // Returns when every request has its reply. There must be at least one, and all must have the
  // same limits. Each worker has the whole memory limit, however many run at once.
  void run(std::span<const AnyRequest> requests, const Options& options);

 private:
  // What has been learnt about a method, over all runs.
  struct History {
    unsigned confirmed_failures = 0;  // that happened again in a new worker
    // Until a job has completed, it is not known whether the method starts other programs.
    bool has_completed_job = false, runs_programs = false;
  };
  struct Task {
    const AnyRequest* request;
    std::size_t index;
    std::unique_ptr<RawReply> first_failure{};  // set for a retry
  };
  // The tasks of one method.
  struct Queue {
    void put_back(Task task);
    History* history = nullptr;
    std::deque<Task> waiting;  // by rising index
    unsigned busy_workers = 0;
  };
  using Queues = std::map<std::string, Queue>;  // by their key in the pool
  // A worker, and the tasks that it has been sent and not yet answered.
  struct RunningBatch {
    Queues::iterator queue;
    std::unique_ptr<Worker> worker;
    bool is_worker_used;             // it has answered an earlier request
    bool has_completed_job = false;  // a request in this batch got a verdict or a value
    // False once a task must be retried. Those after it are then run again too.
    bool is_trusted = true;
    std::deque<Task> tasks{};
    Clock::time_point task_started = Clock::now();
  };

  static Queues::iterator next_queue(Queues& queues);
  RunningBatch start_batch(Queues::iterator queue, u64 max_workers);
  void wait_for_any(const std::vector<RunningBatch>& batches) const;
  void handle_reply(RunningBatch& batch, RawReply reply, const Options& options);
  void collect_replies(RunningBatch& batch, const Options& options, u64 memory_limit);

  const FrontEnd& front_end_;
  WorkerPool& pool_;
  std::map<std::string, History> histories_;
};

}  // namespace loshu::host

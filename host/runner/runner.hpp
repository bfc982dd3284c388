// Runs a plan's jobs in order. It holds only a short queue of the jobs ahead, and runs that in one
// of two ways: many small jobs in parallel, or a few jobs in turns, which is how they are timed.
#pragma once

#include "runner/picture_quota.hpp"
#include "runner/run.hpp"
#include "runner/storage.hpp"
#include "squares/measurer.hpp"

namespace loshu::host {

class Runner {
 public:
  // `storage` is null if nothing is stored.
  Runner(Plugins& plugins, RunStorage* storage, const RunOptions& options)
      : plugins_(plugins), storage_(storage), options_(options) {}

  // Stores each record and passes it to `on_record`. A job whose record was kept is not run again.
  void run(const std::vector<ShapeGroup>& groups);

 private:
  struct QueuedJob {
    Verify request;
    std::optional<Record> record{};
    bool is_kept = false;  // its record is from an earlier run
    bool is_measured = false;
    std::vector<Timing> samples{};  // of its repeats so far
  };

  bool wants_stages(const Job& job) const { return stages_left_ > 0 && is_explainable(job.shape); }
  void enqueue(Job&& job, bool with_picture, bool is_parallel);
  void run_queue();
  void run_in_parallel();
  void measure_queue(const std::function<void()>& before_wait);
  void run_in_turns();
  void time_once(QueuedJob& job);
  Record run_once(const Verify& request);
  void deliver(QueuedJob& job);
  void flush() const;
  void show_progress(double partial_work, std::string_view caption) const;

  Plugins& plugins_;
  RunStorage* storage_;
  const RunOptions& options_;
  PictureQuota pictures_;
  u64 stages_left_ = 0;               // how many more records may carry their stages
  std::optional<Measurer> measurer_;  // set if the experiment has measures
  std::vector<QueuedJob> queue_;
  MeasureBacklog backlog_;
  // With measures, no job is recorded until all the squares of its queue are built. So that a kill
  // loses little, this keeps such a queue to about a second's work.
  std::size_t measured_queue_limit_ = 0;
  bool is_queue_parallel_ = false;
  double work_done_ = 0, work_left_ = 0;  // for the progress bar
};

}  // namespace loshu::host

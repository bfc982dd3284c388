// Walks a plan, and holds only a short queue of the jobs ahead, all of one experiment.
#pragma once

#include "experiments/picturing.hpp"
#include "experiments/run.hpp"
#include "worker/batches.hpp"

namespace loshu::host {

// After the first run of each job, which gives its verdict and is the warm-up.
inline unsigned timed_rounds(const Settings& settings) {
  return settings.repeats > 1 ? settings.repeats : 0;
}

// For the progress bar, in cells. Even the smallest job takes as long as a few thousand.
inline double work_of(u64 order) { return static_cast<double>(order * order) + 4000; }

// Timed jobs of one order take turns, so that whatever else the machine does falls on all alike.
inline bool take_turns(const Job& a, const Job& b) {
  return timed_rounds(a.settings) > 0 && a.order == b.order;
}

struct Runner {
  struct Queued {
    Verify request;
    std::optional<Record> record{};
    std::vector<Timing> samples{};
  };

  // Stores each record in the folder, if there is one, and passes it on. What the folder has kept
  // is not run again.
  void run(const std::vector<Group>& groups);

  void run_queue();
  void run_in_batches();
  void pass_on(Record& record);
  void flush() const;
  void show_progress(double further_work, std::string_view text) const;

  // In one_by_one.cpp.
  void run_one_by_one();
  void record_declined(const std::vector<Queued*>& jobs);
  void run_in_turns(std::span<Queued> jobs);
  void repeat(const Verify& first, Record& record, std::vector<Timing>& samples);
  Record run_once(const Verify& request);
  Record run_now(const Verify& request);

  Workers& workers;
  ResultsFolder* folder;
  const OnRecord& on_record;
  Batches batches{workers};
  Picturing picturing{};
  std::vector<Queued> queue{};
  bool queue_is_for_batches = false, has_stored_runs = false;
  double work_done = 0, work_left = 0;
};

}  // namespace loshu::host

// Runs a plan: the way into the library for `compare` and `run`. These throw Error.
#pragma once

#include "experiments/folder.hpp"

namespace loshu::host {

struct RunOptions {
  std::optional<fs::path> folder{};  // with none, nothing is stored
  IfPresent if_present = IfPresent::refuse;
  std::optional<Shard> shard{};
  // Called in plan order, as soon as each job is done.
  std::function<void(const Record&)> on_record = [](const Record&) {};
};

Results run_plan(Plan plan, Workers& workers, const RunOptions& options = {});

// A method that was named must support one of its orders. run_plan starts with this.
void refuse_idle_methods(const Plan& plan, Workers& workers);

// In runner.cpp. Stores each record in the folder, if there is one, and passes it on: in plan
// order, as soon as its job is done. What is `resumed` is not run again.
void run_jobs(const Manifest& manifest, Workers& workers, Resumed resumed, ResultsFolder* folder,
              const std::function<void(Record)>& on_record);
Record make_record(Job job, ReplyTo<Verify> reply, Workers& workers);

}  // namespace loshu::host

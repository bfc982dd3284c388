// Runs a plan: the way into the library for `compare` and `run`. These throw Error.
#pragma once

#include "experiments/folder.hpp"

namespace loshu::host {

using OnRecord = std::function<void(const Record&)>;

struct RunOptions {
  std::optional<fs::path> folder{};  // with none, nothing is stored
  IfPresent if_present = IfPresent::refuse;
  // Called in plan order, as soon as each job is done. No record is kept after that.
  OnRecord on_record = [](const Record&) {};
};

// Fills in where and when it ran. The folder, if there is one, is still locked, for its reports.
std::optional<ResultsFolder> run_plan(Manifest& manifest, Workers& workers,
                                      const RunOptions& options = {});

// A method that was named must support one of its orders. run_plan starts with this.
void refuse_idle_methods(const Plan& plan, Workers& workers);

// In runner.cpp.
Record make_record(Job job, ReplyTo<Verify>&& reply, Workers& workers);

}  // namespace loshu::host

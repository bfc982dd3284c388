// Runs a plan: the way into the library for `compare` and `run`. These throw Error.
#pragma once

#include "results/folder.hpp"
#include "scheduler/plugins.hpp"

namespace loshu::host {

using OnRecord = std::function<void(const Record&)>;

struct RunOptions {
  std::optional<fs::path> folder{};  // with none, nothing is stored
  IfPresent if_present = IfPresent::refuse;
  // Called in plan order, as soon as each job is done. No record is kept after that.
  OnRecord on_record = [](const Record&) {};
  // Few records keep a picture. A caller can ask for more, and see each before it is dropped.
  std::function<bool(const Job&)> wants_picture = [](const Job&) { return false; };
  OnRecord on_picture = [](const Record&) {};
};

// Runs the manifest's jobs, and fills in its provenance. Returns the results folder, if there is
// one, still locked for writing the reports.
std::optional<ResultsFolder> run_plan(Manifest& manifest, Plugins& plugins,
                                      const RunOptions& options = {});

// Throws Error if a method that a config names supports none of its experiment's orders, or if none
// of those named by flags supports any. run_plan starts with this.
void check_coverage(const Plan& plan, Plugins& plugins);

}  // namespace loshu::host

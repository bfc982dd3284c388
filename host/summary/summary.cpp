#include "summary/summary.hpp"

namespace loshu::host {

Summary::Summary(const Manifest& planned) : manifest(planned) {
  std::unordered_map<const Experiment*, u64> jobs;
  for (const ShapeGroup& group : manifest.groups()) jobs[group.experiment] += group.jobs;
  for (const Experiment& one : manifest.plan.experiments)
    by_name_[one.name] = &all_experiments_.emplace_back(manifest.plan, one, jobs[&one]);
}

void Summary::add(const Record& job) {
  const auto found = by_name_.find(job.experiment);
  if (found == by_name_.end()) return;
  found->second->add(job);
  const Disposition disposition = found->second->disposition_of(job.status);
  switch (disposition) {
    case Disposition::failed: ++failed; break;
    case Disposition::passed: ++passed; break;
    case Disposition::allowed_to_fail: ++allowed_to_fail; break;
    case Disposition::skipped: ++unsupported;
  }
  failed_as_unsupported += disposition == Disposition::failed && job.is_unsupported() ? 1 : 0;
  has_killed_jobs |= job.was_killed();
  for (const PluginFile& library : job.libraries) builds[library.name].insert(library.hash);
  for (const UsedFile& file : job.files_or_none())
    if (!file.hash) changed_files.insert(file.describe());
}

void Summary::finish() {
  for (ExperimentSummary& experiment : all_experiments_) {
    experiment.finish();
    missing += experiment.missing();
    measure_faults += experiment.missing_values.faults();
    if (experiment.counts.jobs > 0) experiments.push_back(&experiment);
  }
}

}  // namespace loshu::host

#include "experiments/resume.hpp"

namespace loshu::host {
namespace {

// A job that had its answer within its limits would have the same within others that hold it. So
// they can be raised for the jobs that did not.
bool suits(Settings planned, const Record& record) {
  if (!record.is_orderly()) return planned == record.settings;
  if (!planned.timeout || !record.timing || record.timing->wall.median <= *planned.timeout)
    planned.timeout = record.settings.timeout;
  const bool wanted_memory = record.verdict && (record.verdict->fingerprint_seed ||
                                                record.verdict->undecided.has(Property::distinct));
  if (!wanted_memory) planned.memory = std::min(planned.memory, record.settings.memory);
  return planned == record.settings;
}

}  // namespace

StillStands::StillStands(const Manifest& manifest, bool retry) : retry_(retry) {
  for (const Experiment& experiment : manifest.plan.experiments)
    settings_[experiment.name] = experiment.settings;
  for (const PluginFile& library : manifest.origin.plugins) hashes_[library.name] = library.hash;
}

bool StillStands::operator()(const Record& record) const {
  const auto is_unchanged = [&](const PluginFile& library) {
    const auto now = hashes_.find(library.name);
    return library.hash != unknown_hash && now != hashes_.end() && now->second == library.hash;
  };
  const auto planned = settings_.find(record.experiment);
  return planned != settings_.end() && suits(planned->second, record) && !record.was_killed() &&
         (record.is_orderly() || !retry_) && std::ranges::all_of(record.libraries, is_unchanged);
}

std::optional<Record> UnfinishedRuns::take(const Job& job) {
  const auto found = by_job.find(job.key());
  if (found == by_job.end() || found->second.empty()) return std::nullopt;
  Record run = std::move(found->second.front());
  found->second.pop_front();
  static_cast<Job&>(run) = job;
  run.stored_line.clear();
  return run;
}

}  // namespace loshu::host

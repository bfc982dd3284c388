#include "summary/summary.hpp"

#include "model/hash.hpp"

#include <fmt/format.h>

namespace loshu::host {

void Failures::add(const Record& job) {
  constexpr std::size_t max_kept = 200;
  ++count_;
  statuses_.insert(job.status);
  const u64 kind = hash_combine(hash_of_text(job.label.value_or(job.variant.method)),
                                static_cast<u64>(job.status));
  const u64 round = counts_by_kind_[kind]++;
  if (by_round_.size() == max_kept) {
    if (round >= by_round_.rbegin()->first) return;
    by_round_.erase(std::prev(by_round_.end()));
  }
  by_round_.emplace(round, job);
}

Excerpt<const Record*> Failures::first(std::size_t limit) const {
  std::vector<const Record*> kept;
  for (const auto& [round, job] : by_round_) kept.push_back(&job);
  Strings statuses;
  for (const Status status : statuses_) statuses.push_back(name_of(status));
  return {kept, limit, "failure", {"--status", join(statuses, ",")}, count_};
}

Summary::Summary(const Manifest& planned) : manifest(planned) {
  std::unordered_map<const Experiment*, u64> jobs;
  for (const OrderGroup& group : manifest.groups()) jobs[group.experiment] += group.jobs;
  const std::vector<Experiment>& all = manifest.plan.experiments;
  for (const Experiment& one : all)
    by_name_[one.name] = &experiments_.emplace_back(
        one, jobs[&one], all.size() > 1 ? Strings{"--experiment", one.name} : Strings{},
        1 / static_cast<double>(all.size()));
}

void Summary::add(const Record& job) {
  const auto found = by_name_.find(job.experiment);
  if (found == by_name_.end()) return;
  ExperimentSummary& summary = *found->second;
  summary.add(job);
  if (job.failed()) {
    (summary.experiment.allow_fail && !job.is_fault() ? allowed_failures : failures).add(job);
  } else {
    ++(job.passed() ? passed : unsupported);
  }
  has_killed_jobs |= job.was_killed();
  if (job.timing) threads_.add(*job.timing);
  for (const PluginFile& library : job.libraries) builds_[library.name].insert(library.hash);
  for (const UsedFile& file : job.files_or_none())
    if (!file.hash) changed_files_.insert(file.describe());
}

void Summary::finish() {
  for (ExperimentSummary& experiment : experiments_) {
    experiment.finish();
    missing += experiment.missing();
  }
}

std::string Summary::headline() const {
  const u64 failed = failures.count(), allowed = allowed_failures.count();
  Strings parts;
  if (failed > 0) {
    parts.push_back(fmt::format("{} of {} failed", format_count(failed),
                                pluralize(passed + failed + allowed, "job")));
  } else if (allowed == 0 && missing == 0 && passed > 1) {
    parts.push_back(fmt::format("All {} passed", pluralize(passed, "square")));
  } else {
    parts.push_back(pluralize(passed, "square") + " passed");
  }
  if (allowed > 0)
    parts.push_back(fmt::format("{} {}failed as the config allows", format_count(allowed),
                                failed > 0 ? "more " : ""));
  if (missing > 0) parts.push_back(pluralize(missing, "job") + " not yet run");
  return (missing > 0 ? "Unfinished: " : "") + join(parts, "; ");
}

std::string Summary::describe_hardware() const {
  const std::string threads = threads_.describe();
  return manifest.provenance.describe_machines() +
         (threads.empty() ? "" : "; the jobs ran " + threads);
}

Strings Summary::caveats() const {
  Strings lines;
  if (const auto shard = manifest.shard; shard && shard->count > 1)
    lines.push_back(fmt::format("This is only shard {} of {} of the run. loshu merge joins them.",
                                shard->index, shard->count));
  for (const auto& [method, hashes] : builds_)
    if (hashes.size() > 1)
      lines.push_back(fmt::format(
          "These jobs ran {} different builds of {}. --resume runs again those of an older one.",
          hashes.size(), method));
  if (!changed_files_.empty())
    lines.push_back(
        fmt::format("{} changed during the run. --resume runs again the jobs that used {}.",
                    join_in_prose({changed_files_.begin(), changed_files_.end()}),
                    changed_files_.size() == 1 ? "it" : "them"));
  return lines;
}

Excerpt<const ExperimentSummary*> Summary::experiments(std::size_t limit) const {
  std::vector<const ExperimentSummary*> begun;
  for (const ExperimentSummary& experiment : experiments_)
    if (experiment.counts.jobs > 0) begun.push_back(&experiment);
  return {begun, limit, "experiment", {"--group-by", "experiment"}};
}

}  // namespace loshu::host

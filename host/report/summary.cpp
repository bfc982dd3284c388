#include "report/summary.hpp"

#include "model/hash.hpp"

#include <fmt/format.h>

namespace loshu::host {

void Failures::add(const Record& job) {
  constexpr std::size_t most_kept = 200;
  ++count_;
  statuses_.insert(job.status);
  const u64 kind =
      mixed(hash_of_text(job.label.value_or(job.choice.method)), static_cast<u64>(job.status));
  const u64 turn = counts_by_kind_[kind]++;
  if (by_turn_.size() == most_kept) {
    if (turn >= by_turn_.rbegin()->first) return;
    by_turn_.erase(std::prev(by_turn_.end()));
  }
  by_turn_.emplace(turn, job);
}

Listing<const Record*> Failures::first(std::size_t most) const {
  std::vector<const Record*> kept;
  for (const auto& [turn, job] : by_turn_) kept.push_back(&job);
  Words statuses;
  for (const Status status : statuses_) statuses.push_back(name_of(status));
  return {kept, most, "failure", {"--status", joined(statuses, ",")}, count_};
}

Summary::Summary(const Manifest& planned) : manifest(planned) {
  std::unordered_map<const Experiment*, u64> jobs;
  for (const Group& group : manifest.groups()) jobs[group.experiment] += group.jobs;
  const std::vector<Experiment>& all = manifest.plan.experiments;
  for (const Experiment& one : all)
    by_name_[one.name] = &experiments_.emplace_back(
        one, jobs[&one], all.size() > 1 ? Words{"--experiment", one.name} : Words{},
        1 / static_cast<double>(all.size()));
}

void Summary::add(const Record& job) {
  const auto found = by_name_.find(job.experiment);
  if (found == by_name_.end()) return;
  ExperimentSummary& summary = *found->second;
  summary.add(job);
  if (job.failed()) {
    (summary.experiment.allow_fail && job.is_orderly() ? allowed_failures : failures).add(job);
  } else {
    ++(job.passed() ? passed : unsupported);
  }
  has_killed_jobs |= job.was_killed();
  if (job.timing) threads_.add(*job.timing);
  for (const PluginFile& library : job.libraries) builds_[library.name].insert(library.hash);
}

void Summary::finish() {
  for (ExperimentSummary& experiment : experiments_) {
    experiment.finish();
    missing += experiment.missing();
  }
}

std::string Summary::headline() const {
  const u64 failed = failures.count(), allowed = allowed_failures.count();
  Words parts;
  if (failed > 0) {
    parts.push_back(
        fmt::format("{} of {} failed", grouped(failed), counted(passed + failed + allowed, "job")));
  } else if (allowed == 0 && missing == 0 && passed > 1) {
    parts.push_back(fmt::format("All {} passed", counted(passed, "square")));
  } else {
    parts.push_back(counted(passed, "square") + " passed");
  }
  if (allowed > 0)
    parts.push_back(fmt::format("{} {}failed as the config allows", grouped(allowed),
                                failed > 0 ? "more " : ""));
  if (missing > 0) parts.push_back(counted(missing, "job") + " not yet run");
  return (missing > 0 ? "Unfinished: " : "") + joined(parts, "; ");
}

std::string Summary::describe_hardware() const {
  const std::string threads = threads_.describe();
  return manifest.origin.describe_machines() + (threads.empty() ? "" : "; the jobs ran " + threads);
}

Words Summary::caveats() const {
  Words lines;
  if (const auto shard = manifest.shard; shard && shard->count > 1)
    lines.push_back(fmt::format("This is only shard {} of {} of the run. loshu merge joins them.",
                                shard->index, shard->count));
  for (const auto& [method, hashes] : builds_)
    if (hashes.size() > 1)
      lines.push_back(fmt::format(
          "These jobs ran {} different builds of {}. --resume runs again those of an older one.",
          hashes.size(), method));
  return lines;
}

Listing<const ExperimentSummary*> Summary::experiments(std::size_t most) const {
  std::vector<const ExperimentSummary*> begun;
  for (const ExperimentSummary& experiment : experiments_)
    if (experiment.counts.jobs > 0) begun.push_back(&experiment);
  return {begun, most, "experiment", {"--group-by", "experiment"}};
}

}  // namespace loshu::host

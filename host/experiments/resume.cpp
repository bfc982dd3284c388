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

std::optional<Record> Resumed::take_run(const Job& job) {
  const auto found = runs.find(job.key());
  if (found == runs.end() || found->second.empty()) return std::nullopt;
  Record run = std::move(found->second.front());
  found->second.pop_front();
  static_cast<Job&>(run) = job;
  run.stored_line.clear();
  return run;
}

SortedOut sort_out(const Manifest& manifest, std::vector<Record> records, std::vector<Record> runs,
                   bool retry) {
  std::unordered_map<std::string, Settings> planned;
  manifest.for_each_job([&](const Job& job) { planned[job.key()] = job.settings; });
  std::map<std::string, std::string> hashes;
  for (const PluginFile& library : manifest.plugins) hashes[library.name] = library.hash;
  const auto unchanged = [&](const PluginFile& library) {
    return library.hash != unknown_hash && hashes[library.name] == library.hash;
  };
  const auto stands = [&](const Record& record, const std::string& key) {
    const auto job = planned.find(key);
    return job != planned.end() && suits(job->second, record) && !record.was_killed() &&
           (record.is_orderly() || !retry) && std::ranges::all_of(record.libraries, unchanged);
  };

  SortedOut sorted;
  RecordsByJob& finished = sorted.resumed.finished;
  for (Record& record : records) {
    const std::string key = record.key();
    const bool keep = stands(record, key) && finished.emplace(key, record).second;
    (keep ? sorted.kept : sorted.superseded).push_back(std::move(record));
  }
  for (Record& run : runs)
    if (const std::string key = run.key(); stands(run, key) && !finished.contains(key))
      sorted.resumed.runs[key].push_back(std::move(run));
  return sorted;
}

}  // namespace loshu::host

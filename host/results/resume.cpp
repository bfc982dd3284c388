#include "results/resume.hpp"

#include "results/record_log.hpp"

namespace loshu::host {
namespace {

bool has_fault(const Record& record) { return record.is_fault() || record.measures.has_fault(); }

// A verdict stays valid under any timeout that the job met, and under a higher memory limit unless
// more memory could make its check exact. A fault needs identical settings.
bool has_equivalent_settings(const Record& record, Settings planned) {
  planned.unsupported_fails = record.settings.unsupported_fails;  // it changes no record
  if (has_fault(record)) return planned == record.settings;
  if (!planned.timeout || !record.timing || record.timing->wall.median <= *planned.timeout)
    planned.timeout = record.settings.timeout;
  const bool wanted_memory = record.verdict && (record.verdict->fingerprint_seed ||
                                                record.verdict->undecided.has(Property::distinct));
  if (!wanted_memory) planned.memory = std::min(planned.memory, record.settings.memory);
  return planned == record.settings;
}

std::string describe_resuming(u64 kept, u64 faults, u64 unmeasured) {
  std::string done = fmt::format("resuming with {} done", pluralize(kept, "job"));
  Strings parts;
  if (faults > 0) parts.push_back(fmt::format("{} ended with no verdict", faults));
  if (unmeasured > 0) parts.push_back(fmt::format("{} had a measure fail", unmeasured));
  if (parts.empty()) return done;
  return fmt::format("{}; {}, and --retry would run {} again", done, join(parts),
                     faults + unmeasured == 1 ? "it" : "them");
}

void save_superseded(const fs::path& path, const RecordFile& stored,
                     const std::vector<LinePlace>& places, const FrontEnd& front_end) {
  if (places.empty()) return;
  RecordLog log(path);
  for (const LinePlace place : places) log.append_line(stored.line_at(place));
  log.close();
  front_end.say(fmt::format("moved {} to {}, as {} run again or no longer planned",
                            pluralize(places.size(), "record"), path.string(),
                            places.size() == 1 ? "its job is" : "their jobs are"));
}

}  // namespace

ReusePolicy::ReusePolicy(const Manifest& manifest, bool retry)
    : folder_(manifest.plan.folder), retry_(retry) {
  for (const Experiment& experiment : manifest.plan.experiments)
    settings_[experiment.name] = experiment.settings;
  for (const PluginFile& library : manifest.provenance.plugins) plugins_[library.name] = library;
}

bool ReusePolicy::is_unchanged(const UsedFile& file) const {
  const auto plugin = plugins_.find(file.beside.value_or(""));
  const fs::path start =
      plugin != plugins_.end() ? fs::path(plugin->second.path.value_or("")).parent_path() : folder_;
  return file.hash && file.hash == files_.hash_of(start / file.path);
}

bool ReusePolicy::can_reuse(const Record& record) const {
  const auto was_killed = [](const auto& error) { return error.value.was_killed(); };
  if (record.was_killed() || std::ranges::any_of(record.measures.errors, was_killed) ||
      (retry_ && has_fault(record)))
    return false;
  const auto is_same_build = [&](const PluginFile& library) {
    const auto now = plugins_.find(library.name);
    if (now == plugins_.end() || now->second.hash != library.hash) return false;
    // A source file may well import others, so the record must say which.
    return record.files || !is_source_file(now->second.path.value_or(""));
  };
  const auto planned = settings_.find(record.experiment);
  return planned != settings_.end() && has_equivalent_settings(record, planned->second) &&
         std::ranges::all_of(record.libraries, is_same_build) &&
         std::ranges::all_of(record.files_or_none(),
                             [&](auto& file) { return is_unchanged(file); });
}

RecordIndex keep_reusable_records(const ResultsFolder& folder, const Manifest& manifest,
                                  const ReusePolicy& policy, const FrontEnd& front_end) {
  RecordIndex index;
  manifest.for_each_job([&](const Job& job) { index.add(job.key()); });
  index.sort();

  RecordFile stored(folder.path());
  std::vector<LinePlace> kept, superseded;
  u64 kept_bytes = 0, faults = 0, unmeasured = 0;
  bool has_gaps = false;
  stored.for_each(front_end, [&](const Record& record, LinePlace place) {
    LinePlace* slot = index.find(record.key());
    if (slot == nullptr || *slot || !policy.can_reuse(record)) {
      superseded.push_back(place);
      return;
    }
    kept.push_back(place);
    has_gaps |= place.offset != kept_bytes;
    *slot = {kept_bytes, place.size};
    kept_bytes += place.size + 1;
    faults += record.is_fault() ? 1 : 0;
    unmeasured += record.measures.has_fault() ? 1 : 0;
  });
  front_end.note(describe_resuming(kept.size(), faults, unmeasured));
  save_superseded(folder.path() / "superseded.jsonl", stored, superseded, front_end);
  if (has_gaps || kept_bytes != fs::file_size(folder.path() / records_name)) {
    folder.replace_records([&](BufferedWriter& records) {
      for (const LinePlace place : kept) records.write_line(stored.line_at(place));
    });
  }
  return index;
}

void sort_records(const ResultsFolder& folder, const Manifest& manifest,
                  const FrontEnd& front_end) {
  RecordFile stored(folder.path());
  RecordIndex index;
  stored.for_each(front_end,
                  [&](const Record& record, LinePlace place) { index.add(record.key(), place); });
  index.sort();
  folder.replace_records([&](BufferedWriter& records) {
    manifest.for_each_job([&](const Job& job) {
      if (const LinePlace* place = index.find(job.key()))
        records.write_line(stored.line_at(*place));
    });
  });
}

}  // namespace loshu::host

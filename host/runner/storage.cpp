#include "runner/storage.hpp"

namespace loshu::host {

void RaceLog::load(const std::function<bool(const Record&)>& can_reuse, const FrontEnd& front_end) {
  if (!fs::exists(path_)) return;
  RecordFile(path_).for_each(front_end, [&](Record&& run, LinePlace /*place*/) {
    if (can_reuse(run)) loaded_[run.key()].push_back(std::move(run));
  });
  clear();
  for (const auto& [key, runs] : loaded_)
    for (const Record& run : runs) append(run);
}

std::optional<Record> RaceLog::take(const Job& job) {
  const auto found = loaded_.find(job.key());
  if (found == loaded_.end() || found->second.empty()) return std::nullopt;
  Record run = std::move(found->second.front());
  found->second.pop_front();
  static_cast<Job&>(run) = job;
  run.stored_line.clear();
  return run;
}

void RaceLog::append(const Record& run) {
  if (!log_) log_.emplace(path_);
  log_->append(run);
  log_->flush();
}

void RaceLog::clear() {
  log_.reset();
  fs::remove(path_);
}

RunStorage::RunStorage(const ResultsFolder& folder, const Manifest& manifest, IfPresent if_present,
                       const FrontEnd& front_end)
    : race_log(folder.path()), folder_(folder), manifest_(manifest), front_end_(front_end) {
  if (folder.has_results() && if_present == IfPresent::refuse) {
    throw Error(
        fmt::format("{} already holds results; add --resume to go on with them or --overwrite to "
                    "replace them, or choose another folder with -o",
                    folder.path().string()));
  }
  if (folder.has_results() && if_present != IfPresent::overwrite) {
    const ReusePolicy policy(manifest, if_present == IfPresent::retry);
    kept_index_ = keep_reusable_records(folder, manifest, policy, front_end);
    folder.replace_manifest(manifest);
    kept_.emplace(folder.path());
    const auto is_still_needed = [&](const Record& run) {
      const LinePlace* place = kept_index_.find(run.key());
      return place != nullptr && !*place && policy.can_reuse(run);
    };
    race_log.load(is_still_needed, front_end);
  } else {
    folder.replace_manifest(manifest);
    folder.replace_records([](BufferedWriter& /*records*/) {});
    race_log.clear();
  }
  log_.emplace(folder.path() / records_name);
}

std::optional<Record> RunStorage::kept_record(const Job& job) {
  if (!kept_) return std::nullopt;
  const LinePlace* place = kept_index_.find(job.key());
  const bool is_kept = place != nullptr && *place;
  const u64 offset = is_kept ? place->offset : ~u64{0};
  is_in_order_ &= offset >= last_offset_;
  last_offset_ = offset;
  return is_kept ? std::optional(kept_->record_at(*place)) : std::nullopt;
}

void RunStorage::finish() {
  log_.value().close();
  kept_index_ = {};
  if (!is_in_order_) sort_records(folder_, manifest_, front_end_);
}

}  // namespace loshu::host

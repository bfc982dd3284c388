#include "experiments/folder.hpp"

#include "support/replacement.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstring>

namespace loshu::host {
namespace {

constexpr const char *superseded_name = "superseded.jsonl", *runs_name = "unfinished-runs.jsonl";

constexpr std::size_t most_unwritten = 1 << 17, most_unsynced = 1 << 21;

// Each line is written whole, or not at all.
void append_lines(const File& file, std::string_view lines) {
  const off_t size = lseek(file.descriptor(), 0, SEEK_END);
  try {
    file.write(lines);
  } catch (const FileError& error) {
    const auto written = static_cast<std::size_t>(lseek(file.descriptor(), 0, SEEK_END) - size);
    const auto whole = static_cast<off_t>(lines.substr(0, written).rfind('\n') + 1);
    std::ignore = ftruncate(file.descriptor(), size + whole);
    throw Error(fmt::format("{}; the records so far are whole, and --resume goes on from them",
                            error.what()));
  }
}

std::string describe_resuming(u64 kept, u64 faults) {
  std::string done = fmt::format("resuming with {} done", counted(kept, "job"));
  if (faults == 0) return done;
  return fmt::format("{}; {} ended with no verdict, and --retry would run {} again", done, faults,
                     faults == 1 ? "it" : "them");
}

bool has_own_manifest(const fs::path& folder) try {
  Manifest::read(folder);
  return true;
} catch (const Error&) {
  return false;
}

// Names such as summary.md are common. They are loshu's beside its records or its manifest.
void refuse_others_files(const fs::path& folder) {
  Words found;
  for (const char* name : {manifest_name, csv_name, markdown_name, html_name, runs_name})
    if (fs::exists(fs::symlink_status(folder / name))) found.emplace_back(name);
  if (found.empty() || fs::exists(folder / records_name) || has_own_manifest(folder)) return;
  throw Error(
      fmt::format("{} is not a results folder, and its {} would be replaced; choose "
                  "another folder with -o, or add --overwrite",
                  folder.string(), listed(found)));
}

}  // namespace

ResultsFolder::ResultsFolder(fs::path folder, bool overwrite, const FrontEnd& front_end)
    : folder_(std::move(folder)) {
  if (std::error_code error; fs::create_directories(folder_, error), error)
    throw FileError("cannot make the folder " + folder_.string(), error.value());
  if (!overwrite) refuse_others_files(folder_);
  for (const char* name : {records_name, manifest_name, csv_name, markdown_name, html_name})
    refuse_read_only(folder_ / name);
  lock_.file = File(folder_ / ".lock", O_RDWR | O_CREAT);
  if (flock(lock_.file.descriptor(), LOCK_EX | LOCK_NB) == 0) return;
  const int error = errno;
  if (error == EWOULDBLOCK)
    throw Error(
        fmt::format("another loshu is writing {}; wait for it, or choose another folder with -o",
                    folder_.string()));
  front_end.say(fmt::format("warning: cannot lock {}: {}; let no other run write there meanwhile",
                            folder_.string(), std::strerror(error)));
}

ResultsFolder::Lock::~Lock() { flock(file.descriptor(), LOCK_UN); }

bool ResultsFolder::has_results() const { return fs::exists(folder_ / records_name); }

void ResultsFolder::begin(const Manifest& manifest, IfPresent if_present,
                          const FrontEnd& front_end) {
  if (has_results() && if_present == IfPresent::refuse) {
    throw Error(
        fmt::format("{} already holds results; add --resume to go on with them or --overwrite to "
                    "replace them, or choose another folder with -o",
                    folder_.string()));
  }
  if (has_results() && if_present != IfPresent::overwrite) {
    keep_what_stands(manifest, if_present == IfPresent::retry, front_end);
  } else {
    store(manifest, [](Buffered& /*records*/) {});
  }
  records_ = File(folder_ / records_name, O_WRONLY | O_APPEND);
  drop_runs();
  for (const auto& [key, runs] : kept_runs_.by_job)
    for (const Record& run : runs) append_run(run);
}

void ResultsFolder::keep_what_stands(const Manifest& manifest, bool retry,
                                     const FrontEnd& front_end) {
  manifest.for_each_job([&](const Job& job) { kept_places_.add(job.key()); });
  kept_places_.sort();
  const StillStands stands(manifest, retry);
  const auto vacancy_for = [&](const Record& record) {
    LinePlace* place = kept_places_.find(record.key());
    return place != nullptr && !*place && stands(record) ? place : nullptr;
  };

  RecordFile stored(folder_);
  std::vector<LinePlace> kept, superseded;
  u64 faults = 0;
  stored.for_each(front_end, [&](const Record& record, LinePlace place) {
    LinePlace* vacancy = vacancy_for(record);
    (vacancy != nullptr ? kept : superseded).push_back(place);
    if (vacancy == nullptr) return;
    *vacancy = {std::exchange(size_, size_ + place.size + 1), place.size};
    faults += record.is_orderly() ? 0 : 1;
  });
  if (fs::exists(folder_ / runs_name)) {
    RecordFile(folder_ / runs_name).for_each(front_end, [&](Record&& run, LinePlace /*place*/) {
      if (vacancy_for(run) != nullptr) kept_runs_.by_job[run.key()].push_back(std::move(run));
    });
  }
  front_end.note(describe_resuming(kept.size(), faults));
  set_aside(stored, superseded, front_end);

  if (size_ == fs::file_size(folder_ / records_name)) {
    store(manifest, {});
  } else {
    store(manifest, [&](Buffered& records) {
      for (const LinePlace place : kept) records.write_line(stored.line_at(place));
    });
  }
  if (!kept.empty()) kept_.emplace(folder_);
}

void ResultsFolder::set_aside(const RecordFile& stored, const std::vector<LinePlace>& superseded,
                              const FrontEnd& front_end) const {
  if (superseded.empty()) return;
  File file(folder_ / superseded_name, O_WRONLY | O_CREAT | O_APPEND);
  for (const LinePlace place : superseded) append_lines(file, stored.line_at(place) + "\n");
  file.sync();
  file.close();
  front_end.say(fmt::format("moved {} to {}, as {} run again or no longer planned",
                            counted(superseded.size(), "record"),
                            (folder_ / superseded_name).string(),
                            superseded.size() == 1 ? "its job is" : "their jobs are"));
}

std::optional<Record> ResultsFolder::kept_record(const Job& job) {
  const LinePlace* place = kept_ ? kept_places_.find(job.key()) : nullptr;
  if (!kept_ || place == nullptr || !*place) return std::nullopt;
  return kept_->record_at(*place);
}

void ResultsFolder::add(const Record& record) {
  if (!record.stored_line.empty()) return added_.push_back(*kept_places_.find(record.key()));
  const std::size_t before = unwritten_.text().size();
  unwritten_.write_line(record);
  const auto size = static_cast<std::uint32_t>(unwritten_.text().size() - before - 1);
  if (kept_) added_.push_back({size_, size});
  size_ += size + 1;
  if (size_ % most_unsynced <= size) records_.start_sync();
  if (unwritten_.text().size() >= most_unwritten) flush();
}

void ResultsFolder::flush() {
  const std::string_view lines = unwritten_.text();
  if (lines.empty()) return;
  unwritten_.clear();  // first, so that what fails is not tried again
  append_lines(records_, lines);
  if (records_.status().st_nlink == 0) refuse_if_moved();
}

// The folder may be another run's by now.
void ResultsFolder::refuse_if_moved() const {
  const fs::path path = folder_ / records_name;
  const auto ours = records_.status();
  if (struct stat found{}; stat(path.c_str(), &found) != 0 || found.st_ino != ours.st_ino)
    throw Error(path.string() + " was moved, deleted or replaced during the run, which ends here");
}

void ResultsFolder::append_run(const Record& run) {
  if (runs_.descriptor() < 0) runs_ = File(folder_ / runs_name, O_WRONLY | O_CREAT | O_APPEND);
  append_lines(runs_, json_of(run) + "\n");
}

void ResultsFolder::drop_runs() {
  runs_ = {};
  fs::remove(folder_ / runs_name);
}

void ResultsFolder::finish() {
  flush();
  refuse_if_moved();
  records_.sync();
  records_.close();
  if (kept_ && !std::ranges::is_sorted(added_, {}, &LinePlace::offset)) {
    replace_records([&, &kept = *kept_](Buffered& records) {
      for (const LinePlace place : added_) records.write_line(kept.line_at(place));
    });
  }
  kept_places_ = {};
  added_ = std::vector<LinePlace>();
}

void ResultsFolder::store(const Manifest& manifest, const WriteRecords& write_records) const {
  for (const char* stale : {csv_name, markdown_name, html_name}) fs::remove(folder_ / stale);
  manifest.write(folder_);
  if (write_records) replace_records(write_records);
}

void ResultsFolder::replace_records(const WriteRecords& write_records) const {
  Replacement replacement(folder_ / records_name);
  Buffered records(replacement.file());
  write_records(records);
  records.flush();
  replacement.commit();
}

}  // namespace loshu::host

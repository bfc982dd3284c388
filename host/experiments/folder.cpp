#include "experiments/folder.hpp"

#include "model/json.hpp"
#include "support/replacement.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstring>
#include <fstream>

namespace loshu::host {
namespace {

constexpr const char *records_name = "records.jsonl", *superseded_name = "superseded.jsonl",
                     *runs_name = "unfinished-runs.jsonl";

std::string line_of(const Record& record) {
  return (record.stored_line.empty() ? json_text(json_of(record)) : record.stored_line) + "\n";
}

std::string lines_of(const std::vector<Record>& records) {
  std::string text;
  for (const Record& record : records) text += line_of(record);
  return text;
}

// Whole, or not at all.
void append_line(const File& file, const Record& record) {
  const off_t size = lseek(file.descriptor(), 0, SEEK_END);
  try {
    file.write(line_of(record));
  } catch (const FileError& error) {
    std::ignore = ftruncate(file.descriptor(), size);
    throw Error(fmt::format("{}; the records so far are whole, and --resume goes on from them",
                            error.what()));
  }
}

std::string describe_resuming(const std::vector<Record>& kept) {
  const auto faults = kept.size() - std::ranges::count_if(kept, &Record::is_orderly);
  std::string done = fmt::format("resuming with {} done", counted(kept.size(), "job"));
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

std::vector<Record> read_records(const fs::path& path, const FrontEnd& front_end) {
  const fs::path file = fs::is_directory(path) ? path / records_name : path;
  std::ifstream stream(file);
  if (!stream) throw FileError("cannot open " + file.string());
  stream.exceptions(std::ios::badbit);
  std::vector<Record> records;
  std::string line;
  for (u64 number = 1; std::getline(stream, line); ++number) {
    front_end.check_interrupt();
    line.erase(line.find_last_not_of(" \t\r") + 1);
    if (line.empty()) continue;
    if (stream.peek() == EOF && Json::parse(line, nullptr, false).is_discarded()) {
      front_end.say(fmt::format("warning: {}:{}: the last line is torn, and is left out",
                                file.string(), number));
      break;
    }
    try {
      records.push_back(parse_record(line));
    } catch (const std::exception& error) {
      throw Error(fmt::format("{}:{}: this is not a record; mend or delete the line: {}",
                              file.string(), number, error.what()));
    }
  }
  return records;
}

ResultsFolder::ResultsFolder(fs::path folder, bool overwrite, const FrontEnd& front_end)
    : folder_(std::move(folder)) {
  if (std::error_code error; fs::create_directories(folder_, error), error)
    throw FileError("cannot make the folder " + folder_.string(), error.value());
  if (!overwrite) refuse_others_files(folder_);
  for (const char* name : {records_name, manifest_name, csv_name, markdown_name, html_name})
    refuse_read_only(folder_ / name);
  lock_ = File(folder_ / ".lock", O_RDWR | O_CREAT);
  if (flock(lock_.descriptor(), LOCK_EX | LOCK_NB) == 0) return;
  const int error = errno;
  if (error == EWOULDBLOCK)
    throw Error(
        fmt::format("another loshu is writing {}; wait for it, or choose another folder with -o",
                    folder_.string()));
  front_end.say(fmt::format("warning: cannot lock {}: {}; let no other run write there meanwhile",
                            folder_.string(), std::strerror(error)));
}

bool ResultsFolder::has_results() const { return fs::exists(folder_ / records_name); }

Resumed ResultsFolder::begin(const Manifest& manifest, IfPresent if_present,
                             const FrontEnd& front_end) {
  if (has_results() && if_present == IfPresent::refuse) {
    throw Error(
        fmt::format("{} already holds results; add --resume to go on with them or --overwrite to "
                    "replace them, or choose another folder with -o",
                    folder_.string()));
  }
  SortedOut sorted;
  if (has_results() && if_present != IfPresent::overwrite) {
    const fs::path runs = folder_ / runs_name;
    sorted = sort_out(manifest, read_records(folder_, front_end),
                      fs::exists(runs) ? read_records(runs, front_end) : std::vector<Record>(),
                      if_present == IfPresent::retry);
    front_end.say(describe_resuming(sorted.kept));
    set_aside(sorted.superseded, front_end);
  }
  store(manifest, sorted.kept);
  records_ = File(folder_ / records_name, O_WRONLY | O_APPEND);
  drop_runs();
  for (const auto& [key, runs] : sorted.resumed.runs)
    for (const Record& run : runs) append_run(run);
  return std::move(sorted.resumed);
}

void ResultsFolder::set_aside(const std::vector<Record>& superseded,
                              const FrontEnd& front_end) const {
  if (superseded.empty()) return;
  File file(folder_ / superseded_name, O_WRONLY | O_CREAT | O_APPEND);
  for (const Record& record : superseded) append_line(file, record);
  file.sync();
  file.close();
  front_end.say(fmt::format("moved {} to {}, as {} run again or no longer planned",
                            counted(superseded.size(), "record"),
                            (folder_ / superseded_name).string(),
                            superseded.size() == 1 ? "its job is" : "their jobs are"));
}

void ResultsFolder::append(const Record& record) {
  append_line(records_, record);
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
  append_line(runs_, run);
}

void ResultsFolder::drop_runs() {
  runs_ = {};
  fs::remove(folder_ / runs_name);
}

void ResultsFolder::finish() {
  refuse_if_moved();
  records_.sync();
  records_.close();
}

void ResultsFolder::store(const Manifest& manifest, const std::vector<Record>& records) const {
  for (const char* stale : {csv_name, markdown_name, html_name}) fs::remove(folder_ / stale);
  manifest.write(folder_);
  store_records(records);
}

void ResultsFolder::store_records(const std::vector<Record>& records) const {
  replace_file(folder_ / records_name, lines_of(records));
}

}  // namespace loshu::host

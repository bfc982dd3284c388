#include "experiments/folder.hpp"

#include "model/json.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <fstream>

namespace loshu::host {
namespace {

constexpr std::string_view records_name = "records.jsonl", superseded_name = "superseded.jsonl";

std::string line_of(const Record& record) {
  return (record.stored_line.empty() ? json_text(json_of(record)) : record.stored_line) + "\n";
}

std::string lines_of(const std::vector<Record>& records) {
  std::string text;
  for (const Record& record : records) text += line_of(record);
  return text;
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

ResultsFolder::ResultsFolder(fs::path folder) : folder_(std::move(folder)) {
  if (std::error_code error; fs::create_directories(folder_, error), error)
    throw FileError("cannot make the folder " + folder_.string(), error.value());
  lock_ = File(folder_ / ".lock", O_RDWR | O_CREAT);
  if (flock(lock_.descriptor(), LOCK_EX | LOCK_NB) == 0) return;
  if (errno != EWOULDBLOCK) throw FileError("cannot lock " + folder_.string());
  throw Error(
      fmt::format("another loshu is writing {}; wait for it, or choose another folder with -o",
                  folder_.string()));
}

bool ResultsFolder::has_results() const { return fs::exists(folder_ / records_name); }

RecordsByJob ResultsFolder::begin(const Manifest& manifest, IfPresent if_present,
                                  Workers& workers) {
  if (has_results() && if_present == IfPresent::refuse) {
    throw Error(
        fmt::format("{} already holds results; add --resume to go on with them or --overwrite to "
                    "replace them, or choose another folder with -o",
                    folder_.string()));
  }
  const FrontEnd& front_end = workers.front_end();
  std::vector<Record> kept, superseded;
  RecordsByJob finished;
  if (has_results() && if_present == IfPresent::resume) {
    std::unordered_map<std::string, Settings> planned;
    manifest.for_each_job([&](const Job& job) { planned[job.key()] = job.settings; });
    const auto unchanged = [&](const PluginFile& library) {
      return workers.hash_of(library.name) == library.hash;
    };
    for (Record& record : read_records(folder_, front_end)) {
      const auto job = planned.find(record.key());
      const bool stands = job != planned.end() && job->second == record.settings &&
                          std::ranges::all_of(record.libraries, unchanged) &&
                          finished.emplace(job->first, record).second;
      (stands ? kept : superseded).push_back(std::move(record));
    }
    front_end.say(fmt::format("resuming with {} done", counted(kept.size(), "job")));
  }
  if (!superseded.empty()) {
    File(folder_ / superseded_name, O_WRONLY | O_CREAT | O_APPEND).write(lines_of(superseded));
    front_end.say(fmt::format("moved {} whose plugin, settings or place in the plan changed to {}",
                              counted(superseded.size(), "record"),
                              (folder_ / superseded_name).string()));
  }
  store(manifest, kept);
  records_ = File(folder_ / records_name, O_WRONLY | O_APPEND);
  records_size_ = lseek(records_.descriptor(), 0, SEEK_END);
  return finished;
}

void ResultsFolder::append(const Record& record) {
  const std::string line = line_of(record);
  try {
    records_.write(line);
  } catch (const FileError& error) {
    std::ignore = ftruncate(records_.descriptor(), records_size_);
    throw Error(fmt::format("{}; the records so far are whole, and --resume goes on from them",
                            error.what()));
  }
  records_size_ += static_cast<off_t>(line.size());
}

void ResultsFolder::store(const Manifest& manifest, const std::vector<Record>& records) const {
  manifest.write(folder_);
  store_records(records);
  for (const char* stale : {csv_name, markdown_name, html_name}) fs::remove(folder_ / stale);
}

void ResultsFolder::store_records(const std::vector<Record>& records) const {
  replace_file(folder_ / records_name, lines_of(records));
}

}  // namespace loshu::host

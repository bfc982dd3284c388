#include "results/folder.hpp"

#include "support/atomic_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>

#include <cstring>

namespace loshu::host {
namespace {

Strings report_names() { return {csv_name, markdown_name, html_name, programs_name}; }

bool has_own_manifest(const fs::path& folder) try {
  Manifest::read(folder);
  return true;
} catch (const Error&) {
  return false;
}

// Names such as summary.md are common. Such a file is ours only if our records or manifest are too.
void refuse_others_files(const fs::path& folder) {
  Strings found;
  for (const std::string& name : Strings{manifest_name} + report_names() + Strings{race_log_name})
    if (fs::exists(fs::symlink_status(folder / name))) found.emplace_back(name);
  if (found.empty() || fs::exists(folder / records_name) || has_own_manifest(folder)) return;
  throw Error(
      fmt::format("{} is not a results folder, and its {} would be replaced; choose "
                  "another folder with -o, or add --overwrite",
                  folder.string(), join_in_prose(found)));
}

}  // namespace

ResultsFolder::ResultsFolder(fs::path path, bool overwrite, const FrontEnd& front_end)
    : path_(std::move(path)) {
  std::error_code failure;
  fs::create_directories(path_, failure);
  if (failure) throw FileError("cannot make the folder " + path_.string(), failure.value());
  if (!overwrite) refuse_others_files(path_);
  for (const std::string& name : Strings{records_name, manifest_name} + report_names())
    refuse_read_only(path_ / name);
  lock_ = File(path_ / ".lock", O_RDWR | O_CREAT);
  if (flock(lock_.descriptor(), LOCK_EX | LOCK_NB) == 0) return;
  const int error = errno;
  if (error == EWOULDBLOCK)
    throw Error(
        fmt::format("another loshu is writing {}; wait for it, or choose another folder with -o",
                    path_.string()));
  front_end.say(fmt::format("warning: cannot lock {}: {}; let no other run write there meanwhile",
                            path_.string(), std::strerror(error)));
}

// Closing the file would not unlock it, if the program had forked meanwhile.
ResultsFolder::~ResultsFolder() { flock(lock_.descriptor(), LOCK_UN); }

void ResultsFolder::replace_manifest(const Manifest& manifest) const {
  for (const std::string& report : report_names()) fs::remove(path_ / report);
  manifest.write(path_);
}

void ResultsFolder::replace_records(const std::function<void(BufferedWriter&)>& write) const {
  AtomicFile replacement(path_ / records_name);
  BufferedWriter records(replacement.file());
  write(records);
  records.flush();
  replacement.commit();
}

}  // namespace loshu::host

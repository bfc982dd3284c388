#include "results/record_log.hpp"

#include <fcntl.h>
#include <unistd.h>

namespace loshu::host {

RecordLog::RecordLog(fs::path path)
    : path_(std::move(path)), file_(path_, O_WRONLY | O_CREAT | O_APPEND) {}

void RecordLog::append(const Record& record) {
  buffer_.write(record);
  append_line("");  // ends the record's line
}

void RecordLog::append_line(std::string_view line) {
  buffer_.text += line;
  buffer_.text += '\n';
  if (buffer_.text.size() >= 1 << 17) flush();
}

void RecordLog::flush() {
  std::string& lines = buffer_.text;
  if (lines.empty()) return;
  const auto before = file_.status();
  if (before.st_nlink == 0) refuse_if_moved();
  try {
    file_.write(lines);
  } catch (const FileError& error) {
    // Cut off the line that was only partly written.
    const auto bytes_written = static_cast<std::size_t>(file_.status().st_size - before.st_size);
    const auto last_end = std::string_view(lines).substr(0, bytes_written).rfind('\n');
    const auto whole_lines = static_cast<off_t>(last_end == std::string::npos ? 0 : last_end + 1);
    std::ignore = ftruncate(file_.descriptor(), before.st_size + whole_lines);
    lines.clear();
    throw Error(fmt::format("{}; the records so far are whole, and --resume goes on from them",
                            error.what()));
  }
  lines.clear();
}

void RecordLog::close() {
  flush();
  refuse_if_moved();
  file_.sync();
  file_.close();
}

// Throws if the path no longer names our file: another run may own the folder now.
void RecordLog::refuse_if_moved() const {
  struct stat found {};
  if (stat(path_.c_str(), &found) != 0 || found.st_ino != file_.status().st_ino)
    throw Error(path_.string() + " was moved, deleted or replaced during the run, which ends here");
}

}  // namespace loshu::host

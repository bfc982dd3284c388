#include "results/record_file.hpp"

#include "json/reader.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <fstream>

namespace loshu::host {

RecordFile::RecordFile(const fs::path& path)
    : path_(fs::is_directory(path) ? path / records_name : path),
      file_(path_, O_RDONLY),
      parser_(std::make_unique<JsonParser>()) {
  if (!S_ISREG(file_.status().st_mode))
    throw Error(path_.string() + " is not a regular file; save the records in one, and name that");
}

RecordFile::RecordFile(RecordFile&&) noexcept = default;
RecordFile& RecordFile::operator=(RecordFile&&) noexcept = default;
RecordFile::~RecordFile() = default;

void RecordFile::for_each(const FrontEnd& front_end,
                          const std::function<void(Record&&, LinePlace)>& visit) {
  std::ifstream stream(file_.proc_path());
  if (!stream) throw FileError("cannot read " + path_.string());
  stream.exceptions(std::ios::badbit);
  const auto size = static_cast<double>(file_.status().st_size);
  const std::string caption = "reading " + path_.string();
  std::string line;
  for (u64 number = 1, next = 0; std::getline(stream, line); ++number) {
    front_end.check_interrupt();
    if (size > 0) front_end.show_progress(static_cast<double>(next) / size, caption);
    const u64 offset = next;
    next += line.size() + 1;
    line.erase(line.find_last_not_of(" \t\r") + 1);
    if (line.empty()) continue;
    const auto where = [&] { return fmt::format("{}:{}", path_.string(), number); };
    if (stream.peek() == EOF && !parser_->is_json(line))
      return front_end.say(
          fmt::format("warning: {}: the last line is torn, and is left out", where()));
    const auto parsed = [&] {
      try {
        return parser_->parse_record(line);
      } catch (const std::exception& error) {
        throw Error(fmt::format("{}: this is not a record; mend or delete the line: {}", where(),
                                error.what()));
      }
    };
    visit(parsed(), {offset, static_cast<std::uint32_t>(line.size())});
  }
}

Record RecordFile::record_at(LinePlace place) const {
  return parser_->parse_record(line_at(place));
}

void RecordIndex::sort() {
  std::ranges::sort(entries_, {},
                    [](const auto& entry) { return std::pair(entry.first, ~entry.second.offset); });
}

LinePlace* RecordIndex::find(u64 key) {
  const auto found = std::ranges::lower_bound(entries_, key, {}, &Entry::first);
  return found != entries_.end() && found->first == key ? &found->second : nullptr;
}

}  // namespace loshu::host

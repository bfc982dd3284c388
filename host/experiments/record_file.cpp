#include "experiments/record_file.hpp"

#include "model/stored.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <istream>
#include <numeric>

namespace loshu::host {
namespace {

// A stream's buffer, which also keeps a copy of all that passes if it is given a file for that.
class CopyingBuffer final : public std::streambuf {
 public:
  CopyingBuffer(const File& file, const File& copy) : file_(file), copy_(copy) {}

 private:
  int_type underflow() override {
    const std::size_t count = file_.read_some(bytes_);
    if (copy_.descriptor() >= 0) copy_.write({bytes_.data(), count});
    setg(bytes_.data(), bytes_.data(), bytes_.data() + count);
    return count > 0 ? traits_type::to_int_type(bytes_[0]) : traits_type::eof();
  }

  const File &file_, &copy_;
  std::vector<char> bytes_ = std::vector<char>(1 << 17);
};

}  // namespace

RecordFile::RecordFile(const fs::path& path)
    : path_(fs::is_directory(path) ? path / records_name : path),
      file_(path_, O_RDONLY),
      parser_(std::make_unique<StoredParser>()) {
  if (!S_ISREG(file_.status().st_mode)) copy_ = File::scratch(fs::temp_directory_path());
}

RecordFile::RecordFile(RecordFile&&) noexcept = default;
RecordFile& RecordFile::operator=(RecordFile&&) noexcept = default;
RecordFile::~RecordFile() = default;

void RecordFile::for_each(const FrontEnd& front_end,
                          const std::function<void(Record&&, LinePlace)>& visit) {
  CopyingBuffer buffer(file_, copy_);
  std::istream stream(&buffer);
  stream.exceptions(std::ios::badbit);
  const auto size = static_cast<double>(file_.status().st_size);
  const std::string caption = "reading " + path_.string();
  std::string line;
  for (u64 number = 1, next = 0; std::getline(stream, line); ++number) {
    front_end.check_interrupt();
    if (size > 0) front_end.show_progress(static_cast<double>(next) / size, caption);
    const u64 offset = std::exchange(next, next + line.size() + 1);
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

std::string RecordFile::line_at(LinePlace place) const {
  return (copy_.descriptor() >= 0 ? copy_ : file_).read_at(place.offset, place.size);
}

Record RecordFile::record_at(LinePlace place) const {
  return parser_->parse_record(line_at(place));
}

void PlacesByJob::sort() {
  std::ranges::sort(entries_, {},
                    [](const auto& entry) { return std::pair(entry.first, ~entry.second.offset); });
  range_starts_.assign((1U << range_bits) + 1, 0);
  for (const Entry& entry : entries_) ++range_starts_[range_of(entry.first) + 1];
  std::partial_sum(range_starts_.begin(), range_starts_.end(), range_starts_.begin());
}

LinePlace* PlacesByJob::find(u64 key) {
  if (entries_.empty()) return nullptr;
  Entry* const first = entries_.data() + range_starts_[range_of(key)];
  Entry* const last = entries_.data() + range_starts_[range_of(key) + 1];
  Entry* const found = std::ranges::lower_bound(first, last, key, {}, &Entry::first);
  return found != last && found->first == key ? &found->second : nullptr;
}

}  // namespace loshu::host

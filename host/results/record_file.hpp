// Reading records.jsonl. A million records take over a gigabyte, so no command holds them. They are
// read one at a time, and a caller that needs one again keeps only its place in the file.
#pragma once

#include "model/record.hpp"
#include "support/front_end.hpp"

#include <memory>

namespace loshu::host {

inline constexpr const char* records_name = "records.jsonl";

// Where a line is in a file. The size leaves out the line end.
struct LinePlace {
  u64 offset = 0;
  std::uint32_t size = 0;  // 0 for no line
  std::uint32_t file = 0;  // which file, for a caller that reads several

  explicit operator bool() const { return size > 0; }
};

class JsonParser;

// Its members throw Error.
class RecordFile {
 public:
  // `path` is a results folder, or the file itself.
  explicit RecordFile(const fs::path& path);
  RecordFile(RecordFile&&) noexcept;
  RecordFile& operator=(RecordFile&&) noexcept;
  ~RecordFile();

  // A last line that was only partly written is skipped, with a warning.
  void for_each(const FrontEnd& front_end, const std::function<void(Record&&, LinePlace)>& visit);

  std::string line_at(LinePlace place) const { return file_.read_at(place.offset, place.size); }
  Record record_at(LinePlace place) const;

 private:
  fs::path path_;
  File file_;
  std::unique_ptr<JsonParser> parser_;
};

// A map from Job::key() to a line's place. It is a sorted vector, to be small.
class RecordIndex {
 public:
  void add(u64 key, LinePlace place = {}) { entries_.emplace_back(key, place); }
  // Call this after the last add, and before the first find.
  void sort();
  // Null if the key was not added. If it was added twice, this is the later line.
  LinePlace* find(u64 key);

 private:
  using Entry = std::pair<u64, LinePlace>;
  std::vector<Entry> entries_;
};

}  // namespace loshu::host

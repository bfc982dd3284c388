// A file of records, read one at a time. A million of them would not fit in memory, so those who
// need a record again keep only its place.
#pragma once

#include "model/record.hpp"
#include "support/front_end.hpp"

#include <memory>

namespace loshu::host {

inline constexpr const char* records_name = "records.jsonl";

// Of a line, without its end.
struct LinePlace {
  u64 offset = 0;
  std::uint32_t size = 0;  // 0 for no line
  std::uint32_t file = 0;  // for those who read several

  explicit operator bool() const { return size > 0; }
};

class StoredParser;

// Its members throw Error.
class RecordFile {
 public:
  // From a folder or the file itself.
  explicit RecordFile(const fs::path& path);
  RecordFile(RecordFile&&) noexcept;
  RecordFile& operator=(RecordFile&&) noexcept;
  ~RecordFile();

  // Only once. A torn last line is left out, with a warning.
  void for_each(const FrontEnd& front_end, const std::function<void(Record&&, LinePlace)>& visit);

  std::string line_at(LinePlace place) const;
  Record record_at(LinePlace place) const;

 private:
  fs::path path_;
  File file_;
  File copy_;  // of a pipe, which cannot be read again
  std::unique_ptr<StoredParser> parser_;
};

// A place for each of some jobs, by Job::key().
class PlacesByJob {
 public:
  void add(u64 key, LinePlace place = {}) { entries_.emplace_back(key, place); }
  // After the last add. Of places with one key, the last is found.
  void sort();
  LinePlace* find(u64 key);

 private:
  using Entry = std::pair<u64, LinePlace>;

  // Keys are hashes, so each of these equal ranges of keys has few entries. A search of all the
  // entries would miss the cache at most of its steps.
  static constexpr int range_bits = 16;
  static std::size_t range_of(u64 key) { return key >> (64 - range_bits); }

  std::vector<Entry> entries_;
  std::vector<std::uint32_t> range_starts_;
};

}  // namespace loshu::host

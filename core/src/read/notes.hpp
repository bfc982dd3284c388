// What was set aside. Like things share one note, however many there are.
#pragma once

#include "read/blocks.hpp"

namespace loshu::read {

class Notes {
 public:
  // Of notes that have one `topic`, only the first is worded.
  template <class Wording>
  void add(std::string_view topic, Wording wording) {
    const auto found = std::ranges::find(entries_, topic, &Entry::topic);
    if (found == entries_.end()) return entries_.push_back({std::string(topic), wording(), 1});
    ++found->count;
  }
  // Says which cells were read, if anything round them was not, or they could be read otherwise.
  void add_square(const Table& table, std::span<const Block> blocks, std::size_t index,
                  Shape shape);
  // For what no block uses, in so many rows.
  void add_skipped(const Table& table, std::span<const Block> blocks, u64 rows);

  std::vector<ReadNote> all() const;

 private:
  struct Entry {
    std::string topic;
    ReadNote first;
    u64 count;
  };
  std::vector<Entry> entries_;
  u64 skipped_rows_ = 0;
};

}  // namespace loshu::read

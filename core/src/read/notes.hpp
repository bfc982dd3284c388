// Notes on what the reader set aside. Similar things share one note, however many there are.
#pragma once

#include "read/blocks.hpp"

namespace loshu::read {

class Notes {
 public:
  // Only the first note on a `topic` is formatted, by calling `wording`. The rest are counted.
  template <class Wording>
  void add(std::string_view topic, Wording wording) {
    const auto found = std::ranges::find(entries_, topic, &Entry::topic);
    if (found == entries_.end()) return entries_.push_back({std::string(topic), wording(), 1});
    ++found->count;
  }
  // Says which cells were read for blocks[index], if anything around them was set aside, or they
  // could be read otherwise.
  void add_square(const Table& table, std::span<const Block> blocks, std::size_t index,
                  Shape shape);
  // Notes what no block uses in the first `rows` rows.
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

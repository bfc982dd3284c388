// What the text and .npy readers share: buffered bytes, and room for cells.
#pragma once

#include <loshu/read.hpp>
#include <loshu/zeroed.hpp>

#include <future>
#include <string_view>

namespace loshu {

// "name:line: cause"
Error error_at(const ReadOptions& options, u64 line, std::string_view cause,
               Remedy remedy = Remedy::none);

class Input {
 public:
  static constexpr std::size_t capacity = 1 << 17;

  Input(const ByteSource& source, const ReadOptions& options)
      : source_(source), options_(options), buffer_(capacity + padding) {}

  // The unread bytes: at least `count` unless the input ends first. NUL bytes follow them.
  std::string_view peek(std::size_t count) {
    if (end_ - next_ < count && !ended_) refill(count);
    return {buffer_.data() + next_, end_ - next_};
  }
  void skip(std::size_t count) { next_ += count; }

  const ReadOptions& options() const { return options_; }
  Error error(std::string_view cause) const;  // "name: cause"
  [[noreturn]] void fail(std::string_view cause) const { throw error(cause); }

 private:
  static constexpr std::size_t padding = 16;
  void refill(std::size_t count);

  const ByteSource& source_;
  const ReadOptions& options_;
  std::vector<char> buffer_;
  std::size_t next_ = 0, end_ = 0;
  bool ended_ = false;
};

// Unlike a vector it never holds its cells twice while growing.
class CellStore {
 public:
  explicit CellStore(const ReadOptions& options) : options_(options) {}

  void push(i64 cell) {
    if (size_ == ready_) make_room();
    data()[size_++] = cell;
  }
  i64* data() const { return reinterpret_cast<i64*>(words_.data()); }
  u64 size() const { return size_; }
  void erase(u64 first, u64 count);

  // Throws MemoryRefusal if this many cells would pass the limit.
  void check_room(Wide count) const;

 private:
  void make_room();

  const ReadOptions& options_;
  ZeroedWords words_;
  u64 size_ = 0, ready_ = 0;
  std::future<void> touching_;
};

std::vector<ReadNote> read_text(Input& input, const BlockSink& sink);
void read_npy(Input& input, const BlockSink& sink);

}  // namespace loshu

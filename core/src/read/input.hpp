// What every source shares: buffered bytes, and room for cells.
#pragma once

#include <loshu/internal/zeroed.hpp>
#include <loshu/read.hpp>

#include <future>

namespace loshu::read {

// Throws MemoryRefusal if so many bytes would pass the limit.
void require_memory(const ReadOptions& options, Wide bytes);

class Input {
 public:
  Input(const ByteSource& source, const ReadOptions& options)
      : source_(source), options_(options), buffer_(1 << 17) {}

  // The unread bytes: at least `count` unless the input ends first.
  std::string_view peek(std::size_t count) {
    if (end_ - next_ < count && !ended_) refill(count);
    return {buffer_.data() + next_, end_ - next_};
  }
  void skip(std::size_t count) { next_ += count; }
  // The next line, without its line end. It is valid until the next call.
  std::optional<std::string_view> next_line();

  const ReadOptions& options() const { return options_; }
  Error error(std::string_view cause) const;  // "name: cause"
  [[noreturn]] void fail(std::string_view cause) const { throw error(cause); }

 private:
  void refill(std::size_t count);

  const ByteSource& source_;
  const ReadOptions& options_;
  std::vector<char> buffer_;
  std::size_t next_ = 0, end_ = 0;
  bool ended_ = false;
};

// A growing array of cells. Unlike a vector, it never holds them twice while it grows.
class CellStore {
 public:
  explicit CellStore(const ReadOptions& options) : options_(options) {}

  void push(i64 cell) {
    if (size_ == ready_) reserve_more();
    data()[size_++] = cell;
  }
  i64* data() const { return reinterpret_cast<i64*>(words_.data()); }
  u64 size() const { return size_; }
  void erase(u64 first, u64 count);

 private:
  void reserve_more();

  const ReadOptions& options_;
  ZeroedWords words_;
  u64 size_ = 0, ready_ = 0;
  std::future<void> prefault_;
};

// The sources. Each gives the sink every block, and returns its notes.
std::vector<ReadNote> read_text(Input& input, const BlockSink& sink);
std::vector<ReadNote> read_workbook(Input& input, const BlockSink& sink);
void read_npy(Input& input, const BlockSink& sink);

}  // namespace loshu::read

// Bytes that are gathered a few at a time. A record takes hundreds of such pieces, and most lengths
// are known where they are put, so these are inlined. A std::string's appends are not.
#pragma once

#include <cstring>
#include <string>
#include <string_view>
#include <utility>

namespace loshu::host {

class TextBuffer {
 public:
  std::string_view text() const { return {room_.data(), size_}; }
  std::size_t size() const { return size_; }
  char& operator[](std::size_t place) { return room_[place]; }
  char& back() { return room_[size_ - 1]; }
  void cut_to(std::size_t size) { size_ = size; }
  void clear() { size_ = 0; }
  std::string take() && { return room_.resize(size_), std::move(room_); }

  [[gnu::always_inline]] void put(char letter) { *extend(1) = letter; }
  [[gnu::always_inline]] void put(std::string_view part) {
    std::memcpy(extend(part.size()), part.data(), part.size());
  }
  // The caller fills the new bytes.
  [[gnu::always_inline]] char* extend(std::size_t count) {
    if (size_ + count > room_.size()) grow(count);
    return room_.data() + std::exchange(size_, size_ + count);
  }
  void put_hex(unsigned long long number) {
    char* next = extend(16);
    for (int shift = 60; shift >= 0; shift -= 4)
      *next++ = "0123456789abcdef"[(number >> shift) & 15];
  }

 private:
  [[gnu::noinline]] void grow(std::size_t count) { room_.resize(2 * (size_ + count) + 1000); }

  std::string room_;
  std::size_t size_ = 0;
};

}  // namespace loshu::host

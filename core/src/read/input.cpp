#include "read/input.hpp"

#include <loshu/orders.hpp>

#include <fmt/format.h>

#include <cstring>

namespace loshu {

void Input::refill(std::size_t count) {
  std::memmove(buffer_.data(), buffer_.data() + next_, end_ - next_);
  end_ -= next_;
  next_ = 0;
  while (end_ < count && !ended_) {
    const std::size_t got = source_({buffer_.data() + end_, capacity - end_});
    ended_ = got == 0;
    end_ += got;
  }
  std::fill_n(buffer_.data() + end_, padding, '\0');
}

Error Input::error(std::string_view cause) const {
  return Error(fmt::format("{}: {}", options_.name, cause));
}

Error error_at(const ReadOptions& options, u64 line, std::string_view cause, Remedy remedy) {
  return {fmt::format("{}:{}: {}", options.name, line, cause), remedy};
}

void CellStore::erase(u64 first, u64 count) {
  if (count == 0) return;
  std::copy(data() + first + count, data() + size_, data() + first);
  size_ -= count;
}

void CellStore::check_room(Wide count) const {
  if (count <= options_.memory / sizeof(i64)) return;
  throw MemoryRefusal(
      fmt::format("{}: its cells would need at least {}, and the memory limit is {}", options_.name,
                  format_bytes(static_cast<double>(count) * sizeof(i64)),
                  format_bytes(static_cast<double>(options_.memory))),
      Remedy::more_memory);
}

void CellStore::make_room() {
  constexpr u64 step = 1 << 19, page = 512;
  if (touching_.valid()) touching_.get();
  if (size_ == words_.size()) {
    check_room(Wide{size_} + 1);
    // Once the store is large it grows far, since moving a mapping splits its huge pages.
    const u64 wanted = std::max<u64>(size_ < step / 8 ? 1024 : 64 * step, 2 * size_);
    words_.grow(std::min(wanted, options_.memory / sizeof(i64)));
  }
  ready_ = std::min(size_ + step, words_.size());

  // The kernel takes as long to clear new pages as parsing takes to fill them, so another thread
  // touches the next few meanwhile.
  const std::span ahead(data() + ready_, std::min(step, words_.size() - ready_));
  if (ahead.empty()) return;
  touching_ = std::async([ahead] {
    for (u64 i = 0; i < ahead.size(); i += page) ahead[i] = 0;
  });
}

}  // namespace loshu

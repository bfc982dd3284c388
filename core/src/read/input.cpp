#include "read/input.hpp"

#include <loshu/orders.hpp>

#include <fmt/format.h>

#include <cstring>

namespace loshu::read {

void require_memory(const ReadOptions& options, Wide bytes) {
  if (bytes <= options.memory) return;
  throw MemoryRefusal(
      fmt::format("{}: reading it would need at least {}, and the memory limit is {}", options.name,
                  format_bytes(static_cast<double>(bytes)),
                  format_bytes(static_cast<double>(options.memory))),
      Remedy::more_memory);
}

void Input::refill(std::size_t count) {
  std::memmove(buffer_.data(), buffer_.data() + next_, end_ - next_);
  end_ -= next_;
  next_ = 0;
  if (count > buffer_.size()) {
    require_memory(options_, count);
    buffer_.resize(count);
  }
  while (end_ < count && !ended_) {
    const std::size_t got = source_(std::span(buffer_).subspan(end_));
    ended_ = got == 0;
    end_ += got;
  }
}

std::optional<std::string_view> Input::next_line() {
  constexpr std::size_t step = 1024;  // so that a search for LF does not run through a file of CRs
  std::size_t length = 0;
  for (bool found = false; !found;) {
    if (end_ - next_ < length + step) peek(length + length / 2 + step);
    const std::string_view rest = peek(0).substr(length, step);
    const std::size_t more = std::min(rest.find('\n'), rest.size());
    const std::size_t taken = std::min(rest.substr(0, more).find('\r'), more);
    length += taken;
    found = taken < step;
  }
  const std::string_view bytes = peek(length + 3), ending = bytes.substr(length);
  if (bytes.empty()) return std::nullopt;
  // Windows turns CR LF into CR CR LF when it takes a CSV writer's output for text.
  const std::size_t most = ending.starts_with("\r\r\n") ? 3 : ending.starts_with("\r\n") ? 2 : 1;
  skip(length + std::min(most, ending.size()));
  return bytes.substr(0, length);
}

Error Input::error(std::string_view cause) const {
  return Error(fmt::format("{}: {}", options_.name, cause));
}

void CellStore::erase(u64 first, u64 count) {
  if (count == 0) return;
  std::copy(data() + first + count, data() + size_, data() + first);
  size_ -= count;
}

void CellStore::reserve_more() {
  constexpr u64 step = 1 << 19, page = 512;
  if (prefault_.valid()) prefault_.get();
  if (size_ == words_.size()) {
    require_memory(options_, (Wide{size_} + 1) * sizeof(i64));
    // Once the store is large it grows far, since moving a mapping splits its huge pages.
    const u64 wanted = std::max<u64>(size_ < step / 8 ? 1024 : 64 * step, 2 * size_);
    words_.grow(std::min(wanted, options_.memory / sizeof(i64)));
  }
  ready_ = std::min(size_ + step, words_.size());

  // The kernel takes as long to clear new pages as parsing takes to fill them, so another thread
  // touches the next few meanwhile.
  const std::span ahead(data() + ready_, std::min(step, words_.size() - ready_));
  if (ahead.empty()) return;
  prefault_ = std::async([ahead] {
    for (u64 i = 0; i < ahead.size(); i += page) ahead[i] = 0;
  });
}

}  // namespace loshu::read

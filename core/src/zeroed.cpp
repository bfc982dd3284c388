#include <loshu/internal/zeroed.hpp>

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <new>
#include <tuple>

namespace loshu {

ZeroedWords::ZeroedWords(u64 count) {
  if (count > 0) adopt(std::calloc(count, sizeof(u64)), count);
}

void ZeroedWords::grow(u64 count) { adopt(std::realloc(data(), count * sizeof(u64)), count); }

void ZeroedWords::adopt(void* words, u64 count) {
  if (words == nullptr) throw std::bad_alloc();
  std::ignore = words_.release();  // realloc has dealt with it
  words_.reset(static_cast<u64*>(words));
  size_ = count;

  constexpr u64 huge_page = u64{2} << 20;
  if (count * sizeof(u64) < huge_page) return;
  // Advice on only a part of the mapping would split it, and realloc would then have to copy.
  const u64 into_page = reinterpret_cast<std::uintptr_t>(words) % static_cast<u64>(getpagesize());
  madvise(static_cast<char*>(words) - into_page, into_page + malloc_usable_size(words),
          MADV_HUGEPAGE);
}

}  // namespace loshu

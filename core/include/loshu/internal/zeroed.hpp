#pragma once

#include <loshu/tile.hpp>

#include <cstdlib>
#include <memory>

namespace loshu {

// A large array that costs memory only where it is touched, on huge pages where there are some.
class ZeroedWords {
 public:
  explicit ZeroedWords(u64 count = 0);

  // Without copying, once it is large. The added words are not zeroed.
  void grow(u64 count);

  u64* data() const { return words_.get(); }
  u64 size() const { return size_; }

 private:
  struct Free {
    void operator()(u64* words) const { std::free(words); }
  };
  void adopt(void* words, u64 count);

  std::unique_ptr<u64, Free> words_;
  u64 size_ = 0;
};

}  // namespace loshu

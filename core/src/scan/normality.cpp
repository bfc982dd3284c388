#include "scan/normality.hpp"

#include "parallel.hpp"

#include <thread>

namespace loshu {
namespace {

// The first `count` of these stripes.
Stripes lowest(Stripes stripes, u64 count) {
  Stripes others = stripes;
  for (; count > 0 && others != 0; --count) others &= others - 1;
  return stripes ^ others;
}

// A spin lock on some stripes. It waits until choose(the free stripes) returns some, and locks
// those. A thread holds no lock while it waits, so there is no deadlock.
class StripeLock {
 public:
  template <class Choose>
  StripeLock(std::atomic<Stripes>& locked, Choose choose) : locked_(locked) {
    for (Stripes others = locked;; others = locked) {
      stripes_ = choose(~others);
      if (stripes_ == 0) {
        std::this_thread::yield();  // a tile is marked sooner than a sleeping thread would wake
      } else if (locked.compare_exchange_weak(others, others | stripes_)) {
        return;
      }
    }
  }
  StripeLock(const StripeLock&) = delete;
  StripeLock& operator=(const StripeLock&) = delete;
  ~StripeLock() { locked_ &= ~stripes_; }

  Stripes stripes() const { return stripes_; }

 private:
  std::atomic<Stripes>& locked_;
  Stripes stripes_ = 0;
};

// How many values are in any of the bitmaps. The first gets the others' bits.
u64 count_values(std::span<const Bitmap> bitmaps, unsigned threads) {
  constexpr u64 words_per_task = 1 << 17;
  const u64 size = bitmaps[0].words.size();
  std::atomic<u64> seen = 0;
  all_tasks(divide_up(size, words_per_task), threads, [&](u64 index, unsigned) {
    const u64 first = index * words_per_task;
    const std::span words(bitmaps[0].words.data() + first, std::min(words_per_task, size - first));
    for (const Bitmap& other : bitmaps.subspan(1))
      std::transform(words.begin(), words.end(), other.words.data() + first, words.begin(),
                     std::bit_or());
    seen += active_kernels()->count_bits(words);
    return true;
  });
  return seen;
}

}  // namespace

ExactCheck::ExactCheck(Shape shape, unsigned threads)
    : cell_count_(shape.cell_count()), threads_(threads), bitmap_(shape) {
  // There are stripes for one more lock than there are threads, so a thread seldom waits. But each
  // lock costs a reading of the tile, so a lock must not be too small.
  constexpr u64 min_stripes_per_lock = 8;
  in_use_ = 2 * bitmap_.layout.stripe_of(cell_count_) - 1;
  stripes_per_lock_ =
      std::max(min_stripes_per_lock, divide_up(std::popcount(in_use_), threads + 1));
}

std::optional<u64> ExactCheck::scan(Tile tile, LineArrays rows, LineArrays cols,
                                    unsigned /*thread_index*/) {
  const Kernels& kernels = *active_kernels();
  // The first and last rows usually have all the tile's stripes, and that saves a reading of it.
  const Tile ends(tile.cells, (tile.rows - 1) * tile.stride, {0, 0, 2, tile.cols});
  const auto are_scattered = [&](Stripes stripes) {
    return static_cast<u64>(std::popcount(stripes)) > stripes_per_lock_;
  };

  // A lone thread needs no lock. But if its marks would miss the cache, it needs mark_within too,
  // which fetches their words ahead.
  constexpr u64 cached_bits = u64{1} << 27;
  if (threads_ == 1 &&
      (cell_count_ <= cached_bits || !are_scattered(kernels.stripes_of(ends, bitmap_.layout))))
    return kernels.scan_tile(tile, cell_count_, rows, cols, {.bitmap = &bitmap_});

  Stripes left = 0;
  for (const Tile sample : {ends, tile}) {
    left = kernels.stripes_of(sample, bitmap_.layout) & in_use_;
    if (left == 0 || are_scattered(left)) continue;
    const StripeLock lock(locked_, [&](Stripes free) { return (left & free) == left ? left : 0; });
    if (const auto digest = kernels.scan_tile(tile, cell_count_, rows, cols, {&bitmap_, left}))
      return digest;
  }
  // Values so scattered would shut out every other thread, so mark a few stripes at a time.
  while (left != 0) {
    const StripeLock lock(locked_,
                          [&](Stripes free) { return lowest(left & free, stripes_per_lock_); });
    kernels.mark_within(tile, bitmap_, lock.stripes());
    left -= lock.stripes();
  }
  return kernels.scan_tile(tile, cell_count_, rows, cols, {});
}

bool ExactCheck::saw_every_value() const {
  return count_values({&bitmap_, 1}, threads_) == cell_count_;
}

UnsharedExactCheck::UnsharedExactCheck(Shape shape, unsigned threads)
    : cell_count_(shape.cell_count()) {
  bitmaps_.reserve(threads);
  while (bitmaps_.size() < threads) bitmaps_.emplace_back(shape);
}

std::optional<u64> UnsharedExactCheck::scan(Tile tile, LineArrays rows, LineArrays cols,
                                            unsigned thread_index) {
  return active_kernels()->scan_tile(tile, cell_count_, rows, cols,
                                     {.bitmap = &bitmaps_[thread_index]});
}

bool UnsharedExactCheck::saw_every_value() const {
  return count_values(bitmaps_, static_cast<unsigned>(bitmaps_.size())) == cell_count_;
}

FingerprintCheck::FingerprintCheck(Shape shape, Fingerprint fingerprint, unsigned threads)
    : cell_count_(shape.cell_count()), fingerprint_(fingerprint), per_thread_(threads) {
  for (PerThread& thread : per_thread_) thread.products.fill(1);
}

std::optional<u64> FingerprintCheck::scan(Tile tile, LineArrays rows, LineArrays cols,
                                          unsigned thread_index) {
  const ValueSink sink{.products = &per_thread_[thread_index].products, .key = fingerprint_.key()};
  return active_kernels()->scan_tile(tile, cell_count_, rows, cols, sink);
}

bool FingerprintCheck::saw_every_value() const {
  u64 product = 1;
  for (const PerThread& thread : per_thread_)
    for (const u64 factor : thread.products) product = field_multiply(product, factor);
  return fingerprint_.is_normal(product);
}

}  // namespace loshu

#include "scan/normality.hpp"

#include "parallel.hpp"

#include <thread>

namespace loshu {
namespace {

Stripes lowest(Stripes stripes, u64 count) {
  Stripes others = stripes;
  for (; count > 0 && others != 0; --count) others &= others - 1;
  return stripes ^ others;
}

// Waits until choose(the stripes that are free) gives some, and holds those while it lives. A
// thread holds none while it waits, so threads cannot block each other for good.
class Hold {
 public:
  template <class Choose>
  Hold(std::atomic<Stripes>& held, Choose choose) : held_(held) {
    for (Stripes others = held;; others = held) {
      stripes_ = choose(~others);
      if (stripes_ == 0) {
        std::this_thread::yield();  // a tile is marked sooner than a sleeping thread would wake
      } else if (held.compare_exchange_weak(others, others | stripes_)) {
        return;
      }
    }
  }
  Hold(const Hold&) = delete;
  Hold& operator=(const Hold&) = delete;
  ~Hold() { held_ &= ~stripes_; }

  Stripes stripes() const { return stripes_; }

 private:
  std::atomic<Stripes>& held_;
  Stripes stripes_ = 0;
};

}  // namespace

ExactCheck::ExactCheck(u64 order, unsigned threads)
    : cell_count_(order * order), threads_(threads), bitmap_(order) {
  // One share is left over, so that a thread seldom waits. But each costs a reading of the tile.
  constexpr u64 least_share = 8;
  in_use_ = 2 * bitmap_.layout.stripe_of(cell_count_) - 1;
  share_ = std::max(least_share, divide_up(std::popcount(in_use_), threads + 1));
}

std::optional<u64> ExactCheck::scan(Tile tile, Lines rows, Lines cols, unsigned /*lane*/) {
  const Kernels& kernels = *active_kernels();
  // The first and last rows usually have all the tile's stripes, and that saves a reading of it.
  const Tile ends(tile.cells, (tile.rows - 1) * tile.stride, {0, 0, 2, tile.cols});
  const auto are_scattered = [&](Stripes stripes) {
    return static_cast<u64>(std::popcount(stripes)) > share_;
  };

  // A lone thread holds nothing. But if its marks would miss the cache, it needs mark_within too,
  // which fetches their words ahead.
  constexpr u64 cached_bits = u64{1} << 27;
  if (threads_ == 1 &&
      (cell_count_ <= cached_bits || !are_scattered(kernels.stripes_of(ends, bitmap_.layout))))
    return kernels.scan_tile(tile, cell_count_, rows, cols, {.bitmap = &bitmap_});

  Stripes left = 0;
  for (const Tile sample : {ends, tile}) {
    left = kernels.stripes_of(sample, bitmap_.layout) & in_use_;
    if (left == 0 || are_scattered(left)) continue;
    const Hold hold(held_, [&](Stripes free) { return (left & free) == left ? left : 0; });
    if (const auto digest = kernels.scan_tile(tile, cell_count_, rows, cols, {&bitmap_, left}))
      return digest;
  }
  // Values so scattered would shut out every other thread, so they are marked a share at a time.
  while (left != 0) {
    const Hold hold(held_, [&](Stripes free) { return lowest(left & free, share_); });
    kernels.mark_within(tile, bitmap_, hold.stripes());
    left -= hold.stripes();
  }
  return kernels.scan_tile(tile, cell_count_, rows, cols, {});
}

bool ExactCheck::saw_every_value() const {
  constexpr u64 share = 1 << 17;
  const std::span words(bitmap_.words.data(), bitmap_.words.size());
  std::atomic<u64> seen = 0;
  all_tasks(divide_up(words.size(), share), threads_, [&](u64 index, unsigned) {
    const auto rest = words.subspan(index * share);
    seen += active_kernels()->count_bits(rest.first(std::min<u64>(share, rest.size())));
    return true;
  });
  return seen == cell_count_;
}

FingerprintCheck::FingerprintCheck(u64 order, Fingerprint fingerprint, unsigned lanes)
    : cell_count_(order * order), fingerprint_(fingerprint), lanes_(lanes) {
  for (Lane& lane : lanes_) lane.products.fill(1);
}

std::optional<u64> FingerprintCheck::scan(Tile tile, Lines rows, Lines cols, unsigned lane) {
  const Seen seen{.products = &lanes_[lane].products, .key = fingerprint_.key()};
  return active_kernels()->scan_tile(tile, cell_count_, rows, cols, seen);
}

bool FingerprintCheck::saw_every_value() const {
  u64 product = 1;
  for (const Lane& lane : lanes_)
    for (const u64 factor : lane.products) product = field_multiply(product, factor);
  return fingerprint_.is_normal(product);
}

}  // namespace loshu

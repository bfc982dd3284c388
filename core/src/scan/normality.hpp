// The two ways to check that a square holds each of 1..N once: a bitmap, and a fingerprint.
#pragma once

#include "scan/bitmap.hpp"
#include "scan/fingerprint.hpp"
#include "scan/kernels.hpp"

#include <atomic>
#include <vector>

namespace loshu {

// Scan every tile of the square, and then ask saw_every_value().
class NormalityCheck {
 public:
  virtual ~NormalityCheck() = default;
  // Does what Kernels::scan_tile does, and records the values. Threads may call it at the same
  // time, each with its own thread_index.
  virtual std::optional<u64> scan(Tile tile, LineArrays rows, LineArrays cols,
                                  unsigned thread_index) = 0;
  virtual bool saw_every_value() const = 0;
};

// N cells that set N bits repeat nothing, so marking never has to test a bit.
//
// All threads share one bitmap. An atomic OR costs about five plain ones, so a thread instead
// locks the stripes that it is marking. A tile's values usually lie in two or three of the 64.
class ExactCheck final : public NormalityCheck {
 public:
  ExactCheck(Shape shape, unsigned threads);
  std::optional<u64> scan(Tile tile, LineArrays rows, LineArrays cols,
                          unsigned thread_index) override;
  bool saw_every_value() const override;

 private:
  u64 cell_count_;
  unsigned threads_;
  Bitmap bitmap_;
  Stripes in_use_;  // those that have any of 1..N
  u64 stripes_per_lock_;
  alignas(128) std::atomic<Stripes> locked_ = 0;
};

// The same with a bitmap for each thread, and so with no lock. It is for cubes and hypercubes: a
// layer's tile often has values from most stripes, which would keep threads waiting.
class UnsharedExactCheck final : public NormalityCheck {
 public:
  UnsharedExactCheck(Shape shape, unsigned threads);
  std::optional<u64> scan(Tile tile, LineArrays rows, LineArrays cols,
                          unsigned thread_index) override;
  bool saw_every_value() const override;

 private:
  u64 cell_count_;
  std::vector<Bitmap> bitmaps_;
};

// The probabilistic check, for when the bitmap would not fit. Each thread keeps its own products.
class FingerprintCheck final : public NormalityCheck {
 public:
  FingerprintCheck(Shape shape, Fingerprint fingerprint, unsigned threads);
  std::optional<u64> scan(Tile tile, LineArrays rows, LineArrays cols,
                          unsigned thread_index) override;
  bool saw_every_value() const override;

 private:
  struct alignas(128) PerThread {
    Products products;
  };
  u64 cell_count_;
  Fingerprint fingerprint_;
  std::vector<PerThread> per_thread_;
};

}  // namespace loshu

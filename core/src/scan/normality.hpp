// The two ways to check that tiles in range hold each of 1..N once.
#pragma once

#include "scan/bitmap.hpp"
#include "scan/fingerprint.hpp"
#include "scan/kernels.hpp"

#include <atomic>
#include <vector>

namespace loshu {

class NormalityCheck {
 public:
  virtual ~NormalityCheck() = default;
  // Does what Kernels::scan_tile does, and records the values. It may be called from any thread,
  // but by one at a time for each lane.
  virtual std::optional<u64> scan(Tile tile, Lines rows, Lines cols, unsigned lane) = 0;
  virtual bool saw_every_value() const = 0;
};

// N cells that set N bits repeat nothing, so marking never has to test a bit.
//
// All threads share one bitmap. An atomic OR costs about five plain ones, so a thread instead
// holds the stripes that it is marking. A tile's values usually lie in two or three of the 64.
class ExactCheck final : public NormalityCheck {
 public:
  ExactCheck(u64 order, unsigned threads);
  std::optional<u64> scan(Tile tile, Lines rows, Lines cols, unsigned lane) override;
  bool saw_every_value() const override;

 private:
  u64 cell_count_;
  unsigned threads_;
  Bitmap bitmap_;
  Stripes in_use_;
  u64 share_;  // the most stripes that a thread holds
  alignas(128) std::atomic<Stripes> held_ = 0;
};

class FingerprintCheck final : public NormalityCheck {
 public:
  FingerprintCheck(u64 order, Fingerprint fingerprint, unsigned lanes);
  std::optional<u64> scan(Tile tile, Lines rows, Lines cols, unsigned lane) override;
  bool saw_every_value() const override;

 private:
  struct alignas(128) Lane {
    Products products;
  };
  u64 cell_count_;
  Fingerprint fingerprint_;
  std::vector<Lane> lanes_;
};

}  // namespace loshu

// The two ways to check that tiles in range hold each of 1..N once.
#pragma once

#include "verify/bitmap.hpp"
#include "verify/fingerprint.hpp"
#include "verify/kernels.hpp"

#include <mutex>
#include <vector>

namespace loshu {

class NormalityCheck {
 public:
  // A thread's right to record a tile.
  struct Turn {
    Seen seen;
    std::unique_lock<std::mutex> lock{};
  };

  virtual ~NormalityCheck() = default;
  // From any thread, but one at a time for each lane.
  virtual Turn take_turn(unsigned lane) = 0;
  virtual bool saw_every_value() const = 0;
};

// N cells that set N bits repeat nothing, so marking never has to test a bit.
class ExactCheck final : public NormalityCheck {
 public:
  ExactCheck(u64 order, unsigned copies);
  Turn take_turn(unsigned lane) override;
  bool saw_every_value() const override;

 private:
  struct alignas(64) Copy {
    std::mutex in_use;
    Bitmap bitmap{0};
  };
  u64 cell_count_;
  std::vector<Copy> copies_;
};

class FingerprintCheck final : public NormalityCheck {
 public:
  FingerprintCheck(Fingerprint fingerprint, unsigned lanes);
  Turn take_turn(unsigned lane) override;
  bool saw_every_value() const override;

 private:
  struct alignas(128) Lane {
    Products products;
  };
  Fingerprint fingerprint_;
  std::vector<Lane> lanes_;
};

}  // namespace loshu

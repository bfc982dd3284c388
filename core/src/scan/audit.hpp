// A square is never held, so every pass over it reads it afresh. An audit shows that a later pass
// saw the cells that were verified: it digests what the pass reads, and compares the two digests.
// A digest needs every cell, so an audited pass goes on even after it has found a counterexample.
//
// All that is reported is tied to the first pass, so a square whose cells change fails as unstable:
//  - a property that holds, the kinship, and a file or a PNG that is written, by an audit;
//  - a property that a quick look rules out, by the cells that the first pass remembered
//    (verify/change_detector.hpp) or the sums that it took (properties/line_probes.hpp);
//  - the picture in a record, by being taken during the first pass (Sampler).
#pragma once

#include "scan/digest.hpp"

#include <atomic>

namespace loshu {

// The cells added before each end_pass() must cover the square, with a total weight of 1 at each
// place. A place that is read twice can be given weights of 2 and -1, so that both readings count.
// Tiles may run over the square's edges, and be added from any thread.
class Audit {
 public:
  Audit() = default;  // for a square that cannot change; it does nothing
  Audit(Shape shape, Orientation orientation, u64 canonical_digest)
      : keys_{shape, orientation}, canonical_digest_(canonical_digest) {}

  void add(Tile tile, i64 weight = 1) {
    if (is_active() && !tile.empty())
      sum_ += static_cast<u64>(weight) * sum_of(tile, {}, tile.cols, false);
  }
  // Adds only `count` cells of each row r, from column starts[r]. `is_transposed` says that the
  // tile comes from the transposed square.
  void add_runs(Tile tile, std::span<const u64> starts, u64 count, bool is_transposed);
  // Compares the digest of the cells added with the verified one, and starts a new pass.
  void end_pass();

  // Whether every pass so far has had the verified digest.
  bool agrees() const { return agrees_; }

 private:
  u64 sum_of(Tile tile, std::span<const u64> starts, u64 count, bool is_transposed) const;

  bool is_active() const { return keys_.shape.side() > 0; }

  DigestKeys keys_{};
  u64 canonical_digest_ = 0;
  std::atomic<u64> sum_ = 0;
  bool agrees_ = true;
};

// A square that adds each tile that is read to an audit, and ends a pass when it has had as many
// cells as there are. So each pass must read every cell once, and passes must not overlap.
class Audited final : public Square {
 public:
  Audited(const Square& square, Audit& audit)
      : Square(square.shape(), square.is_signed()), square_(square), audit_(audit) {}
  void fill(Tile tile) const override;

 private:
  const Square& square_;
  Audit& audit_;
  mutable std::atomic<u64> cells_ = 0;
};

}  // namespace loshu

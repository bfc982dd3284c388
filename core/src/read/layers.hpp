// Joins squares that are the layers of a cube or a hypercube.
#pragma once

#include "read/input.hpp"

#include <deque>

namespace loshu::read {

// Passes each block on, alone or joined with others. With ReadOptions::dimensions, every square is
// a layer. Otherwise squares are layers if together they hold 1..n³, 1..n⁴ and so on. So a square
// waits for as long as it shares no value with those after it.
class LayerJoiner {
 public:
  LayerJoiner(const ReadOptions& options, const BlockSink& sink)
      : options_(options), sink_(sink), cells_(options) {}

  void add(const ReadBlock& block);
  // Passes on the squares that still wait. There is a note if those that went alone may be layers.
  std::optional<ReadNote> finish();

 private:
  struct Waiting {
    ReadBlock block;  // its cells are in the store
    Wide sum_before;  // of the cells of all earlier ones
  };

  void add_layer(const ReadBlock& block, const Matrix* square);
  void add_if_distinct(const ReadBlock& block, const Matrix& square);
  bool mark(std::span<const i64> values);
  void hold(const ReadBlock& block, const Matrix& square);
  std::span<i64> cells_of(u64 first, u64 count) const;
  void pass_alone(const ReadBlock& block);
  void release(u64 count);
  void join(Shape shape);
  void drop(u64 count);
  void refuse_incomplete();
  Error error_at(const ReadBlock& block, const std::string& cause,
                 Remedy remedy = Remedy::none) const;

  const ReadOptions& options_;
  const BlockSink& sink_;
  u64 order_ = 0;  // of those that wait
  std::deque<Waiting> waiting_;
  CellStore cells_;
  u64 dropped_ = 0;         // squares at the start of the store that no longer wait
  Wide sum_ = 0;            // of the cells of all that have waited
  std::vector<bool> seen_;  // the values of those that wait
  u64 bad_layers_ = 0;      // among those that wait, with `dimensions`
  // These three are for the note.
  u64 blocks_ = 0;           // that were not joined
  u64 first_order_ = 0;      // of the first square among them
  u64 possible_layers_ = 0;  // squares of that order, with a value above n² in their first row
};

}  // namespace loshu::read

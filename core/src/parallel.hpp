// How the library shares work among threads.
//
// Threads are started for each pass, with no pool. oneTBB's pool ends the process when the system
// refuses it a thread. And with no pool, any thread that outlasts a job is a plugin's leak.
#pragma once

#include <loshu/square.hpp>
#include <loshu/threads.hpp>

#include <functional>

namespace loshu {

// Calls task(index, thread_index) for index 0..count-1, in about that order, until one returns
// false. Returns whether none did. thread_index is below `threads`, and all threads are joined.
bool all_tasks(u64 count, unsigned threads, const std::function<bool(u64, unsigned)>& task);

// While one of these lives, check_interrupt() on this thread calls `check`, which may throw to stop
// the work. all_tasks calls check_interrupt() between tasks. A long task may call it too: on the
// other threads, it ends the task once any thread has thrown.
class Interruptible {
 public:
  explicit Interruptible(const std::function<void()>& check);
  Interruptible(const Interruptible&) = delete;
  Interruptible& operator=(const Interruptible&) = delete;
  ~Interruptible();

 private:
  const std::function<void()>* outer_;
};
void check_interrupt();

// A block is the part of a square that a thread takes at a time. It is tall so that values which
// lie close in the bitmap, along whatever slope a method lays them, are met while still in cache.
inline constexpr u64 block_rows = 512, block_cols = 1024;

inline u64 divide_up(u64 a, u64 b) { return a / b + (a % b != 0 ? 1 : 0); }

// An area cut into pieces of at most rows x cols cells, which are numbered row by row.
struct Tiling {
  u64 count() const { return divide_up(area.rows, rows) * divide_up(area.cols, cols); }
  Rect operator[](u64 index) const {
    const u64 across = divide_up(area.cols, cols);
    const u64 r = index / across * rows, c = index % across * cols;
    return {area.row + r, area.col + c, std::min(rows, area.rows - r),
            std::min(cols, area.cols - c)};
  }

  Rect area;
  u64 rows, cols;
};

// The first pass's blocks. Each is the same area of a few neighbouring layers. Only a cube's have
// more than one, and they are small, so that the sums through those layers stay in cache.
class LayeredBlocks {
 public:
  struct Block {
    Rect area;  // within a layer
    u64 first_layer, layers;
  };

  explicit LayeredBlocks(Shape shape)
      : areas_{{0, 0, shape.layer_rows(), shape.side()}, block_rows, block_cols},
        layers_(shape.layers()),
        layers_per_block_(shape.dimensions() == 3 ? 256 : 1) {
    if (shape.dimensions() > 2) areas_ = {areas_.area, 64, 128};
  }
  u64 count() const { return areas_.count() * divide_up(layers_, layers_per_block_); }
  Block operator[](u64 index) const {
    const u64 layer = index / areas_.count() * layers_per_block_;
    return {areas_[index % areas_.count()], layer, std::min(layers_per_block_, layers_ - layer)};
  }

 private:
  Tiling areas_;
  u64 layers_, layers_per_block_;
};

// all_tasks over the blocks that cover `area`: task(block, thread_index).
template <class Task>
bool all_blocks(Rect area, unsigned threads, const Task& task) {
  const Tiling blocks{area, block_rows, block_cols};
  const auto numbered = [&](u64 index, unsigned thread_index) {
    return task(blocks[index], thread_index);
  };
  return all_tasks(blocks.count(), threads, std::cref(numbered));
}

// Reads each cell once, on several threads, and calls visit(tile) for each tile that is read.
template <class Visit>
void for_each_tile(const Square& square, unsigned threads, const Visit& visit) {
  all_blocks(square.whole(), threads, [&](Rect block, unsigned) {
    TileBuffer buffer;
    return all_pieces(block, 32, 128, [&](Rect at) {
      visit(buffer.view(square, at));
      return true;
    });
  });
}

}  // namespace loshu

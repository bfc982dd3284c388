// How the library shares work among threads.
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

inline u64 block_count(Rect area) {
  return divide_up(area.rows, block_rows) * divide_up(area.cols, block_cols);
}

// The block with this index. Blocks are numbered row by row.
inline Rect block_of(Rect area, u64 index) {
  const u64 across = divide_up(area.cols, block_cols);
  const u64 r = index / across * block_rows, c = index % across * block_cols;
  return {area.row + r, area.col + c, std::min(block_rows, area.rows - r),
          std::min(block_cols, area.cols - c)};
}

// The first pass's blocks. Each is the same area of a few neighbouring layers. Only a cube's have
// more than one, and they are small, so that the sums through those layers stay in cache.
class LayeredBlocks {
 public:
  struct Block {
    Rect area;  // within a layer
    u64 first_layer, layers;
  };

  explicit LayeredBlocks(Shape shape) : shape_(shape) {
    if (shape.dimensions() > 2) size_ = {64, 128, shape.dimensions() == 3 ? u64{256} : 1};
  }
  u64 count() const { return down() * across() * divide_up(shape_.layers(), size_.layers); }
  Block operator[](u64 index) const {
    const u64 col = index % across() * size_.cols, row = index / across() % down() * size_.rows,
              layer = index / across() / down() * size_.layers;
    return {{row, col, std::min(size_.rows, shape_.layer_rows() - row),
             std::min(size_.cols, shape_.side() - col)},
            layer,
            std::min(size_.layers, shape_.layers() - layer)};
  }

 private:
  u64 down() const { return divide_up(shape_.layer_rows(), size_.rows); }
  u64 across() const { return divide_up(shape_.side(), size_.cols); }

  Shape shape_;
  struct {
    u64 rows, cols, layers;
  } size_{block_rows, block_cols, 1};
};

// all_tasks over the blocks that cover `area`: task(block, thread_index).
template <class Task>
bool all_blocks(Rect area, unsigned threads, const Task& task) {
  const auto numbered = [&](u64 index, unsigned thread_index) {
    return task(block_of(area, index), thread_index);
  };
  return all_tasks(block_count(area), threads, std::cref(numbered));
}

}  // namespace loshu

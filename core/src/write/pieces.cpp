#include "parallel.hpp"
#include "write/writers.hpp"

#include <condition_variable>
#include <mutex>
#include <utility>

namespace loshu {
namespace {

// Pieces are made in any order and written in turn, by whichever thread finds the next one ready.
class Pipeline {
 public:
  // The one thread that writes is the limit, so few pieces need be in flight.
  static constexpr unsigned in_flight = 6;

  struct Slot {
    TileBuffer buffer;
    std::string bytes;
    bool ready = false;
  };

  explicit Pipeline(const ByteSink& sink) : sink_(sink) {}

  // False if another piece has failed.
  template <class Make>
  bool add(u64 index, const Make& make) try {
    std::unique_lock lock(mutex_);
    slot_freed_.wait(lock, [&] { return index < written_ + in_flight || failed_; });
    if (failed_) return false;
    lock.unlock();
    make(slot(index));
    lock.lock();
    slot(index).ready = true;
    // While one is being written, it is no longer ready, so no other thread enters this loop.
    while (std::exchange(slot(written_).ready, false)) {
      const std::string& bytes = slot(written_).bytes;
      lock.unlock();
      sink_(bytes);
      lock.lock();
      ++written_;
      slot_freed_.notify_all();
    }
    return true;
  } catch (...) {
    const std::lock_guard lock(mutex_);
    failed_ = true;
    slot_freed_.notify_all();
    throw;
  }

 private:
  Slot& slot(u64 index) { return slots_[index % in_flight]; }

  const ByteSink& sink_;
  std::array<Slot, in_flight> slots_;
  std::mutex mutex_;
  std::condition_variable slot_freed_;
  u64 written_ = 0;
  bool failed_ = false;
};

}  // namespace

void write_pieces(const Grid& grid, const Output& output,
                  const std::function<void(Tile, std::string&)>& encode) {
  constexpr u64 piece_cells = 1 << 15;
  const u64 cols = std::min(grid.area.cols, piece_cells);
  const Tiling pieces{grid.area, piece_cells / cols, cols};

  Pipeline pipeline(output.sink);
  const unsigned threads =
      pieces.count() == 1 ? 1
                          : std::min(threads_or_all(output.options.threads), Pipeline::in_flight);
  all_tasks(pieces.count(), threads, [&](u64 index, unsigned) {
    return pipeline.add(index, [&](Pipeline::Slot& slot) {
      slot.bytes.clear();
      encode(slot.buffer.read(grid.square, pieces[index]), slot.bytes);
    });
  });
}

}  // namespace loshu

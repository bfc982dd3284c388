// A job's time, progress and memory, from inside its worker.
#pragma once

#include "support/clock.hpp"
#include "worker/requests.hpp"

#include <atomic>

namespace loshu::host {

// How long the supervisor has kept the workers paused. They all share this memory.
std::atomic<Clock::duration>& time_suspended();

// A clock that stands still while the workers are paused.
Clock::time_point work_time();

// Passes progress on, a few times a second, from any thread.
class ThrottledProgress {
 public:
  explicit ThrottledProgress(const OnProgress& on_progress) : on_progress_(on_progress) {}
  bool is_due(Clock::time_point now) const { return now >= next_.load(std::memory_order_relaxed); }
  void report(double passes);

 private:
  static constexpr std::chrono::milliseconds interval{100};
  const OnProgress& on_progress_;
  std::atomic<Clock::time_point> next_ = work_time() + interval;
};

// Wraps a square, to time its fills and to report them as progress.
class MeteredSquare final : public Square {
 public:
  MeteredSquare(const Square& square, ThrottledProgress& progress)
      : Square(square.shape()), square_(square), progress_(progress) {}
  void fill(Tile tile) const override;

  double seconds() const;  // spent in fill, summed over threads
  double passes() const;   // the cells filled so far, divided by the square's

 private:
  // Threads keep to their own counters, or they would fight over one cache line at every tile.
  struct alignas(128) Counters {
    std::atomic<Clock::rep> ticks = 0;
    std::atomic<u64> cells = 0;
  };
  const Square& square_;
  ThrottledProgress& progress_;
  mutable std::array<Counters, 16> counters_;
};

// The peak resident memory of this process and its interpreters since the last reset. Asking /proc
// takes longer than a small job does, but memory grows only by page faults. So after a job with
// none, the last answer stands.
class PeakMemory {
 public:
  void reset() const;
  u64 read();

 private:
  u64 bytes_ = 0, page_faults_ = 0;
  bool is_stable_ = false;  // the last job had no page fault
};

}  // namespace loshu::host

// Judges many small squares in parallel. One alone is too little work to share among threads, so
// each thread gets a batch.
#pragma once

#include "squares/inspect.hpp"

#include <deque>
#include <future>

namespace loshu::host {

class InspectionPipeline {
 public:
  static constexpr u64 max_cells = u64{64} * 64;
  using Step = std::function<void(Inspection&, const Matrix&)>;

  // `judge` is called on any thread. `deliver` is then called on this one, in the order of adding.
  InspectionPipeline(unsigned threads, Step judge, Step deliver);

  void add(Inspection&& found, const Matrix& square);
  // Waits until all are delivered. If a step throws, the rest are dropped.
  void finish();

 private:
  struct Batch {
    void for_each(const Step& step);
    std::vector<Inspection> squares;
    std::vector<i64> cells;
  };

  void deliver_until(std::size_t left);

  unsigned threads_;
  Step judge_, deliver_;
  Batch filling_;
  std::deque<std::future<Batch>> started_;
};

}  // namespace loshu::host

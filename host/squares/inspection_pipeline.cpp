#include "squares/inspection_pipeline.hpp"

#include <utility>

namespace loshu::host {

// More threads than this would only wait for the one that reads.
InspectionPipeline::InspectionPipeline(unsigned threads, Step judge, Step deliver)
    : threads_(std::min(threads_or_all(threads), 8U)),
      judge_(std::move(judge)),
      deliver_(std::move(deliver)) {}

void InspectionPipeline::Batch::for_each(const Step& step) {
  const i64* next = cells.data();
  for (Inspection& found : squares) {
    const Matrix square(*found.shape, std::span(next, found.shape->cell_count()));
    next += square.cell_count();
    step(found, square);
  }
}

void InspectionPipeline::add(Inspection&& found, const Matrix& square) {
  constexpr std::size_t batch_cells = 1 << 13, batch_squares = 512;
  const std::size_t start = filling_.cells.size();
  filling_.cells.resize(start + square.cell_count());
  square.fill({reinterpret_cast<u64*>(&filling_.cells[start]), square.order(), square.whole()});
  found.shape = square.shape();
  filling_.squares.push_back(std::move(found));
  if (filling_.cells.size() < batch_cells && filling_.squares.size() < batch_squares) return;

  // If the system refuses a thread, the batch is judged when its turn comes.
  const auto policy =
      threads_ > 1 ? std::launch::async | std::launch::deferred : std::launch::deferred;
  const auto judge_all = [this, batch = std::make_shared<Batch>(std::exchange(filling_, {}))] {
    batch->for_each(judge_);
    return std::move(*batch);
  };
  started_.push_back(std::async(policy, judge_all));
  filling_.squares.reserve(batch_squares);
  deliver_until(threads_);
}

void InspectionPipeline::deliver_until(std::size_t left) {
  try {
    for (; started_.size() > left; started_.pop_front()) started_.front().get().for_each(deliver_);
  } catch (...) {
    started_.clear();
    filling_ = {};
    throw;
  }
}

void InspectionPipeline::finish() {
  deliver_until(0);
  Batch last = std::exchange(filling_, {});
  last.for_each(judge_);
  last.for_each(deliver_);
}

}  // namespace loshu::host

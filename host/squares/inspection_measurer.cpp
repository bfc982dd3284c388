#include "squares/inspection_measurer.hpp"

namespace loshu::host {

void InspectionMeasurer::add(Inspection&& found, const Square* square) {
  Inspection& kept = waiting_.emplace_back(std::move(found));
  backlog_.add(kept.shape.value_or(Shape()));
  if (square == nullptr)
    measurer_.fail(kept.measures, {Status::unsupported, "the square is " + name_of(kept.status)});
  else if (!kept.scale.is_whole())
    measurer_.fail(kept.measures, Measurer::refusal_of_fractions());
  else if (measurer_.wants_cells(square->shape()))
    squares_.push_back(SquareToMeasure::of(*square, kept.measures));
  else
    squares_.push_back({square->shape(), {}, square->is_signed(), &kept.measures});
  if (backlog_.is_full()) flush();
}

void InspectionMeasurer::flush() {
  std::deque<Inspection> batch = std::exchange(waiting_, {});
  backlog_ = {};
  measurer_.measure(std::exchange(squares_, {}));
  for (Inspection& found : batch) sink_(std::move(found));
}

}  // namespace loshu::host

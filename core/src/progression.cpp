#include <loshu/error.hpp>
#include <loshu/progression.hpp>

#include <fmt/format.h>

#include <limits>

namespace loshu {
namespace {

bool has_negative_values(Progression values, Shape shape) {
  values.check(shape);
  return values.least(shape) < 0;
}

}  // namespace

void Progression::check(Shape shape) const {
  using Signed = std::numeric_limits<i64>;
  constexpr Wide most = std::numeric_limits<u64>::max();
  if (step == 0) throw Error("a step of 0 would make every cell the same; give another");
  const Wide longest_step = most / std::max<u64>(shape.cell_count() - 1, 1);
  if (first >= Signed::min() && first <= most && step >= -longest_step && step <= longest_step &&
      least(shape) >= Signed::min() && greatest(shape) <= (least(shape) < 0 ? Signed::max() : most))
    return;
  if (!scale.is_whole())
    throw ScaleOverflow(fmt::format(
        "{} values from {} by {}, times their common denominator of {}, do not fit in 64 bits; use "
        "simpler fractions, or a smaller order",
        shape.cell_count(), scale.text(first), scale.text(step), scale.denominator));
  throw Error(fmt::format(
      "{} values from {} by {} do not fit in 64 bits, which hold 0..{} or {}..{}; start nearer 0, "
      "or take a smaller step or order",
      shape.cell_count(), first, step, most, Signed::min(), Signed::max()));
}

ProgressionView::ProgressionView(const Square& normal, Progression values)
    : Square(normal.shape(), has_negative_values(values, normal.shape())),
      normal_(normal),
      first_(static_cast<u64>(values.first)),
      step_(static_cast<u64>(values.step)) {}

void ProgressionView::fill(Tile tile) const {
  normal_.fill(tile);
  const u64 first = first_, step = step_;
  if (first == 1 && step == 1) return;
  for (u64 r = 0; r < tile.rows; ++r)
    for (u64& cell : std::span(tile.line(r), tile.cols)) cell = first + (cell - 1) * step;
}

}  // namespace loshu

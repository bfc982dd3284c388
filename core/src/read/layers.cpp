#include "read/layers.hpp"

#include <loshu/orders.hpp>

#include <fmt/format.h>

namespace loshu::read {
namespace {

// The shape that has so many layers of this order, if there is one.
std::optional<Shape> shape_with(u64 layers, u64 order) {
  Wide count = order;
  for (unsigned dimensions = 3; dimensions <= max_dimensions && count <= layers; ++dimensions) {
    if (count == layers) return Shape::cube(order, dimensions);
    count *= order;
  }
  return std::nullopt;
}

std::span<const i64> values_of(const Matrix& square) {
  const Tile whole = TileBuffer().view(square, square.whole());
  return {reinterpret_cast<const i64*>(whole.cells), square.cell_count()};
}

}  // namespace

void LayerJoiner::add(const ReadBlock& block) {
  ++blocks_;
  const auto* square = std::get_if<Matrix>(&block.content);
  if (square != nullptr && !square->shape().is_square()) square = nullptr;
  if (options_.dimensions) return add_layer(block, square);
  if (square == nullptr || square->order() != order_ || !block.scale.is_whole())
    release(waiting_.size());
  if (square == nullptr || !block.scale.is_whole()) return sink_(block);
  add_if_distinct(block, *square);
}

void LayerJoiner::add_layer(const ReadBlock& block, const Matrix* square) {
  if (square != nullptr) {
    if (square->order() != order_) refuse_incomplete();
    const u64 cells =
        checked_shape(std::vector(*options_.dimensions, square->order())).cell_count();
    require_memory(options_, Wide{cells} * sizeof(i64));
    hold(block, *square);
  } else {
    ++bad_layers_;
    if (std::holds_alternative<Error>(block.content))
      sink_(block);
    else
      sink_({error_at(block, "this layer has a blank, which only a single square may have"),
             block.line});
  }
  const Shape shape = Shape::cube(order_, *options_.dimensions);
  if (waiting_.empty() || waiting_.size() + bad_layers_ < shape.layers()) return;
  bad_layers_ == 0 ? join(shape) : refuse_incomplete();
}

void LayerJoiner::add_if_distinct(const ReadBlock& block, const Matrix& square) {
  const u64 n = square.order(), max_cells = options_.memory / (2 * sizeof(i64));
  const std::span<const i64> values = values_of(square);
  if (n < 2 || Wide{n} * n * n > max_cells) return pass_alone(block);
  const auto [least, greatest] = std::ranges::minmax(values);
  if (least < 1 || greatest > Wide{max_cells}) {
    release(waiting_.size());
    return pass_alone(block);
  }
  if (greatest >= std::ssize(seen_)) seen_.resize(static_cast<u64>(greatest) + 1);
  for (; !mark(values); release(1))
    if (waiting_.empty()) return pass_alone(block);
  hold(block, square);

  // N different numbers from 1 up are 1..N if they have its sum.
  for (u64 layers = n; layers <= waiting_.size() && shape_with(layers, n); layers *= n) {
    const Wide count = Wide{layers} * n * n;
    if (sum_ - waiting_[waiting_.size() - layers].sum_before != count * (count + 1) / 2) continue;
    release(waiting_.size() - layers);
    return join(shape_with(layers, n).value());
  }
}

// Adds them all to the values seen, or none if any would repeat.
bool LayerJoiner::mark(std::span<const i64> values) {
  for (std::size_t k = 0; k < values.size(); ++k) {
    if (!seen_[static_cast<u64>(values[k])]) {
      seen_[static_cast<u64>(values[k])] = true;
      continue;
    }
    for (const i64 marked : values.first(k)) seen_[static_cast<u64>(marked)] = false;
    return false;
  }
  return true;
}

void LayerJoiner::hold(const ReadBlock& block, const Matrix& square) {
  order_ = square.order();
  waiting_.push_back({block, sum_});
  for (const i64 value : values_of(square)) {
    cells_.push(value);
    sum_ += value;
  }
}

// The cells of `count` waiting squares, from the one at index `first`.
std::span<i64> LayerJoiner::cells_of(u64 first, u64 count) const {
  return {cells_.data() + (dropped_ + first) * order_ * order_, count * order_ * order_};
}

void LayerJoiner::pass_alone(const ReadBlock& block) {
  const auto& square = std::get<Matrix>(block.content);
  if (first_order_ == 0) first_order_ = square.order();
  // The rows of a cube have a mean above n², so the first is enough to look at.
  const bool has_larger_values =
      std::ranges::any_of(values_of(square).first(square.order()),
                          [&](i64 value) { return value > Wide{square.cell_count()}; });
  possible_layers_ += square.order() == first_order_ && has_larger_values ? 1 : 0;
  sink_(block);
}

// Passes on the first `count` waiting squares, each by itself.
void LayerJoiner::release(u64 count) {
  for (; count > 0; --count) {
    waiting_.front().block.content = Matrix(order_, std::span<const i64>(cells_of(0, 1)));
    pass_alone(waiting_.front().block);
    drop(1);
  }
}

// Passes on all that wait, as one array.
void LayerJoiner::join(Shape shape) {
  ReadBlock whole = waiting_.front().block;
  whole.wrong_sums.clear();
  for (const auto& [layer, sum_before] : waiting_) whole.scale = whole.scale.with(layer.scale);
  for (u64 k = 0; k < waiting_.size(); ++k) {
    const ReadBlock& layer = waiting_[k].block;
    if (layer.scale != whole.scale)
      for (i64& cell : cells_of(k, 1))
        cell = static_cast<i64>(Fraction{cell, layer.scale}.on(whole.scale));
    if (layer.title && k > 0) whole.title.reset();  // it named only the first layer
    for (Problem problem : layer.wrong_sums) {
      problem.message.insert(0, fmt::format("in layer {}, ", k + 1));
      whole.wrong_sums.push_back(std::move(problem));
    }
  }
  whole.content = Matrix(shape, std::span<const i64>(cells_of(0, waiting_.size())));
  whole.range.reset();
  sink_(whole);
  blocks_ -= waiting_.size();
  drop(waiting_.size());
}

void LayerJoiner::drop(u64 count) {
  if (!options_.dimensions)
    for (const i64 value : cells_of(0, count)) seen_[static_cast<u64>(value)] = false;
  waiting_.erase(waiting_.begin(), waiting_.begin() + static_cast<std::ptrdiff_t>(count));
  dropped_ += count;
  if (dropped_ >= waiting_.size()) cells_.erase(0, std::exchange(dropped_, 0) * order_ * order_);
}

void LayerJoiner::refuse_incomplete() {
  if (waiting_.empty()) return;
  const ReadBlock& first = waiting_.front().block;
  const Shape shape = Shape::cube(order_, options_.dimensions.value());
  // A bad layer has had its own error.
  if (std::exchange(bad_layers_, 0) == 0)
    sink_(
        {error_at(first,
                  fmt::format("the {} of order {} that starts here needs {} layers, and has {}",
                              noun_for(shape.kind()), order_, shape.layers(), waiting_.size()),
                  waiting_.size() == 1 && !options_.order ? Remedy::order_of_layers : Remedy::none),
         first.line, first.title});
  drop(waiting_.size());
}

Error LayerJoiner::error_at(const ReadBlock& block, const std::string& cause, Remedy remedy) const {
  return Error(fmt::format("{}{}: {}", options_.name,
                           block.line ? fmt::format(":{}", *block.line) : "", cause),
               remedy);
}

std::optional<ReadNote> LayerJoiner::finish() {
  options_.dimensions ? refuse_incomplete() : release(waiting_.size());
  const auto shape =
      possible_layers_ == blocks_ && blocks_ > 1 ? shape_with(blocks_, first_order_) : std::nullopt;
  if (!shape) return std::nullopt;
  return ReadNote{fmt::format("as a whole: read as {} squares, and not as a {} on 1..{}", blocks_,
                              noun_for(shape->kind()), shape->cell_count()),
                  Remedy::dimensions};
}

}  // namespace loshu::read

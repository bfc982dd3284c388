#include "read/grid.hpp"

namespace loshu {
namespace {

const Row* empty_row() {
  static const Row row = [] {
    Row endless;
    endless.width = ~u64{0};
    return endless;
  }();
  return &row;
}

}  // namespace

Grid::Grid(std::span<const Row> rows, const i64* store) : store_(store) {
  rows_.reserve(rows.size());
  for (const Row& row : rows) {
    if (!rows_.empty() && row.above.lines == 0 && row.above.empty_width == row.width)
      rows_.insert(rows_.end(), std::min(row.above.empty_last, row.width), empty_row());
    rows_.push_back(&row);
    left_ = rows_.size() == 1 ? row.lead : std::min(left_, row.lead);
    width_ = std::max(width_, row.end());
  }
  width_ -= left_;
}

bool Grid::is_plain(u64 r) const {
  const Row& line = row(r);
  return kept_.empty() && left_ >= line.lead + line.fields.size() && left_ + width_ <= line.end();
}

u64 Grid::cells_in_row(u64 r) const {
  if (is_plain(r)) return width_;
  u64 count = 0;
  for (u64 c = 0; c < width_; ++c) count += u64{is_cell(field(r, c))};
  return count;
}

std::vector<bool> Grid::columns_with_cells() const {
  std::vector<bool> has_cell(width_);
  for (u64 c = 0; c < width_; ++c)
    for (u64 r = 0; r < height() && !has_cell[c]; ++r) has_cell[c] = is_cell(field(r, c));
  return has_cell;
}

bool Grid::is_ragged() const {
  return std::ranges::any_of(rows_,
                             [&](const Row* row) { return row->width <= column(width_ - 1); });
}

u64 Grid::first_line() const {
  return (*std::ranges::find_if(rows_, [](const Row* row) { return row != empty_row(); }))->line;
}

u64 Grid::spacing_after(u64 c) const {
  u64 least = ~u64{0};
  for (u64 r = 0; r < height() && least > 0; ++r) {
    const Row& line = row(r);
    if (column(c) < line.lead || column(c) + 1 >= line.end()) continue;
    const u64 index = column(c) - line.lead;
    // A row whose spacing does not vary shows no gap, but may be one that ends before the gap.
    if (line.spacing.empty() && line.width < column(width_ - 1)) continue;
    least = std::min<u64>(least, index < line.spacing.size() ? line.spacing[index] : 0);
  }
  return least == ~u64{0} ? 0 : least;
}

Grid Grid::part(Rect area) const {
  Grid part = *this;
  part.rows_.erase(part.rows_.begin(), part.rows_.begin() + area.row);
  part.rows_.resize(area.rows);
  part.left_ += area.col;
  part.width_ = area.cols;
  if (!kept_.empty()) part.kept_.assign(&kept_[area.col], &kept_[area.col] + area.cols);
  return part;
}

Grid Grid::trimmed() const {
  const auto trim = [](u64 count, auto has_cell) {
    u64 first = 0;
    while (first < count && !has_cell(first)) ++first;
    while (first < count && !has_cell(count - 1)) --count;
    return std::pair{first, count - first};
  };
  const auto [top, rows] = trim(height(), [&](u64 r) { return cells_in_row(r) > 0; });
  const auto [left, cols] = trim(width_, [&](u64 c) {
    return std::ranges::any_of(rows_,
                               [&](const Row* row) { return is_cell(row->field(column(c))); });
  });
  return part({top, cols > 0 ? left : 0, rows, cols});
}

Grid Grid::compacted() const {
  Grid compact = *this;
  std::erase(compact.rows_, empty_row());
  compact.kept_.clear();
  for (u64 c = 0; c < width_; ++c) {
    const auto is_filled = [&](const Row* row) { return row->field(column(c)) < Field::empty; };
    if (std::ranges::any_of(compact.rows_, is_filled)) compact.kept_.push_back(column(c));
  }
  compact.width_ = compact.kept_.size();
  if (kept_.empty() && compact.width_ == width_) compact.kept_.clear();
  return compact;
}

Grid Grid::with_margins(const Margins& margins) const {
  Grid wider = *this;
  wider.rows_.insert(wider.rows_.begin(), margins.above, empty_row());
  wider.rows_.insert(wider.rows_.end(), margins.below, empty_row());
  wider.left_ -= margins.left;
  wider.width_ += margins.left + margins.right;
  return wider;
}

Margins Grid::side_margins() const {
  const auto is_empty = [&](u64 column) {
    return std::ranges::all_of(rows_, [&](const Row* row) {
      const bool is_frame = row->is_framed && (column == 0 || column + 1 == row->width);
      return row->field(column) == Field::empty && !is_frame;
    });
  };
  Margins margins;
  while (margins.left < left_ && is_empty(left_ - margins.left - 1)) ++margins.left;
  while (is_empty(left_ + width_ + margins.right)) ++margins.right;
  return margins;
}

}  // namespace loshu

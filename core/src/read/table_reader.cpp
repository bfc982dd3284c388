#include "read/table_reader.hpp"

#include <loshu/orders.hpp>

#include "read/titles.hpp"

#include <fmt/format.h>

#include <utility>

namespace loshu::read {
namespace {

u64 bytes_of(const TableRow& row) {
  constexpr u64 bytes_per_text = 100;
  return sizeof row + row.source.size() + row.fields.size() + row.spacing.size() +
         sizeof(Scale) * row.scales.size() + bytes_per_text * row.texts.size();
}

constexpr u64 remark_reach = 6;  // in rows, above and below a puzzle

}  // namespace

void TableReader::add(TableRow&& row) {
  const ReadOptions& options = table.options;
  // The row after a range may hold its sums.
  if (const auto& range = options.range;
      range && row.index - range->cells.row > range->cells.rows) {
    const Rect cells = range->cells;
    const bool is_near =
        cells.row <= row.index + remark_reach && row.index < cells.row + cells.rows + remark_reach;
    if (is_near && row.has_words()) text_outside_range_.push_back(row.source);
    return table.cells.erase(row.start, row.stored);
  }
  // Two plain rows show how large a square will be, so one that cannot fit is refused at once. A
  // rectangle may be smaller, but has as many cells as its greatest value.
  if (table.rows.size() == 1 && row.fields.empty() && row.spacing.empty() &&
      row.stored == table.width && exact_root(row.stored) == 0 && !options.range) {
    Wide cells = (Wide{row.stored} - 1) * (Wide{row.stored} - 1);
    if (options.allows_shapes)
      cells = std::min<Wide>(cells,
                             std::ranges::max(std::span(table.cells.data(), table.cells.size())));
    require_memory(options, cells * Wide{sizeof(i64)});
  }
  table.width = std::max(table.width, row.width);
  row_bytes_ += bytes_of(row);
  table.rows.push_back(std::move(row));

  const u64 bytes = row_bytes_ + table.cells.size() * sizeof(i64);
  require_memory(options, bytes);
  const u64 enough_rows = options.layout == Layout::flat ? 16 : 2 * table.width + 16;
  // A short file is seen whole. Small batches of a long one keep the threads that verify them busy.
  const u64 enough_bytes =
      std::min<u64>(rows_before_flush_ == 0 ? 1 << 20 : 1 << 17, options.memory / 8);
  if (bytes >= enough_bytes && table.rows.size() >= std::max(enough_rows, rows_before_flush_) &&
      !options.range)
    flush_early();
}

// Emits the blocks so far, so that a long file takes little memory. It keeps the last rows, as they
// may belong with rows that are still to come.
void TableReader::flush_early() {
  table.is_partial = true;
  std::vector<Block> found = blocks();
  table.is_partial = false;
  u64 rows = table.rows.size() - 8 - (table.options.layout == Layout::flat ? 0 : table.width);
  const auto crosses = [&](const Block& block) {
    return block.area.with(block.title_area).top < rows && rows < block.area.bottom;
  };
  for (auto block = found.begin(); (block = std::ranges::find_if(found, crosses)) != found.end();)
    rows = block->area.with(block->title_area).top;
  std::erase_if(found, [&](const Block& block) { return block.area.bottom > rows; });
  notes.add_skipped(table, found, rows);
  flush(found, rows);
  rows_before_flush_ = 2 * table.rows.size();
}

void TableReader::end_table() {
  if (table.rows.empty()) return text_outside_range_.clear();
  const auto& range = table.options.range;
  const bool is_exact = range && !crop_if_several(range->cells);
  const std::vector<Block> found = is_exact ? blocks_in_range(*range) : blocks();
  if (!is_exact) notes.add_skipped(table, found, table.rows.size());
  flush(found, table.rows.size());
  rows_before_flush_ = 0;
  text_outside_range_.clear();
}

std::vector<Block> TableReader::blocks() {
  turn_scores_into_text(table);
  std::vector<Block> found = find_blocks(table);
  // A puzzle's last rows and columns may have been blank, and so not saved.
  if (const auto order = table.options.order;
      order && !table.is_partial && std::ranges::none_of(found, &Block::is_square)) {
    const Region all(table, table.whole());
    const auto is_even = [&](const TableRow& row) {
      return row.width == table.width || row.width == 1;
    };
    if (all.cells < all.content.height() * all.content.width() &&
        std::ranges::all_of(table.rows, is_even)) {
      table.pad(all.content.top + *order, std::max(table.width, all.content.left + *order));
      found = find_blocks(table);
    }
  }
  const UniqueTexts unique(table);
  add_titles(table, unique, found);
  align_answers(table, unique, found);
  Area needed = table.whole();
  for (const Block& block : found) needed = needed.with(block.area);
  if (needed != table.whole() && !table.is_partial) table.pad(needed.bottom, needed.right);
  return found;
}

// The range's height in table rows. Rules and empty lines count in a range, but are no rows.
u64 TableReader::rows_in(Rect cells) const {
  return table.rows.size() + cells.row + cells.rows - 1 - table.rows.back().index;
}

// A range that is neither one square nor a square on each line may hold several, in any layout.
bool TableReader::crop_if_several(Rect cells) {
  const u64 height = rows_in(cells);
  if (height == cells.cols) return false;
  const Area area{0, cells.col, std::min<u64>(height, table.rows.size()), cells.col + cells.cols};
  if ((exact_root(cells.cols) > 2 || std::min(height, cells.cols) < 3) &&
      !is_rectangle(Region(table, area)))
    return false;
  if (table.rows.size() > height) table.rows.pop_back();
  table.crop(cells.col, cells.col + cells.cols);
  return true;
}

std::vector<Block> TableReader::blocks_in_range(const CellRange& range) {
  const Rect cells = range.cells;
  const u64 height = rows_in(cells);
  const Area window{0, cells.col, height, cells.col + cells.cols};
  const bool is_grid = height == cells.cols && table.options.layout != Layout::flat;
  const u64 order = is_grid ? height : exact_root(cells.cols) > 2 ? exact_root(cells.cols) : 0;
  if (order == 0 || table.options.order.value_or(order) != order)
    throw table.error_at(
        0, fmt::format("{} has {} by {} cells, which is no square{}", range.name(), height,
                       cells.cols, order == 0 ? "" : " of the order given"));
  table.pad(is_grid ? height : 0, window.right);
  std::vector<Block> lines;
  for (u64 r = 0; r < std::min<u64>(height, table.rows.size()); ++r) {
    if (table.rows[r].width < window.right)
      throw table.error_at(r, "this row does not fill " + range.name());
    lines.push_back({Block::Kind::flat, window.row(r), {{window.row(r)}}});
  }
  add_titles(table, UniqueTexts(table), lines);
  if (!is_grid) return lines;
  const Area room{0, window.left, table.rows.size(), window.right + 1};
  return {{Block::Kind::grid, window, {frame_at(Region(table, room), window)}}};
}

// Emits these blocks, and then drops the first `rows` rows.
void TableReader::flush(std::span<const Block> found, u64 rows) {
  for (std::size_t k = 0; k < found.size(); ++k) {
    if (found[k].kind != Block::Kind::aside)
      emit(found, k);
    else if (blocks_emitted == 0 && !nearest_miss_)
      nearest_miss_ = refusal_of(table, found[k]);
  }
  for (u64 r = 0; r < rows && blocks_emitted == 0 && !nearest_miss_; ++r)
    if (std::ranges::count_if(table.rows[r].source, is_digit) > 3)
      nearest_miss_ = table.error_at(r, "this line is text");

  const u64 cells = rows < table.rows.size() ? table.rows[rows].start : table.cells.size();
  table.cells.erase(0, cells);
  table.rows.erase(table.rows.begin(), table.rows.begin() + static_cast<std::ptrdiff_t>(rows));
  table.width = row_bytes_ = 0;
  for (TableRow& row : table.rows) {
    row.start -= cells;
    table.width = std::max(table.width, row.width);
    row_bytes_ += bytes_of(row);
  }
}

std::vector<std::string> TableReader::remarks_near(Area window) const {
  std::vector<std::string> lines = text_outside_range_;
  for (u64 r = window.top - std::min(window.top, remark_reach);
       r < std::min<u64>(window.bottom + remark_reach, table.rows.size()); ++r)
    if (table.rows[r].has_words()) lines.push_back(table.rows[r].source);
  return lines;
}

void TableReader::emit(std::span<const Block> all, std::size_t index) {
  const Block& block = all[index];
  ++blocks_emitted;
  if (auto refusal = refusal_of(table, block))
    return sink_({*refusal, table.rows[block.area.top].line, block.title});
  const Frame& frame = block.frames[0];
  const Area window = frame.window;
  const u64 count = window.height() * window.width();
  const Shape shape =
      block.kind == Block::Kind::rectangle
          ? Shape::rectangle(window.height(), window.width())
          : exact_root(block.kind == Block::Kind::spread ? Region(table, window).cells : count);
  const u64 order = shape.side();
  if (const auto& wanted = table.options.rectangle; wanted && wanted != shape)
    return sink_(
        {table.error_at(window.top,
                        fmt::format("the square that starts here is of order {}, and not {}", order,
                                    to_string(*wanted))),
         table.rows[window.top].line, block.title});
  ReadBlock result{IncompleteSquare{},    table.rows[window.top].line, block.title, {}, {},
                   table.range_of(window)};
  // The cells are multiplied by their common denominator, so later stages see only integers. They
  // need the scale just to print numbers, and to rule out properties of whole numbers.
  result.scale = table.scale_of(window);
  check_sums(table, frame, result);
  if (block.kind == Block::Kind::grid && !frame.is_whole && frame.sums == 0)
    result.remarks = remarks_near(window);
  notes.add_square(table, all, index, shape);

  // A large square with its rows to itself is compacted in place, and so never held twice.
  const auto is_beside = [&](const Block& other) { return other.area.shares_rows(window); };
  if (block.kind == Block::Kind::grid && frame.is_whole && order > 100 && result.scale.is_whole() &&
      std::ranges::count_if(all, is_beside) == 1) {
    const auto row = [&](u64 k) {
      return table.cells.data() + table.rows[window.top + k].start + window.left;
    };
    for (u64 k = 1; k < order; ++k)
      if (row(k) != row(0) + k * order) std::copy_n(row(k), order, row(0) + k * order);
    result.content = Matrix(order, std::span<const i64>(row(0), count));
    return sink_(result);
  }
  require_memory(table.options, (Wide{table.cells.size()} + count) * sizeof(i64));
  copy_.clear();
  std::vector<bool> is_blank;
  for (u64 r = window.top; r < window.bottom; ++r) {
    for (u64 c = window.left; c < window.right; ++c) {
      if (!table.is_number(r, c)) {
        if (block.kind == Block::Kind::spread) continue;
        is_blank.resize(count);
        is_blank[copy_.size()] = true;
      }
      copy_.push_back(table.scaled(r, c, result.scale));
    }
  }
  if (is_blank.empty())
    result.content = Matrix(shape, std::span<const i64>(copy_));
  else
    result.content = IncompleteSquare{order, copy_, std::move(is_blank)};
  sink_(result);
}

std::vector<ReadNote> TableReader::finish() {
  const ReadOptions& options = table.options;
  if (blocks_emitted > 0) return notes.all();
  if (nearest_miss_) {
    Error error(fmt::format("no square found; {}", nearest_miss_->what()), nearest_miss_->remedy);
    error.line = nearest_miss_->line;
    throw Error(error);
  }
  throw Error(fmt::format("{}: no square found: it has no rows of numbers{}", options.name,
                          options.range ? " in " + options.range->name() : ""));
}

}  // namespace loshu::read

#include "read/notes.hpp"

#include <loshu/orders.hpp>

#include <fmt/format.h>

namespace loshu::read {
namespace {

std::string place_of(const Table& table, u64 r) {
  const u64 line = table.rows[r].line;
  return table.sheet.empty() ? fmt::format("line {}", line)
                             : fmt::format("sheet {}, row {}", table.sheet, line);
}

// The part of row r that the squares on either side of blocks[index], and their titles, leave free.
// Blocks are in reading order, so those squares are next to it in the list.
Area between_neighbours(const Table& table, std::span<const Block> blocks, std::size_t index,
                        u64 r) {
  const Area own = blocks[index].area;
  Area span{r, 0, r + 1, table.rows[r].width};
  for (const std::size_t k : {index - 1, index + 1}) {
    if (k >= blocks.size() || !blocks[k].is_square()) continue;
    for (const Area taken : {blocks[k].area, blocks[k].title_area}) {
      if (!taken.has_row(r) || taken.width() == 0) continue;
      if (k < index && taken.right <= own.left) span.left = std::max(span.left, taken.right);
      if (k > index && taken.left >= own.right) span.right = std::min(span.right, taken.left);
    }
  }
  return span;
}

// Such as "; checked its sums; set aside a heading, row labels".
std::string surroundings_of(const Table& table, std::span<const Block> blocks, std::size_t index) {
  const Block& block = blocks[index];
  const Frame& frame = block.frames[0];
  const Area window = frame.window, outer = frame.with_margins();
  bool has_remarks = false, has_spacing = block.kind == Block::Kind::spread;
  for (u64 r = window.top; r < window.bottom; ++r) {
    const TableRow& row = table.rows[r];
    const bool is_named = block.title_area.has_row(r) || frame.left != Frame::Heading::none;
    const Area span = between_neighbours(table, blocks, index, r);
    const auto is_stray_cell = [&](u64 c) { return span.has_column(c) && is_cell(row.field(c)); };
    const u64 left = is_named ? std::max(window.right, block.title_area.right) : span.left;
    has_remarks |= (!is_named && span.left == 0 && !row.label.empty()) ||
                   row.has_text(left, span.right) || is_stray_cell(outer.left - 1) ||
                   is_stray_cell(outer.right);
    has_spacing |= r > window.top && row.gap_above != Gap::none;
  }
  std::string aside;
  const auto add = [&](bool is_there, std::string_view what) {
    if (is_there) aside.append(aside.empty() ? "; set aside " : ", ").append(what);
  };
  add(frame.above != Frame::Heading::none, "a heading");
  add(frame.left != Frame::Heading::none, "row labels");
  add(frame.sums_row && frame.sums_column && table.is_number(*frame.sums_row, *frame.sums_column),
      "the corner of the sums");
  add(has_remarks, "text beside it");
  add(has_spacing, "empty lines inside it");
  add(is_empty(table.field(outer.top - 1, outer.left)) ||
          is_empty(table.field(outer.bottom, outer.left)) ||
          is_empty(table.field(outer.top, outer.left - 1)) ||
          is_empty(table.field(outer.top, outer.right)),
      "empty margins");
  return (frame.sums_row || frame.sums_column ? "; checked its sums" : "") + aside;
}

}  // namespace

void Notes::add_square(const Table& table, std::span<const Block> blocks, std::size_t index,
                       Shape shape) {
  const Block& block = blocks[index];
  const Area window = block.frames[0].window;
  std::string rest = surroundings_of(table, blocks, index);
  Remedy remedy = Remedy::none;
  if (table.options.layout == Layout::automatic && !table.options.order && !table.options.range) {
    if (block.kind == Block::Kind::flat) rest.insert(0, ", from one line");
    if (block.kind == Block::Kind::grid && exact_root(shape.side()) > 2 &&
        table.has_many_repeats(window)) {
      rest.insert(0, ", as one grid");
      remedy = Remedy::flat_layout;
    }
  }
  // A cube that has lost its gaps is a magic rectangle, even if its pillars are wrong.
  const u64 rows = shape.layer_rows(), cols = shape.side();
  if (shape.is_rectangle() && (rows == cols * cols || cols == rows * rows) &&
      !table.options.rectangle) {
    rest.insert(0, ", as one rectangle and not as a cube");
    remedy = rows > cols ? Remedy::dimensions : Remedy::flat_layout;
  }
  const Area cells = block.kind == Block::Kind::grid && !block.frames[0].is_whole
                         ? Region(table, window).content
                         : window;
  if (cells != window && cells.height() > 0) rest += "; took its empty edges for blanks";
  if (rest.empty()) return;
  add(rest, [&]() -> ReadNote {
    return {fmt::format("{}: read {}, {}{}", place_of(table, window.top),
                        table.range_of(window).name(), title_of(shape), rest),
            remedy};
  });
}

void Notes::add_skipped(const Table& table, std::span<const Block> blocks, u64 rows) {
  constexpr u64 max_quoted = 10;
  std::vector<bool> is_used(table.rows.size());
  for (const Block& block : blocks)
    for (const Area& area :
         {block.kind == Block::Kind::aside ? Area{} : block.area, block.title_area})
      std::fill_n(is_used.begin() + static_cast<std::ptrdiff_t>(area.top), area.height(), true);
  for (const Block& block : blocks) {
    if (block.kind != Block::Kind::aside || !is_used[block.area.top]) continue;
    add("numbers", [&]() -> ReadNote {
      return {fmt::format("{}: skipped the numbers in {}", place_of(table, block.area.top),
                          table.range_of(block.area).name())};
    });
  }
  for (u64 r = 0; r < rows; ++r) {
    if (is_used[r] || trimmed(table.rows[r].source, " \t,;|&\"[]{}()").empty()) continue;
    add(fmt::format("text {}", std::min(++skipped_rows_, max_quoted)), [&]() -> ReadNote {
      return {fmt::format("{}: skipped \"{}\"", place_of(table, r), table.rows[r].source)};
    });
  }
}

std::vector<ReadNote> Notes::all() const {
  std::vector<ReadNote> notes;
  for (const auto& [topic, first, count] : entries_)
    notes.push_back(
        {first.text + (count > 1 ? fmt::format(" (and {} more like it)", count - 1) : ""),
         first.remedy});
  return notes;
}

}  // namespace loshu::read

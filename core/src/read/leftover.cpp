// What no frame fits and no cut divides: a square in another form, an aside, or unreadable.
#include "read/blocks.hpp"

namespace loshu::read {
namespace {

// Whether the label has three words or more and ends in a lower-case one. Names do not, and nor do
// labels with a colon.
bool is_sentence(std::string_view label) {
  label = trimmed(label, " 0123456789");
  const auto is_lower_case = [](char c) { return c >= 'a' && c <= 'z'; };
  return std::ranges::count(label, ' ') >= 2 &&
         std::ranges::all_of(label.substr(label.rfind(' ') + 1), is_lower_case);
}

// Whether a line that adjoins no square is a heading, or sums that are too large to be cells. A
// line of 9, 16, ... numbers could be a square, so it must also count from 0 or repeat one number.
bool is_stray_margin(const Table& table, Area line) {
  const bool may_be_flat = exact_root(line.width()) > 2 || table.options.layout == Layout::flat;
  const Magnitude first = table.value(line.top, line.left);
  if (line.width() < 3) return false;
  if (table.counts_up(line)) return line.bottom < table.rows.size() && (!may_be_flat || first == 0);
  u64 large = 0;
  for (u64 c = line.left; c < line.right; ++c) {
    const Magnitude value = table.value(line.top, c);
    if (!table.is_number(line.top, c) || (may_be_flat && value != first)) return false;
    large += value > line.width() * line.width() ? 1 : 0;
  }
  return 2 * large > line.width();
}

// Whether its numbers belong to text, or are an order, a count or a stray margin.
bool is_aside(const Region& region) {
  const Table& table = region.table;
  const Area content = region.content;
  u64 unlabelled = 0, labelled_rows = 0;
  for (u64 r = content.top; r < content.bottom; ++r) {
    const auto& row = region.row(r);
    if (content.height() <= (row.label.empty() ? 1 : 3) &&
        is_stray_margin(table, {r, row.first, r + 1, row.end}))
      continue;
    if (row.label.empty()) unlabelled += row.cells;
    if (row.label.empty() || row.is_total || row.cells < 3 || is_sentence(row.label)) continue;
    // "Date: 2024 1 2" is text, but a name and a row of cells is an answer.
    if (++labelled_rows > 1 || row.cells > 4 || table.rows[r].spacing.empty()) return false;
  }
  return unlabelled < 3 || (table.rows[content.top].is_bracketed && content.width() < 3);
}

// Whether it is n rows of n numbers, with empty rows or columns between them.
bool is_spread_out(const Region& region) {
  const Table& table = region.table;
  const Area content = region.content;
  const u64 n = exact_root(region.cells);
  if (n < 3 || table.options.order.value_or(n) != n || !region.is_paragraph() ||
      region.row(content.top).cells != n)
    return false;
  for (u64 r = content.top; r < content.bottom; ++r) {
    for (u64 c = content.left; c < content.right; ++c) {
      const bool is_due = region.row(r).cells > 0 && table.is_number(content.top, c);
      if (is_due ? !table.is_number(r, c) : !is_empty(table.field(r, c))) return false;
    }
  }
  return content.height() + content.width() > 2 * n;
}

// With no cell, a paragraph is a blank square if it is n rows of n empty fields, or has such boxes.
std::optional<Block> blank_square(const Region& region) {
  Area window = region.boxes;
  for (u64 r = region.room.top; r < region.room.bottom && region.table.sheet.empty(); ++r)
    if (region.row(r).label.empty())
      window = window.with({r, 0, r + 1, region.table.rows[r].width});
  if (!region.is_paragraph() || window.height() < 3 || window.height() != window.width())
    return std::nullopt;
  return Block{Block::Kind::grid, window, {{window}}};
}

}  // namespace

std::optional<Block> leftover(const Region& region) {
  using enum Block::Kind;
  const Table& table = region.table;
  if (region.cells == 0) return blank_square(region);
  if (Area line = flat_area(region);
      region.content.height() == 1 && is_flat(table, line.top, line)) {
    const TableRow& row = table.rows[line.top];
    line.right = std::min(line.right, row.width);
    const std::string name = row.text_before(line.left);
    // Dashes with no name, where names go, underline a heading.
    const bool is_underline = line.left > 0 && name.empty() &&
                              !table.has_field(line, Field::number) &&
                              !table.has_field(line, Field::bad);
    if (names_sums(name) || is_sentence(row.label) || is_stray_margin(table, line) || is_underline)
      return Block{aside, line};
    if (2 * region.cells > line.width() || !name.empty()) return Block{flat, line, {{line}}};
  }
  if (is_spread_out(region)) return Block{spread, region.content, {{region.content, true}}};
  return Block{is_aside(region) ? aside : unreadable, region.content};
}

bool is_list_of_clues(const Region& region) {
  const Table& table = region.table;
  const Area content = region.content;
  return content.width() == 3 && region.cells == 3 * content.height() - 1 &&
         table.rows[content.top].width == 2 && table.value(content.top, 0) > 3 &&
         table.value(content.top, 1) == content.height() - 1;
}

}  // namespace loshu::read

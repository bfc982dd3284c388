#include "read/table.hpp"

#include <fmt/format.h>

#include <array>

namespace loshu::read {
namespace {

// Whether the cell numbers a name or a question after it. Before one letter or a fraction, or with
// other cells near it in its column, it is in a damaged row of a square instead.
bool is_numbering(const Table& table, u64 r, u64 c) {
  const std::string next = table.rows[r].text_in(c + 1, c + 2);
  if (next.size() < 2 || is_digit(next[0])) return false;
  return std::ranges::none_of(std::array{r - 2, r - 1, r + 1, r + 2},
                              [&](u64 other) { return is_cell(table.field(other, c)); });
}

}  // namespace

std::span<const TableRow::Text> TableRow::texts_in(u64 left, u64 right) const {
  const auto from = [&](u64 c) { return std::ranges::lower_bound(texts, c, {}, &Text::column); };
  return {from(left), from(std::max(left, right))};
}

bool TableRow::has_text(u64 left, u64 right) const {
  return std::ranges::any_of(texts_in(left, right),
                             [&](const Text& text) { return fields[text.column] == Field::text; });
}

std::string TableRow::text_in(u64 left, u64 right) const {
  std::string all = left == 0 ? label : "";
  for (const Text& text : texts_in(left, right))
    if (fields[text.column] == Field::text) all += (all.empty() ? "" : " ") + text.text;
  return all;
}

Area Area::with(Area other) const {
  if (height() == 0 || other.height() == 0) return height() == 0 ? other : *this;
  return {std::min(top, other.top), std::min(left, other.left), std::max(bottom, other.bottom),
          std::max(right, other.right)};
}

Scale Table::scale_of(Area area) const {
  Scale common;
  for (u64 r = area.top; r < std::min<u64>(area.bottom, rows.size()); ++r)
    for (u64 c = area.left; c < std::min<u64>(area.right, rows[r].scales.size()); ++c)
      common = common.with(scale(r, c));
  return common.is_whole() ? Scale() : common;
}

bool Table::has_fractions(Area area) const {
  for (u64 r = area.top; r < std::min<u64>(area.bottom, rows.size()); ++r)
    for (u64 c = area.left; c < std::min<u64>(area.right, rows[r].scales.size()); ++c)
      if (!scale(r, c).is_whole()) return true;
  return false;
}

bool Table::may_end_mixed_number(u64 r, u64 c) const {
  return scale(r, c).notation.is_slashed() && c < rows[r].spacing.size() &&
         rows[r].spacing[c] == 1 && value(r, c) > 0 && value(r, c) < 1 && is_number(r, c - 1) &&
         scale(r, c - 1) == Scale();
}

bool Table::counts_up(Area area) const {
  const Magnitude first = value(area.top, area.left);
  Magnitude next = first == 0 ? 0 : 1;
  for (u64 r = area.top; r < area.bottom; ++r)
    for (u64 c = area.left; c < area.right; ++c)
      if (!is_number(r, c) || value(r, c) != next++) return false;
  return next - first > 1;
}

std::vector<Magnitude> Table::numbers_in(Area area, u64 enough) const {
  std::vector<Magnitude> numbers;
  // Two rows at least, so that long lines can be compared with each other.
  for (u64 r = area.top;
       r < std::min<u64>(area.bottom, rows.size()) && (numbers.size() < enough || r < area.top + 2);
       ++r)
    for (u64 c = area.left; c < std::min(area.right, rows[r].stored); ++c)
      if (is_number(r, c)) numbers.push_back(value(r, c));
  std::ranges::sort(numbers);
  return numbers;
}

double Table::repeats_in(Area area) const {
  std::vector<Magnitude> numbers = numbers_in(area);
  const auto repeats =
      static_cast<double>(numbers.end() - std::unique(numbers.begin(), numbers.end()));
  return numbers.empty() ? 0 : repeats / static_cast<double>(numbers.size());
}

void Table::pad(u64 height, u64 columns) {
  require_memory(options, Wide{height} * columns * sizeof(i64));
  while (rows.size() < height) {
    TableRow& row = rows.emplace_back();
    row.line = rows.end()[-2].line + 1;
    row.index = rows.end()[-2].index + 1;
    row.start = cells.size();
  }
  for (TableRow& row : rows)
    if (row.spacing.empty()) row.width = std::max(row.width, columns);
  width = std::max(width, columns);
}

void Table::crop(u64 left, u64 right) {
  for (TableRow& row : rows) {
    row.fields.resize(row.stored, Field::number);
    std::erase_if(row.texts, [&](const TableRow::Text& text) {
      return text.column >= right || (text.column < left && row.fields[text.column] != Field::text);
    });
    row.width = std::min(row.width, right);
    // Fields left of the range are all stored, so that none of them can pass for a blank.
    row.stored = std::min(std::max(row.stored, left), row.width);
    row.fields.resize(row.stored, Field::empty);
    for (u64 c = 0; c < std::min(left, row.stored); ++c)
      if (row.fields[c] != Field::text) row.fields[c] = Field::absent;
  }
  width = std::min(width, right);
}

CellRange Table::range_of(Area area) const {
  const u64 last = std::min<u64>(area.bottom, rows.size()) - 1;  // a reading may run past the end
  const u64 top = rows[area.top].index, bottom = rows[last].index + (area.bottom - last);
  return {{top, area.left, bottom - top, area.width()}, sheet};
}

Error Table::error_at(u64 r, std::string_view cause, Remedy remedy) const {
  const std::string name = options.name + (sheet.empty() ? "" : "[" + sheet + "]");
  Error error(fmt::format("{}:{}: \"{}\": {}", name, rows[r].line, rows[r].source, cause), remedy);
  error.line = rows[r].line;
  return error;
}

bool names_sums(std::string_view label) {
  label = trimmed(label, " :=\"'*");
  return !label.empty() &&
         is_one_of(label.substr(label.find_last_of(" _\"") + 1),
                   {"sum", "sums", "summe", "suma", "somme", "somma", "total", "totals"});
}

Region::Region(const Table& of_table, Area area)
    : table(of_table), room(area), rows(area.height()) {
  for (u64 r = room.top; r < room.bottom; ++r) {
    const TableRow& whole = table.rows[r];
    RowSummary& row = rows[r - room.top];
    const u64 end = std::max(room.left, std::min(room.right, whole.stored));
    if (whole.fields.empty()) row = {end - room.left, room.left, end, ""};
    for (u64 c = room.left; c < end && !whole.fields.empty(); ++c) {
      if (whole.fields[c] == Field::boxed) boxes = boxes.with({r, c, r + 1, c + 1});
      if (!is_cell(whole.fields[c])) continue;
      if (row.cells++ == 0) row.first = c;
      row.end = c + 1;
    }
    if (row.cells == 1 && row.first == room.left && is_numbering(table, r, row.first))
      row.cells = row.first = row.end = 0;
    if (whole.has_words())
      row.label = whole.text_in(room.left, row.cells > 0 ? row.first : room.right);
    if (!row.label.empty()) {
      const std::vector<Magnitude> numbers = table.numbers_in(room.row(r));
      row.is_total = names_sums(row.label) ||
                     (numbers.size() > 2 && numbers[0] > 1 && numbers[0] == numbers.back());
    }
    // "diagonal sum: 15" is text, and so may be a year or the like by itself at the top.
    const bool is_title = r == room.top && room.height() > 3 && row.end == room.left + 1 &&
                          table.value(r, room.left) > room.width() * room.width();
    if (is_title || (row.is_total && row.cells < 3)) row.cells = row.first = row.end = 0;
    if (row.cells > 0) content = content.with({r, row.first, r + 1, row.end});
    cells += row.cells;
  }
}

bool Region::is_paragraph() const {
  const auto is_edge = [&](u64 r) {
    return r == 0 || r == table.rows.size() || table.rows[r].gap_above != Gap::none;
  };
  return room.width() == table.width && is_edge(room.top) && is_edge(room.bottom);
}

}  // namespace loshu::read

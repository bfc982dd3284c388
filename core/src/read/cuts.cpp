// The ways to cut a region that holds several squares. Text, an empty row or column, a rule,
// brackets or a wide gap may separate them. With nothing between them, squares are told apart by
// sharing most of their values. Each cut returns fewer than two pieces if it does not apply.
#include "read/blocks.hpp"

#include <array>

namespace loshu::read {
namespace {

using Areas = std::vector<Area>;

template <class StartsPiece>
Areas cut_before_rows(const Region& region, StartsPiece starts_piece) {
  Areas pieces{region.room};
  for (u64 r = region.room.top + 1; r < region.room.bottom; ++r) {
    if (!starts_piece(r)) continue;
    pieces.back().bottom = r;
    pieces.push_back({r, region.room.left, region.room.bottom, region.room.right});
  }
  return pieces;
}

template <Gap gap>
Areas at_gaps(const Region& region) {
  return cut_before_rows(region, [&](u64 r) { return region.table.rows[r].gap_above == gap; });
}

Areas at_rules(const Region& region) {
  return cut_before_rows(region, [&](u64 r) { return region.table.rows[r].is_under_rule; });
}

// Names in a row head squares side by side. The column before each name parts them, if it is empty.
Areas under_names(const Region& region) {
  const Area room = region.room;
  Areas pieces{room};
  std::optional<u64> last;
  for (const TableRow::Text& name :
       region.table.rows[room.top].texts_in(room.left, region.rows[0].cells > 0 ? 0 : room.right)) {
    if (last && name.column < *last + 4) return {};
    if (last && Region(region.table, room.column(name.column - 1)).cells > 0) return {};
    if (last) {
      pieces.back().right = name.column - 1;
      pieces.push_back({room.top, name.column, room.bottom, room.right});
    }
    last = name.column;
  }
  return pieces;
}

// Text that starts a row, below one that has none, is a title or a name.
Areas before_names(const Region& region) {
  return cut_before_rows(region, [&](u64 r) {
    const auto &row = region.row(r), &above = region.row(r - 1);
    const bool is_under_heading = above.cells > 2 &&
                                  region.table.counts_up({r - 1, above.first, r, above.end}) &&
                                  row.cells > 0;
    return !row.label.empty() && !row.is_total && above.label.empty() && !is_under_heading;
  });
}

// Text, or a number or two such as an order, is set apart. So is each row of sums but the first.
Areas around_short_rows(const Region& region) {
  const auto is_short = [&](u64 r) {
    const auto& row = region.row(r);
    return (row.is_total && r > region.room.top && region.row(r - 1).is_total) ||
           (row.cells < 3 && (!row.label.empty() || region.table.rows[r].width < 3));
  };
  return cut_before_rows(region, [&](u64 r) { return is_short(r) || is_short(r - 1); });
}

Areas where_rows_differ(const Region& region) {
  const auto shape = [&](u64 r) {
    const TableRow& row = region.table.rows[r];
    return std::pair{std::min(row.width, region.room.right), row.label.empty()};
  };
  return cut_before_rows(region, [&](u64 r) { return shape(r) != shape(r - 1); });
}

// One empty row parts two pieces. Any more may be blank rows of either.
Areas at_empty_rows(const Region& region) {
  Areas pieces{region.room};
  for (u64 r = region.content.top, last = r; r < region.content.bottom; ++r) {
    if (region.row(r).cells == 0) continue;
    if (r > last + 1) {
      pieces.back().bottom = r - 1;
      pieces.push_back({last + 2, region.room.left, region.room.bottom, region.room.right});
    }
    last = r;
  }
  return pieces;
}

// Cuts at empty columns as at_empty_rows does at rows, and at wide gaps too. Padding also makes
// gaps, so one is wide if it is nearer the widest than the narrowest, or if it falls where squares
// of this height would meet.
Areas between_columns(const Region& region) {
  const Area room = region.room, content = region.content;
  if (content.width() < 2) return {room};
  std::vector<bool> has_cells(content.width());
  std::vector<unsigned> gaps(content.width(), bracket_spacing);  // the least before each column
  u64 fields = 0;
  for (u64 r = content.top; r < content.bottom; ++r) {
    const TableRow& row = region.table.rows[r];
    fields += row.width;
    for (u64 c = region.row(r).first; c < region.row(r).end; ++c) {
      if (is_cell(row.field(c))) has_cells[c - content.left] = true;
      unsigned& gap = gaps[c - content.left];
      if (c > region.row(r).first)
        gap = row.spacing.empty() ? 0 : std::min<unsigned>(gap, row.spacing[c]);
    }
  }
  // Rows of very different lengths are no grid, and would take too long to treat as one.
  if (content.height() * content.width() > 8 * fields + 4096) return {room};
  const auto [narrowest, widest] = std::ranges::minmax(std::span(gaps).subspan(1));
  const u64 n = content.height();
  bool is_periodic = gaps.size() > n && gaps.size() % n == 0;
  for (u64 k = n; k < gaps.size(); k += n) is_periodic &= gaps[k] > narrowest;

  Areas pieces{room};
  for (u64 k = 1, last = 0; k < gaps.size(); ++k) {
    if (!has_cells[k]) continue;
    const bool is_next = k == last + 1;
    if (!is_next || (is_periodic ? k % n == 0 : 2 * gaps[k] > narrowest + widest)) {
      pieces.back().right = content.left + (is_next ? k : k - 1);
      pieces.push_back(
          {room.top, content.left + (is_next ? k : last + 2), room.bottom, room.right});
    }
    last = k;
  }
  return pieces;
}

// A square on each line. The rows of one grid hold different values, whereas such squares repeat
// the same ones. But a table as tall as it is wide, such as nine lines of nine, is one grid unless
// every line has a name.
Areas into_lines(const Region& region) {
  const Table& table = region.table;
  const Area area = flat_area(region);
  Areas pieces;
  Area squares_area;
  u64 lines = 0, squares = 0, names = 0;
  for (u64 r = area.top; r < area.bottom; ++r) {
    pieces.push_back(area.row(r));
    if (region.row(r).cells == 0) continue;
    ++lines;
    names += region.row(r).label.empty() ? 0 : 1;
    const bool is_full =
        region.row(r).cells >= std::min(area.width(), table.rows[r].width - area.left);
    if (!is_flat(table, r, area) || (!is_full && region.row(r).label.empty())) continue;
    ++squares;
    squares_area = squares_area.with(area.row(r));
  }
  if (table.options.layout == Layout::flat) return pieces;
  if (2 * squares < lines || (names < lines && area.height() == area.width())) return {};
  // They may also be squares side by side, in which values repeat less than along the lines.
  const auto repeats = [&](const Areas& areas) {
    return table.repeats_in(areas[0]) + table.repeats_in(areas[1]);
  };
  const Areas columns =
      lines > 2 && lines <= area.width() ? between_columns(Region(table, squares_area)) : Areas{};
  if (columns.size() > 1 &&
      repeats(columns) <=
          repeats({squares_area.row(squares_area.top), squares_area.row(squares_area.bottom - 1)}))
    return {};
  return table.has_many_repeats(area) || (names == lines && lines < 3) ? pieces : Areas{};
}

// Squares with nothing between them, which share most of their values.
Areas into_stack(const Region& region) {
  const Table& table = region.table;
  const Area content = region.content;
  const u64 n = content.width();
  const bool is_requested = table.options.layout == Layout::grid || table.options.order == n ||
                            table.options.dimensions > 2U;
  const bool may_go_on = table.is_partial && content.bottom == table.rows.size();
  if (n < (is_requested ? 2 : 3) || content.height() < 2 * n ||
      (content.height() % n != 0 && !may_go_on))
    return {};
  Areas pieces;
  for (u64 top = content.top; top < content.bottom; top += n)
    pieces.push_back({top, region.room.left, std::min(top + n, content.bottom), region.room.right});

  const auto values_of = [&](std::size_t k) {
    std::vector<Magnitude> numbers = table.numbers_in(pieces[k], n * n);
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
    return numbers;
  };
  for (std::size_t k = 1; k < std::min<std::size_t>(pieces.size(), 4) && !is_requested; ++k) {
    const std::vector<Magnitude> above = values_of(k - 1), below = values_of(k);
    std::vector<Magnitude> shared;
    std::ranges::set_intersection(above, below, std::back_inserter(shared));
    if (above == below || 2 * shared.size() > n * n) return pieces;
  }
  return is_requested ? pieces : Areas{};
}

}  // namespace

std::span<const Cut> all_cuts() {
  using enum Cut::Trust;
  static constexpr std::array<Cut, 11> cuts{{{at_gaps<Gap::bracket>, firm},
                                             {before_names, firm},
                                             {at_gaps<Gap::empty_line>, firm},
                                             {under_names, firm},
                                             {at_empty_rows, loose},
                                             {into_lines, firm},
                                             {around_short_rows, weak},
                                             {between_columns, loose},
                                             {at_rules, weak},
                                             {where_rows_differ, weak},
                                             {into_stack, firm}}};
  return cuts;
}

Area flat_area(const Region& region) {
  const Table& table = region.table;
  Area area = region.content;
  // Above the squares may be a heading that counts from 0, and before them an index and a name.
  const auto& top = region.row(area.top);
  if (area.height() > 1 && table.value(area.top, top.first) == 0 &&
      table.counts_up({area.top, top.first, area.top + 1, top.end}))
    ++area.top;
  const auto fullest = std::ranges::max_element(region.rows, {}, &Region::RowSummary::cells);
  const TableRow& row =
      table.rows[region.room.top + static_cast<u64>(fullest - region.rows.begin())];
  if (row.field(area.left + 1) == Field::text ||
      (exact_root(area.width() - 1) > 2 && table.counts_up(area.column(area.left))))
    ++area.left;
  while (area.width() > 1 && row.field(area.left) == Field::text) ++area.left;

  // Empty fields at the ends are blanks, if that makes a square.
  Area wide = area;
  while (wide.left > region.room.left && is_empty(row.field(wide.left - 1))) --wide.left;
  while (wide.right < region.room.right && is_empty(row.field(wide.right))) ++wide.right;
  const bool is_full = exact_root(area.width()) > 2 && fullest->cells >= area.width();
  return exact_root(wide.width()) > 2 && !is_full ? wide : area;
}

bool is_flat(const Table& table, u64 r, Area columns) {
  const ReadOptions& options = table.options;
  const u64 right = std::clamp(table.rows[r].width, columns.left, columns.right),
            n = exact_root(right - columns.left);
  return n >= (options.layout == Layout::flat ? 2 : 3) && options.order.value_or(n) == n &&
         options.layout != Layout::grid && !table.rows[r].has_text(columns.left, right);
}

}  // namespace loshu::read

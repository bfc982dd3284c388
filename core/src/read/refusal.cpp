#include "read/blocks.hpp"

#include <loshu/orders.hpp>

#include <fmt/format.h>

#include <map>

namespace loshu::read {
namespace {

std::string counted(u64 count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

// The decimal marks that the numbers there show beyond doubt.
std::string decimal_marks_in(const Table& table, Area area) {
  std::string marks;
  for (u64 r = area.top; r < area.bottom; ++r) {
    const TableRow& row = table.rows[r];
    for (u64 c = area.left; c < std::min<u64>(area.right, row.scales.size()); ++c)
      if (const char mark = decimal_mark_of(row.scales[c]);
          row.texts_in(c, c + 1).empty() && marks.find(mark) == std::string::npos)
        marks += mark;
  }
  return marks;
}

std::optional<Error> first_bad_field(const Table& table, Area area) {
  const std::string marks = decimal_marks_in(table, area);
  for (u64 r = area.top; r < area.bottom; ++r)
    for (const auto& [c, text, fault] : table.rows[r].texts_in(area.left, area.right))
      if (!table.is_number(r, c) ||
          marks.find(decimal_mark_of(table.scale(r, c))) == std::string::npos)
        return table.error_at(
            r, fmt::format("'{:.60}', in {}, {}", text, cell_name(table.rows[r].index, c), fault));
  return std::nullopt;
}

// A fraction where none may be, or one that cannot be scaled.
std::optional<Error> first_bad_fraction(const Table& table, Area area) {
  if (!table.has_fractions(area)) return std::nullopt;
  u64 r = area.top;
  try {
    const Scale common = table.options.allows_fractions ? table.scale_of(area) : Scale();
    for (; r < area.bottom; ++r) {
      for (u64 c = area.left; c < area.right; ++c) {
        const Fraction number{table.numerator(r, c), table.scale(r, c)};
        if (common.is_whole() && !number.scale.is_whole())
          return table.error_at(r, fmt::format("'{}', in {}, {}", number.text(),
                                               cell_name(table.rows[r].index, c), not_whole));
        number.on(common);
      }
    }
  } catch (const ScaleOverflow& overflow) {
    return table.error_at(r, overflow.what());
  }
  return std::nullopt;
}

std::optional<Error> first_mixed_number(const Table& table, Area area) {
  for (u64 r = area.top; r < area.bottom; ++r)
    for (u64 c = area.left + 1; c < area.right; ++c)
      if (table.may_end_mixed_number(r, c))
        return table.error_at(
            r,
            fmt::format("'{} {}' is read as two cells, and then there is no square; if it is "
                        "one number, put commas or tabs between the cells",
                        table.numerator(r, c - 1), table.scale(r, c).text(table.numerator(r, c))));
  return std::nullopt;
}

// The first row that is not as long as most are.
std::optional<Error> first_ragged_row(const Table& table, Area area) {
  const auto length = [&](u64 r) {
    return std::clamp(table.rows[r].width, area.left, area.right) - area.left;
  };
  std::map<u64, u64> counts;
  for (u64 r = area.top; r < area.bottom; ++r)
    counts[length(r)] += length(r) == area.height() ? 3 : 2;
  const u64 usual =
      std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
  const bool is_wrapped =
      table.rows[area.top].source.ends_with(',') || exact_root(Region(table, area).cells) > 2;
  for (u64 r = area.top; r < area.bottom; ++r)
    if (length(r) != usual)
      return table.error_at(
          r,
          fmt::format(
              "this row has {}, not {}{}", counted(length(r), "cell"), usual,
              is_wrapped ? "; if one list is wrapped over these lines, put it on one line" : ""));
  return std::nullopt;
}

// As in a mark book, each line may hold a name, a square, and a number or two before or after that.
std::optional<Error> marks_beside_lines(const Region& region) {
  const Table& table = region.table;
  Area run;  // the longest run of numbers
  for (u64 r = region.room.top; r < region.room.bottom; ++r)
    for (u64 c = region.row(r).first, start = c; c < region.row(r).end; ++c)
      if (!table.is_number(r, c))
        start = c + 1;
      else if (c + 1 - start > run.width())
        run = {r, start, r + 1, c + 1};
  const u64 n = std::max(exact_root(run.width() - 1), exact_root(run.width() - 2));
  if (run.width() < 10 || n == 0 || !table.rows[run.top].has_text(0, run.left)) return std::nullopt;
  const Area room = region.room;
  const bool has_heading =
      room.height() > 1 && table.counts_up({room.top, run.left, room.top + 1, run.left + n * n});
  const auto cells_from = [&](u64 left) {
    return table.range_of({room.top + (has_heading ? 1 : 0), left, room.bottom, left + n * n})
        .name();
  };
  return table.error_at(
      run.top,
      fmt::format(
          "this line has {} numbers; if each line holds a square, they could be in {} or {}",
          run.width(), cells_from(run.left), cells_from(run.right - n * n)),
      Remedy::range);
}

Error wrong_shape(const Region& region) {
  const Table& table = region.table;
  const Area area = region.room;
  const u64 height = area.height(), width = area.width();
  const std::string shape = fmt::format("{} of {}", counted(height, "row"), counted(width, "cell"));
  // A damaged row may have been taken for text.
  for (const u64 r : {area.bottom, area.top - 1})
    if (height + 1 == width && r < table.rows.size() && table.rows[r].stored >= width &&
        table.rows[std::max(r, area.top)].gap_above == Gap::none &&
        Region(table, area.row(r)).cells > 0)
      return table.error_at(
          r, fmt::format("this line is no row, so the {} next to it are no square", shape));

  const auto refusal = [&](std::string_view advice, Remedy remedy = Remedy::none) {
    return table.error_at(
        area.top, fmt::format("the block that starts here has {}{}", shape, advice), remedy);
  };
  if (const auto& wanted = table.options.rectangle)
    return refusal(fmt::format(", so it is no whole {} rectangle", to_string(*wanted)));
  if (width == 1 || (width == 2 && table.counts_up(area.column(area.left))))
    return region.cells < height
               ? refusal(", so it is no square", Remedy::range)
               : refusal(
                     "; if each line is a value, or an index and a value, put each row on a line");
  if (region.cells < height * width)
    return refusal(
        ", so it is no square; a blank row or column at its edge may not have been saved",
        table.options.order ? Remedy::range : Remedy::order_or_range);
  if (height == 2 && width == 2)
    return refusal(", which is a square only if nothing else is", Remedy::grid_layout);
  if (table.options.layout == Layout::automatic && exact_root(width) > 2)
    return refusal(", so it is no square", Remedy::flat_layout);
  if (width > 2 && height > width && height % width == 0)
    return refusal(", and may be several squares", Remedy::grid_layout);
  if (height > 2 && width > height && width % height == 0)
    return refusal("; if it is several squares, put a wider gap between them");
  if (table.options.allows_shapes && std::min(height, width) > 1 && height % 2 == width % 2)
    return refusal(
        fmt::format(", so it is no square; a rectangle would hold 1..{}", height * width),
        Remedy::range_or_shape);
  return refusal(", so it is no square",
                 std::min(height, width) > 2 ? Remedy::range : Remedy::none);
}

Error why_unreadable(const Table& table, Area area) {
  const Region region(table, area);
  if (is_list_of_clues(region))
    return table.error_at(area.top,
                          "this is CSPLib's list of rows, columns and values; write the square as "
                          "a grid, with _ for a blank");
  if (const auto order = table.options.order) {
    const std::vector<Frame> frames = frames_of(region, 1, ~u64{0});
    const u64 found = frames.size() == 1   ? frames[0].order()
                      : area.height() == 1 ? exact_root(region.cells)
                                           : 0;
    if (found != 0 && found != *order)
      return table.error_at(
          area.top,
          fmt::format("the square that starts here is of order {}, not {}", found, *order));
  }
  if (auto error = marks_beside_lines(region)) return *error;
  if (auto error = first_bad_field(table, area)) {
    if (area.height() != area.width() && area.height() >= 3) error->remedy = Remedy::range;
    return *error;
  }
  if (auto error = first_bad_fraction(table, area)) return *error;
  if (auto error = first_mixed_number(table, area)) return *error;
  if (auto error = first_ragged_row(table, area)) return *error;
  return wrong_shape(region);
}

Error why_ambiguous(const Table& table, const Block& block) {
  constexpr std::size_t max_named = 4;
  const std::vector<Frame>& frames = block.frames;
  std::string readings;
  for (std::size_t k = 0; k < frames.size(); ++k)
    if (k + 1 < max_named || k + 1 == frames.size())
      readings += fmt::format("{}{} (order {})",
                              k == 0                  ? ""
                              : k + 1 < frames.size() ? ", "
                                                      : " or ",
                              table.range_of(frames[k].window).name(), frames[k].order());
  const auto [least, greatest] = std::ranges::minmax(frames, {}, &Frame::order);
  return table.error_at(block.area.top,
                        fmt::format("ambiguous: the square could be {}{}", readings,
                                    frames.size() > max_named ? ", among others" : ""),
                        least.order() == greatest.order() ? Remedy::range : Remedy::order_or_range);
}

}  // namespace

std::optional<Error> refusal_of(const Table& table, const Block& block) {
  if (!block.is_square()) return why_unreadable(table, block.area);
  if (block.frames.size() > 1) return why_ambiguous(table, block);
  // A blank answer may have a word in it, such as "absent".
  const auto error = first_bad_field(table, block.frames[0].window);
  return error && Region(table, block.frames[0].window).cells > 0
             ? error
             : first_bad_fraction(table, block.frames[0].with_sums());
}

}  // namespace loshu::read

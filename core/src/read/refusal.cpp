#include "read/refusal.hpp"

#include "read/number.hpp"
#include "read/shape.hpp"

#include <fmt/format.h>

namespace loshu {
namespace {

std::string some(u64 count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::optional<Refusal> first_bad_field(const Grid& grid, u64 r) {
  if (grid.is_plain(r)) return std::nullopt;
  const Row& row = grid.row(r);
  for (u64 c = 0; c < grid.width(); ++c) {
    if (grid.field(r, c) != Field::word && grid.field(r, c) != Field::bad) continue;
    const auto token = std::ranges::find(row.tokens, grid.column(c), &Token::column);
    if (token == row.tokens.end())
      return Refusal{row.line, fmt::format("cell {} is no integer", c + 1)};
    return Refusal{row.line,
                   fmt::format("cell {}, '{:.60}', {}", c + 1, token->text, token->fault)};
  }
  return std::nullopt;
}

// The first row that differs from most of the others.
std::optional<Refusal> first_ragged_row(const Grid& grid) {
  const auto length = [&](u64 r) {
    return std::min(grid.row(r).width, grid.column(grid.width() - 1) + 1) - grid.column(0);
  };
  std::vector<u64> by_length;
  for (u64 r = 0; r < grid.height(); ++r)
    if (grid.row(r).stored > 0) by_length.push_back(r);
  std::ranges::stable_sort(by_length, {}, length);
  const u64 usual =
      *std::ranges::lower_bound(by_length, length(by_length[by_length.size() / 2]), {}, length);
  for (u64 r = 0; r < grid.height(); ++r) {
    if (length(r) == length(usual) || grid.row(r).stored == 0) continue;
    return Refusal{grid.row(r).line, fmt::format("line {} has {} where {} expected, as on line {}",
                                                 grid.row(r).line, some(length(r), "number"),
                                                 fmt::format("{} {}", length(usual),
                                                             length(usual) == 1 ? "is" : "are"),
                                                 grid.row(usual).line)};
  }
  return std::nullopt;
}

Refusal wrong_shape(const Grid& grid, bool goes_on) {
  const u64 height = grid.height(), width = grid.width();
  Refusal refusal{grid.first_line(),
                  fmt::format("the block that starts here has {}{} of {}, so it is no square",
                              goes_on ? "over " : "", some(height, "row"), some(width, "number"))};
  const bool has_index = height > 2 && grid.value(1, 0) == grid.value(0, 0) + Wide{1} &&
                         grid.value(2, 0) == grid.value(0, 0) + Wide{2};
  if (width == 1) {
    refusal.cause =
        "there is one number on each line, or in each bracket; put each row of the square on a "
        "line";
  } else if (has_headings(grid)) {
    refusal.cause += "; its first row and column are headings, so look for a missing column or row";
  } else if (width == 2 && has_index) {
    refusal.cause += "; if each line is an index and a value, put each row of values on a line";
  } else if (exact_root(width - 1) > 2 && has_index) {
    refusal.cause += "; if each line is an index and a square, leave the index out";
  } else if (width > 2 && height % width == 0) {
    refusal.cause += "; if it is several, put an empty line between them";
  } else if (height > 2 && width % height == 0) {
    refusal.cause += "; if it is several, put a wider gap between them";
  }
  const bool may_be_flat = exact_root(width) > 2 || (width == 4 && height == 1);
  if (may_be_flat && grid.row(0).kind == Row::Kind::pure && (width > 4 || grid.first_line() == 1))
    refusal.remedy = Remedy::flat_layout;
  return refusal;
}

}  // namespace

std::optional<Refusal> first_bad_field(const Grid& grid) {
  for (u64 r = 0; r < grid.height(); ++r)
    if (auto refusal = first_bad_field(grid, r)) return refusal;
  return std::nullopt;
}

Refusal why_no_square(const Grid& grid, bool goes_on) {
  // A column of words at the edge is labels, unless it would make the square, or is all there is.
  const Grid cells = grid.trimmed(), filled = grid.compacted();
  const bool words_are_cells = filled.is_square() || cells.width() < 2;
  if (auto refusal = first_bad_field(words_are_cells ? filled : cells)) return *refusal;
  if (auto refusal = cells.height() < filled.height() ? first_bad_field(filled) : std::nullopt)
    return *refusal;
  if (auto refusal = first_ragged_row(cells)) return *refusal;
  return wrong_shape(cells, goes_on);
}

}  // namespace loshu

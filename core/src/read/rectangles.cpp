// Most tables that are not square are a square that has lost or gained a line. So one is taken for
// a rectangle only if it holds 1..mn, or its shape was given.
#include "read/blocks.hpp"

namespace loshu::read {
namespace {

// Whether it may be squares one below another, with a gap or a rule between only some of its rows.
bool looks_stacked(const Table& table, Area area) {
  if (area.height() % area.width() != 0) return false;
  const auto parting = [&](u64 r) {
    return std::pair(table.rows[r].gap_above, table.rows[r].is_under_rule);
  };
  for (u64 r = area.top + 2; r < area.bottom; ++r)
    if (parting(r) != parting(r - 1)) return true;
  return false;
}

// Whether it is layers side by side, with wider gaps between them than within any.
bool looks_side_by_side(const Table& table, Area area) {
  const u64 n = area.height();
  if (area.width() != n * n) return false;
  unsigned within = 0, between = bracket_spacing;
  for (u64 c = 1; c < area.width(); ++c) {
    unsigned gap = bracket_spacing;
    for (u64 r = area.top; r < area.bottom; ++r) {
      const auto& spacing = table.rows[r].spacing;
      gap = spacing.empty() ? 0 : std::min<unsigned>(gap, spacing[area.left + c]);
    }
    if (c % n == 0)
      between = std::min(between, gap);
    else
      within = std::max(within, gap);
  }
  return between > within;
}

bool holds_each_once(const Table& table, Area area) {
  std::vector<bool> seen(area.height() * area.width());
  for (u64 r = area.top; r < area.bottom; ++r) {
    for (u64 c = area.left; c < area.right; ++c) {
      const u64 index = static_cast<u64>(table.numerator(r, c)) - 1;
      if (index >= seen.size() || seen[index]) return false;
      seen[index] = true;
    }
  }
  return !table.has_fractions(area);
}

}  // namespace

bool is_rectangle(const Region& region) {
  const Table& table = region.table;
  const ReadOptions& options = table.options;
  const Area area = region.content;
  if (!options.allows_shapes || area.height() == area.width() ||
      std::min(area.height(), area.width()) < 2 || region.cells != area.height() * area.width() ||
      !table.all_fields(area, [](Field field) { return field == Field::number; }))
    return false;
  if (options.rectangle) return options.rectangle == Shape::rectangle(area.height(), area.width());
  return !options.order && options.layout == Layout::automatic &&
         options.dimensions.value_or(2) == 2 && !looks_stacked(table, area) &&
         !looks_side_by_side(table, area) && holds_each_once(table, area);
}

}  // namespace loshu::read

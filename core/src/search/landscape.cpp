#include "search/landscape.hpp"

#include "parallel.hpp"

#include <cmath>
#include <numeric>

namespace loshu::search {
namespace {

constexpr u64 max_pool_size = 2048;
constexpr u64 max_annealed_rank = 1 << 20;  // so that every energy is exact in a double

// Slots and the ranks that they share. A slot is named by its cell, or by n² + k for the k-th line.
struct Part {
  std::vector<u64> slots;
  std::vector<double> ranks;
};

// The values for the blanks. If they may repeat, each is there as often as the pool has room for.
std::vector<Wide> unused_values(const Board& board) {
  const Values& values = board.values;
  const std::vector<i64> used = sorted_clues(board);
  const Wide room = std::clamp<Wide>(max_pool_size / 2 / values.count(), 1, board.blanks());
  std::vector<Wide> unused;
  for (Wide k = 0; k < values.count(); k += values.copies_of(values.at(k))) {
    const Wide value = values.at(k);
    const Wide uses = count_in(used, value);
    const Wide copies = board.repeats_left > 0 ? room : values.copies_of(value) - uses;
    unused.insert(unused.end(), static_cast<u64>(std::max<Wide>(copies, 0)), value);
  }
  return unused;
}

// The order of the smallest inner square of a bordered one that holds this value.
u64 side_for_value(const Board& board, Wide value) {
  const Wide n = board.order, offset = 2 * (n * value - board.sum.value());
  u64 side = 4 - board.order % 2;
  while (std::max(offset, -offset) > n * (side * side - 1)) side += 2;
  return side;
}

std::vector<Part> parts_of(const Board& board, const Landscape& landscape) {
  const bool has_rings = board.constraints.consecutive != Consecutive::nowhere;
  std::map<u64, Part> by_side;
  for (u64 cell = 0; cell < board.cells.size(); ++cell)
    if (board.is_blank[cell])
      by_side[board.consecutive_side(cell).value_or(0)].slots.push_back(cell);
  for (const Wide value : unused_values(board))
    by_side[has_rings ? side_for_value(board, value) : 0].ranks.push_back(landscape.rank_of(value));

  std::vector<Part> parts;
  parts.reserve(by_side.size() + 1);
  for (auto& [side, part] : by_side) parts.push_back(std::move(part));
  // Each line of an antimagic square has a slot, for what it lacks of the magic sum.
  if (const auto least = board.constraints.least_sum_offset) {
    Part& lines = parts.emplace_back();
    for (u64 count = 2 * board.order + 2, k = 0; k < count; ++k) {
      lines.slots.push_back(board.cells.size() + k);
      lines.ranks.push_back(static_cast<double>(-*least - static_cast<i64>(count - 1 - k)));
    }
  }
  return parts;
}

// Returns the index of each named slot.
std::map<u64, Landscape::Index> add_parts(Landscape& landscape, const std::vector<Part>& parts) {
  std::map<u64, Landscape::Index> index_of;
  for (const auto& [slots, ranks] : parts) {
    for (const u64 slot : slots) {
      index_of[slot] = static_cast<Landscape::Index>(landscape.cell_of_slot.size());
      landscape.cell_of_slot.push_back(slot < landscape.cells.size() ? std::optional(slot)
                                                                     : std::nullopt);
    }
    landscape.pool.insert(landscape.pool.end(), ranks.begin(), ranks.end());
    landscape.cell_of_slot.resize(landscape.size());
    landscape.part_end.resize(landscape.size(), static_cast<Landscape::Index>(landscape.size()));
  }
  return index_of;
}

void add_sets(Landscape& landscape, const Board& board,
              const std::map<u64, Landscape::Index>& index_of) {
  const u64 n = board.order;
  board.constraints.for_each_summed_set(n, [&](const BalancedSet& balanced) {
    Landscape::Set set{{}, static_cast<double>(balanced.cells.size()), 0};
    for (const u64 cell : balanced.cells) {
      if (board.is_blank[cell]) {
        set.slots.push_back(index_of.at(cell));
      } else {
        set.filled += landscape.rank_of(board.cells[cell]);
      }
    }
    if (board.constraints.least_sum_offset)
      set.slots.push_back(index_of.at(n * n + landscape.sets.size()));
    landscape.sum_step = std::lcm(landscape.sum_step, n / std::gcd(n, balanced.cells.size()));
    landscape.sets.push_back(std::move(set));
  });
}

void fill_tables(Landscape& landscape) {
  using Index = Landscape::Index;
  const std::size_t size = landscape.size();
  std::vector<std::vector<Index>> sets_of(size);
  for (std::size_t set = 0; set < landscape.sets.size(); ++set)
    for (const Index slot : landscape.sets[set].slots)
      sets_of[slot].push_back(static_cast<Index>(set));
  for (const auto& sets : sets_of) {
    landscape.width = std::max(landscape.width, 4 * divide_up(sets.size(), 4));
    for (const auto& others : sets_of)
      landscape.unshared_table.push_back(static_cast<std::uint8_t>(sets.size() + others.size()));
  }
  for (const Landscape::Set& set : landscape.sets)
    for (const Index a : set.slots)
      for (const Index b : set.slots) landscape.unshared_table[a * size + b] -= 2;
  for (auto& sets : sets_of) {
    sets.resize(landscape.width, static_cast<Index>(landscape.sets.size()));
    landscape.set_table.insert(landscape.set_table.end(), sets.begin(), sets.end());
  }
}

}  // namespace

std::optional<Landscape> Landscape::of(const Board& board, u64 memory) {
  const Values& values = board.values;
  if (board.constraints.power > 1 || board.blanks() > max_blanks_in_equations ||
      values.count() > max_pool_size || greatest_rank(values) > max_annealed_rank ||
      (board.repeats_left > 0 && board.repeats_left < board.blanks()) ||
      (board.constraints.consecutive != Consecutive::nowhere && !board.sum))
    return std::nullopt;
  Landscape landscape{
      .cells = board.cells, .origin = values.least(), .step = values.step(), .order = board.order};
  const std::vector<Part> parts = parts_of(board, landscape);
  if (std::ranges::any_of(parts, [](auto& part) { return part.slots.size() > part.ranks.size(); }))
    return std::nullopt;

  add_sets(landscape, board, add_parts(landscape, parts));
  require_memory("the annealer would need", landscape.size() * landscape.size(), memory);
  fill_tables(landscape);
  if (board.sum) landscape.sum = landscape.rank_of(*board.sum - values.least() * (board.order - 1));
  if (landscape.size() > 1) {
    const auto [least, greatest] = std::ranges::minmax(landscape.pool);
    landscape.mean_gap =
        std::max(greatest - least, 1.0) / static_cast<double>(landscape.size() - 1);
  }
  return landscape;
}

double Landscape::log_arrangements() const {
  double total = 0;
  for (std::size_t position = 0; position < size(); ++position)
    total += std::log(static_cast<double>(part_end[position] - position));
  return total;
}

// The more sets there are, the less the energy varies for its size, and so the closer two
// temperatures must be to share many arrangements.
std::vector<double> Landscape::temperatures(double coldest) const {
  const double root_of_sets = std::sqrt(static_cast<double>(sets.size()));
  const double variance_of_line = static_cast<double>(order) * span() * span() / 12;
  std::vector<double> ladder{coldest};
  while (ladder.back() < 2 * variance_of_line * root_of_sets)
    ladder.push_back(ladder.back() * (1 + 2 / root_of_sets));
  std::ranges::reverse(ladder);
  return ladder;
}

}  // namespace loshu::search

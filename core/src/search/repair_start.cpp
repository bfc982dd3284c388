// The random arrangements from which repair starts. If there are more values than cells, some must
// first be chosen whose total suits the line sum.
#include "parallel.hpp"
#include "search/board.hpp"
#include "search/repair.hpp"

#include <numeric>

namespace loshu::search {
namespace {

// Swaps chosen ranks for spare ones, to lower their total by `excess`. Returns whether it could.
bool adjust_total(std::vector<bool>& is_chosen, std::vector<bool>& is_spare, i64 excess) {
  const auto count = static_cast<i64>(is_chosen.size());
  const auto replace = [&](i64 out, i64 in) {
    if (in < 0 || in >= count || !is_chosen[out] || !is_spare[in]) return;
    is_chosen[out] = is_spare[in] = false;
    is_chosen[in] = is_spare[out] = true;
    excess += in - out;
  };
  // First the extremes, so long as that does not overshoot.
  const i64 direction = excess > 0 ? 1 : -1;
  for (i64 out = direction > 0 ? count - 1 : 0, in = count - 1 - out;
       direction * (out - in) > 0 && direction * (out - in) <= direction * excess;) {
    replace(out, in);
    out -= is_chosen[out] ? 0 : direction;
    in += is_spare[in] ? 0 : direction;
  }
  for (i64 max_change = std::abs(excess); excess != 0 && max_change > 0; max_change /= 2)
    for (i64 out = 0; out < count && excess != 0; ++out)
      replace(out, out - direction * std::min(max_change, std::abs(excess)));
  return excess == 0;
}

// Picks an unused rank for each blank, such that all the cells add up to n lines. Sets square.sum.
std::optional<std::vector<Rank>> choose_ranks(const Board& board, Arrangement& square,
                                              Random& random) {
  const Values& values = board.values;
  std::vector<bool> is_spare(square.rank_count, values.is_evenly_spaced());
  std::vector<bool> is_chosen(square.rank_count);
  for (Wide k = 0; !values.is_evenly_spaced() && k < values.count(); ++k)
    is_spare[static_cast<u64>((values.at(k) - values.least()) / values.step())] = true;
  i64 total = 0;
  for (u64 cell = 0; cell < square.cells.size(); ++cell) {
    if (!board.is_blank[cell]) is_spare[square.cells[cell]] = false;
    total += square.cells[cell];
  }
  u64 wanted = board.blanks(), left = static_cast<u64>(std::ranges::count(is_spare, true));
  for (u64 rank = 0; rank < square.rank_count; ++rank) {
    if (!is_spare[rank]) continue;
    const bool is_taken = wanted == left || random.below(left) < wanted;
    --left;
    if (!is_taken) continue;
    is_chosen[rank] = true;
    is_spare[rank] = false;
    total += static_cast<i64>(rank);
    --wanted;
  }

  const auto n = static_cast<i64>(board.order);
  square.sum =
      board.sum ? static_cast<i64>((*board.sum - values.least() * n) / values.step()) : total / n;
  if (!adjust_total(is_chosen, is_spare, total - square.sum * n)) return std::nullopt;
  std::vector<Rank> ranks;
  ranks.reserve(board.blanks());
  for (Rank rank = 0; rank < square.rank_count; ++rank)
    if (is_chosen[rank]) ranks.push_back(rank);
  return ranks;
}

// Copies the clues, and shuffles ranks into the blanks. Returns false if no ranks suit the sum.
bool fill_randomly(const Board& board, Arrangement& square, Random& random) {
  const Wide least = board.values.least(), step = board.values.step();
  for (u64 cell = 0; cell < square.cells.size(); ++cell)
    if (!board.is_blank[cell])
      square.cells[cell] =
          static_cast<Rank>(static_cast<u64>(board.cells[cell] - least) / static_cast<u64>(step));
  auto ranks = choose_ranks(board, square, random);
  if (!ranks) return false;
  random.shuffle(*ranks);
  for (u64 cell = 0, next = 0; cell < square.cells.size(); ++cell)
    if (board.is_blank[cell]) square.cells[cell] = (*ranks)[next++];
  return true;
}

}  // namespace

// Repair balances only rows, columns and diagonals, and adds no repeat to those of the clues. The
// ranks may span 256 times the cells: among far sparser values, an exact swap is too rare.
bool can_repair(const Board& board, u64 memory) {
  const Wide ranks = greatest_rank(board.values) + 1;
  return board.constraints.has_only_lines() && board.has_distinct_blanks() && board.order > 4 &&
         ranks <=
             std::min<Wide>({Wide{256} * board.cells.size(), memory / (3 * sizeof(Rank)), 1 << 30});
}

std::optional<std::vector<i64>> solve_by_repair(const Board& board, Random& random, i64& steps) {
  Arrangement square{board.order,
                     static_cast<u64>(greatest_rank(board.values) + 1),
                     0,
                     std::vector<Rank>(board.cells.size()),
                     board.is_blank,
                     board.constraints.has(main_diagonals)};
  steps += static_cast<i64>(square.rank_count);
  if (!fill_randomly(board, square, random) || !repair(square, random, steps)) return std::nullopt;
  std::vector<i64> cells(square.cells.size());
  std::ranges::transform(square.cells, cells.begin(),
                         [least = board.values.least(), step = board.values.step()](Rank rank) {
                           return static_cast<i64>(least + step * rank);
                         });
  return cells;
}

}  // namespace loshu::search

std::vector<std::uint32_t> loshu::random_square(u64 order, u64 seed,
                                                const std::function<void()>& check_interrupt) {
  if (order < 3 || order > largest_search_order)
    throw Error("a random square needs an order from 3 to 16,384");
  const Interruptible interruptible(check_interrupt);
  search::Random random(seed);
  const u64 cells = order * order;
  const std::vector<bool> is_movable(cells, true);
  search::Arrangement square{order, cells, static_cast<i64>(order * (cells - 1) / 2),
                             std::vector<search::Rank>(cells), is_movable};
  std::iota(square.cells.begin(), square.cells.end(), 0);
  i64 steps = 0;
  do {
    random.shuffle(square.cells);
  } while (!repair(square, random, steps));
  for (search::Rank& rank : square.cells) ++rank;
  return std::move(square.cells);
}

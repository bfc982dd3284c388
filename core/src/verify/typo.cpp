#include "verify/typo.hpp"

#include <loshu/orders.hpp>

#include <fmt/format.h>

namespace loshu {
namespace {

// How the rows, or the columns, differ from the intended sum.
struct Excess {
  Excess(const std::vector<Wide>& sums, Wide intended) {
    for (u64 i = 0; i < sums.size(); ++i) {
      if (sums[i] == intended) continue;
      ++lines;
      if (sums[i] > intended) {
        over = i;
      } else {
        under = i;
      }
      net += sums[i] - intended;
      amount = sums[i] > intended ? sums[i] - intended : intended - sums[i];
    }
  }
  u64 only_line() const { return net > 0 ? over : under; }
  bool cancels() const { return lines <= 2 && net == 0; }

  u64 lines = 0;            // how many are wrong
  u64 over = 0, under = 0;  // the last line whose sum is too large, and too small
  Wide net = 0;             // the total of the errors
  Wide amount = 0;          // the size of the last error
};

struct Cell {
  Place at;
  Wide value;
};

// A square with a few cells changed.
class Repaired final : public Square {
 public:
  Repaired(const Square& square, std::vector<Cell> changes)
      : Square(square.shape(), square.is_signed()), square_(square), changes_(std::move(changes)) {}

  void fill(Tile tile) const override {
    square_.fill(tile);
    for (const auto& [at, value] : changes_)
      if (const Tile cell = tile.clip({at.row, at.col, 1, 1}); !cell.empty())
        *cell.cells = static_cast<u64>(value);
  }

 private:
  const Square& square_;
  std::vector<Cell> changes_;
};

Cell cell_at(const Square& square, Place at) {
  return {at, square.value_of(square.cell(at.row, at.col))};
}

struct Exchange {
  Cell greater, lesser;
};

// The exchanges that would put the rows and columns right. The greater cell is in the lines whose
// sums are too large. If the two cells share a row or column, its sum is right, so all are tried.
std::vector<Exchange> exchanges(const Square& square, const Excess& rows, const Excess& cols) {
  const Wide amount = std::max(rows.amount, cols.amount);
  const bool share_a_line = rows.lines == 0 || cols.lines == 0;
  std::vector<Exchange> found;
  if (amount == 0 || (!share_a_line && rows.amount != cols.amount)) return found;
  const u64 lines = rows.lines == 0 ? square.whole().rows : square.order();
  for (u64 k = 0; k < (share_a_line ? lines : 1); ++k) {
    const auto either = [k](const Excess& kind, u64 line) { return kind.lines == 0 ? k : line; };
    const Exchange exchange{cell_at(square, {either(rows, rows.over), either(cols, cols.over)}),
                            cell_at(square, {either(rows, rows.under), either(cols, cols.under)})};
    if (exchange.greater.value - exchange.lesser.value == amount) found.push_back(exchange);
  }
  return found;
}

std::optional<std::string> exchanged_cells(const Square& square, const Scale& scale,
                                           std::vector<Exchange> found,
                                           const std::function<bool(const Square&)>& meets_goal) {
  // Each try reads the whole square, so a large one gets only a few.
  const u64 max_tries = std::max<u64>((u64{1} << 24) / square.cell_count(), 4);
  const bool tries_all = found.size() <= max_tries;
  if (!tries_all) found.resize(max_tries);
  std::erase_if(found, [&](const Exchange& one) {
    return !meets_goal(
        Repaired(square, {{one.greater.at, one.lesser.value}, {one.lesser.at, one.greater.value}}));
  });
  if (found.empty()) return std::nullopt;

  const auto name = [&](const Cell& cell) {
    return fmt::format("{} ({})", scale.text(cell.value),
                       cell_name(square.shape(), cell.at.row, cell.at.col));
  };
  std::string text =
      fmt::format("{} and {} are exchanged", name(found[0].greater), name(found[0].lesser));
  if (!tries_all) return text + "; other exchanges may do as well";
  if (found.size() > 1)
    text += fmt::format("; it is one of {} exchanges that would do", found.size());
  return text;
}

}  // namespace

std::optional<std::string> likely_typo(const Square& square, const Verdict& verdict,
                                       const std::function<bool(const Square&)>& meets_goal) {
  const auto intended = verdict.constant ? std::nullopt : verdict.intended_sum();
  const auto of_column = intended ? column_sum(verdict.shape, *intended) : std::nullopt;
  if (!intended || !of_column) return std::nullopt;
  // A column of the sheet runs through every layer.
  std::vector<Wide> through_layers(square.order());
  for (u64 k = 0; k < verdict.sums.cols.size(); ++k)
    through_layers[k % square.order()] += verdict.sums.cols[k];
  const Excess rows(verdict.sums.rows, *intended),
      cols(through_layers, *of_column * verdict.shape.layers());
  if (rows.cancels() && cols.cancels())
    return exchanged_cells(square, verdict.scale, exchanges(square, rows, cols), meets_goal);
  if (rows.lines != 1 || cols.lines != 1 || rows.net != cols.net) return std::nullopt;
  const auto [at, value] = cell_at(square, {rows.only_line(), cols.only_line()});
  if (!meets_goal(Repaired(square, {{at, value - rows.net}}))) return std::nullopt;
  return fmt::format("{} holds {} and should hold {}", cell_name(verdict.shape, at.row, at.col),
                     verdict.scale.text(value), verdict.scale.text(value - rows.net));
}

}  // namespace loshu

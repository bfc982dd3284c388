#include "verify/typo.hpp"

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

struct Exchange {
  Place greater, lesser;
};

Wide value_at(const Square& square, Place at) {
  return square.value_of(square.cell(at.row, at.col));
}

// The exchanges that would put the rows and columns right. The greater cell is in the lines whose
// sums are too large. If the two cells share a row or column, its sum is right, so all are tried.
std::vector<Exchange> exchanges(const Square& square, const Excess& rows, const Excess& cols) {
  const Wide amount = std::max(rows.amount, cols.amount);
  const bool share_a_line = rows.lines == 0 || cols.lines == 0;
  std::vector<Exchange> found;
  if (amount == 0 || (!share_a_line && rows.amount != cols.amount)) return found;
  for (u64 k = 0; k < (share_a_line ? square.order() : 1); ++k) {
    const auto either = [k](const Excess& kind, u64 line) { return kind.lines == 0 ? k : line; };
    const Exchange exchange{{either(rows, rows.over), either(cols, cols.over)},
                            {either(rows, rows.under), either(cols, cols.under)}};
    if (value_at(square, exchange.greater) - value_at(square, exchange.lesser) == amount)
      found.push_back(exchange);
  }
  return found;
}

std::optional<std::string> exchanged_cells(const Square& square, const LineSums& sums,
                                           Wide intended, const Excess& rows, const Excess& cols) {
  const u64 n = square.order();
  const Wide amount = std::max(rows.amount, cols.amount);
  const auto leaves_a_diagonal_off = [&](const Exchange& exchange) {
    const auto corrects = [&](Wide sum, auto is_on) {
      return sum - amount * (is_on(exchange.greater) - is_on(exchange.lesser)) == intended;
    };
    return !corrects(sums.diagonal, [](Place at) { return at.row == at.col; }) ||
           !corrects(sums.antidiagonal, [n](Place at) { return at.row + at.col == n - 1; });
  };
  std::vector<Exchange> found = exchanges(square, rows, cols);
  // In a larger square, four lines that cross at such cells are evidence enough.
  if (n < 4 || rows.lines + cols.lines < 4) std::erase_if(found, leaves_a_diagonal_off);
  if (found.empty()) return std::nullopt;

  const auto cell = [&](Place at) {
    return fmt::format("{} (row {}, column {})", value_at(square, at), at.row + 1, at.col + 1);
  };
  return fmt::format("{} and {} are exchanged{}", cell(found[0].greater), cell(found[0].lesser),
                     found.size() > 1
                         ? fmt::format("; it is one of {} exchanges that would do", found.size())
                         : "");
}

}  // namespace

std::optional<std::string> likely_typo(const Square& square, const LineSums& sums, Wide intended) {
  const Excess rows(sums.rows, intended), cols(sums.cols, intended);
  if (rows.cancels() && cols.cancels()) return exchanged_cells(square, sums, intended, rows, cols);
  if (rows.lines != 1 || cols.lines != 1 || rows.net != cols.net) return std::nullopt;
  const Place at{rows.only_line(), cols.only_line()};
  const Wide value = value_at(square, at);
  return fmt::format("row {}, column {} holds {} and should hold {}", at.row + 1, at.col + 1, value,
                     value - rows.net);
}

}  // namespace loshu

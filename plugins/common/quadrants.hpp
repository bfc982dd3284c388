// The layout of both Strachey methods: four copies of a square of order h, raised by
//
//     0    2h²
//    3h²    h²
//
// in which some cells are then exchanged with those h rows away.
#pragma once

#include <loshu/plugin.hpp>

namespace loshu {

struct Columns {
  u64 first = 0, count = 0;
  bool has(u64 col) const { return col - first < count; }

  // "columns 1 to 3"
  std::string in_words() const {
    if (count == 1) return "column " + std::to_string(first + 1);
    return "columns " + std::to_string(first + 1) + " to " + std::to_string(first + count);
  }
};

// One run of exchanged columns in each half, counted from the edge of the square.
struct Exchange {
  Columns left, right;
};

inline constexpr u64 quadrant_raise[2][2] = {{0, 2}, {3, 1}};

// Calls fill_base(part, offset) for each part of the tile that is the base plus one offset.
template <class FillBase>
void fill_quadrants(Tile tile, u64 h, Exchange exchange, FillBase fill_base) {
  tile.for_each_block(h, [&](Tile quadrant, u64 lower, u64 right) {
    const Columns run = right == 1 ? exchange.right : exchange.left;
    const u64 first = run.first - right * h, end = first + run.count;
    const auto fill = [&](u64 from, u64 to, u64 half) {
      const Tile part = quadrant.clip({0, from, h, to - from});
      if (!part.empty()) fill_base(part, quadrant_raise[half][right] * h * h);
    };
    fill(0, first, lower);
    fill(first, end, 1 - lower);
    fill(end, h, lower);
  });
}

// `exchange_in` gives the Exchange of a row of the top half, and `which` says the same in words.
template <class ExchangeIn>
void explain_quadrants(const Stages& stages, u64 h, const Cells& base, ExchangeIn exchange_in,
                       const std::string& which) {
  using std::to_string;
  const auto raised = [&](u64 i, u64 j) {
    return base.at(i % h, j % h) + quadrant_raise[i / h][j / h] * h * h;
  };
  const auto moves = [&](u64 i, u64 j) {
    const Exchange exchange = exchange_in(i % h);
    return exchange.left.has(j) || exchange.right.has(j);
  };
  stages.show("The base is a magic square of order " + to_string(h) + ".", h,
              [&](u64 i, u64 j) { return base.at(i, j); });
  stages.show(
      "Copy it to each quadrant, adding 0 and " + to_string(2 * h * h) + " above, and " +
          to_string(3 * h * h) + " and " + to_string(h * h) + " below. " + which,
      2 * h, [&](u64 i, u64 j) { return StageCell(raised(i, j), moves(i, j)); }, h);
  stages.show(
      "Exchange each marked cell with the one " + to_string(h) + " rows away.", 2 * h,
      [&](u64 i, u64 j) {
        return moves(i, j) ? StageCell(raised((i + h) % (2 * h), j), true) : raised(i, j);
      },
      h);
}

}  // namespace loshu

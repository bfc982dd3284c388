// The stages of a step-and-break walk, which is taken here step by step.
#pragma once

#include <loshu/plugin.hpp>

namespace loshu {

struct Move {
  i64 down = 0, right = 0;

  // "1 up and 2 right"
  std::string in_words() const {
    const auto leg = [](i64 count, const char* forwards, const char* backwards) {
      return count > 0 ? std::to_string(count) + forwards
                       : std::to_string(count).erase(0, 1) + backwards;
    };
    std::string rows = leg(down, " down", " up"), cols = leg(right, " right", " left");
    if (down == 0) return cols;
    return right == 0 ? rows : rows + " and " + cols;
  }
};

// `start` is the move from the top left cell to the 1.
inline void explain_walk(const Stages& stages, u64 n, Move start, Move step, Move break_move) {
  std::vector<u64> walked(n * n);
  u64 row = 0, col = 0;
  for (u64 value = 1; value <= n * n; ++value) {
    const Move move = value == 1 ? start : value % n == 1 ? break_move : step;
    row = add_mod(row, mod(move.down, n), n);
    col = add_mod(col, mod(move.right, n), n);
    walked[row * n + col] = value;
  }
  const auto show_up_to = [&](u64 last, const std::string& caption) {
    stages.show(caption, n, [&](u64 i, u64 j) {
      const u64 value = walked[i * n + j];
      return value <= last ? StageCell(value, value > 1 && value % n == 1) : StageCell();
    });
  };

  using std::to_string;
  if (n == 1) return show_up_to(1, "Write 1.");
  show_up_to(n, "Write 1 in row " + to_string(start.down + 1) + ", column " +
                    to_string(start.right + 1) + ". For each next number go " + step.in_words() +
                    ", wrapping round at the edges.");
  show_up_to(2 * n, "The step from " + to_string(n) + " would land on 1. So make the break move, " +
                        break_move.in_words() + ", to the marked cell, and step on from there.");
  show_up_to(n * n, "Go on to the end, with a break move after each multiple of " + to_string(n) +
                        ". The cells where they land are marked.");
}

}  // namespace loshu

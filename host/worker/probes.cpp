#include "worker/probes.hpp"

#include "model/outcome.hpp"

#include <fmt/format.h>

#include <future>

namespace loshu::host {
namespace {

std::vector<Rect> tiles_of(const Square& square, u64 rows, u64 cols) {
  std::vector<Rect> tiles;
  all_pieces(square.whole(), rows, cols, [&](Rect at) {
    tiles.push_back(at);
    return true;
  });
  return tiles;
}

void expect_same(const Square& square, Tile expected, const std::vector<Rect>& tiles,
                 std::string_view how) {
  TileBuffer buffer;
  for (const Rect at : tiles) {
    const Tile tile = buffer.read(square, at);
    for (u64 i = at.row; i < at.row + at.rows; ++i) {
      for (u64 j = at.col; j < at.col + at.cols; ++j) {
        if (tile.at(i, j) == expected.at(i, j)) continue;
        throw Fault(
            Status::fail,
            fmt::format(
                "row {}, column {} is {} at first, but {} {}; fill must be pure and keep no state",
                i + 1, j + 1, expected.at(i, j), tile.at(i, j), how));
      }
    }
  }
}

}  // namespace

void probe_tiling(const std::function<std::unique_ptr<Square>()>& open) {
  const auto square = open();
  const u64 n = square->order();
  TileBuffer buffer;
  const Tile first = buffer.read(*square, square->whole());

  expect_same(*square, first, {square->whole()}, "when read again");
  expect_same(*open(), first, {square->whole()}, "when the square is opened again");
  for (const auto& [rows, cols] : {std::pair<u64, u64>{1, 1}, {1, n}, {n, 1}, {3, 5}, {8, 16}}) {
    auto tiles = tiles_of(*square, rows, cols);
    expect_same(*square, first, tiles, fmt::format("in tiles of {} x {}", rows, cols));
    std::reverse(tiles.begin(), tiles.end());
    expect_same(*square, first, tiles, "when its tiles are read in reverse");
  }

  std::vector<std::future<void>> readers;
  for (const u64 side : {2, 3, 7, 16}) {
    readers.push_back(std::async(std::launch::async, [&, tiles = tiles_of(*square, side, side)] {
      for (int pass = 0; pass < 16; ++pass)
        expect_same(*square, first, tiles, "when read from several threads");
    }));
  }
  for (auto& reader : readers) reader.get();
}

void probe_lines(const Square& square) {
  const u64 n = square.order();
  const Wide constant = Wide{n} * (Wide{n} * n + 1) / 2;
  TileBuffer buffer;
  const auto check = [&](std::string_view kind, u64 index, Rect line) {
    Wide sum = 0;
    all_pieces(line, 512, 512, [&](Rect at) {
      const Tile tile = buffer.read(square, at);
      for (u64 r = 0; r < at.rows; ++r)
        for (u64 c = 0; c < at.cols; ++c) sum += tile.line(r)[c];
      return true;
    });
    if (sum == constant) return;
    throw Fault(Status::fail,
                fmt::format("{} {} sums to {}, not {}; does its arithmetic overflow 32 bits?", kind,
                            index + 1, sum, constant));
  };
  for (const u64 index : {u64{0}, n / 2, n - 1}) {
    check("row", index, {index, 0, 1, n});
    check("column", index, {0, index, n, 1});
  }
}

}  // namespace loshu::host

#include "worker/probes.hpp"

#include <fmt/format.h>

#include <future>
#include <random>

namespace loshu::host {
namespace {

std::vector<Rect> tiles_of(Rect area, u64 rows, u64 cols) {
  std::vector<Rect> tiles;
  all_pieces(area, rows, cols, [&](Rect at) {
    tiles.push_back(at);
    return true;
  });
  return tiles;
}

// Keeps at most `most` tiles, evenly spread, with the first and the last.
std::vector<Rect> evenly_sampled(std::vector<Rect> tiles, std::size_t most) {
  if (tiles.size() <= most) return tiles;
  std::vector<Rect> kept(most);
  for (std::size_t k = 0; k < most; ++k) kept[k] = tiles[k * (tiles.size() - 1) / (most - 1)];
  return kept;
}

void expect_same(const Square& square, Tile expected, const std::vector<Rect>& tiles,
                 std::string_view how, std::string_view how_first = "at first") {
  TileBuffer buffer;
  for (const Rect at : tiles) {
    const Tile tile = buffer.read(square, at);
    for (u64 i = at.row; i < at.row + at.rows; ++i) {
      for (u64 j = at.col; j < at.col + at.cols; ++j) {
        if (tile.at(i, j) == expected.at(i, j)) continue;
        throw Fault(Status::fail, fmt::format("{} is {} {}, but {} {}; a cell must depend on "
                                              "nothing but its place",
                                              cell_name(square.shape(), i, j), expected.at(i, j),
                                              how_first, tile.at(i, j), how));
      }
    }
  }
}

}  // namespace

void probe_tiling(const std::function<std::unique_ptr<Square>(Shape)>& open, Shape shape,
                  Shape other_shape, u64 call_cost) {
  const auto square = open(shape);
  TileBuffer buffer;
  const Tile first = buffer.read(*square, square->whole());
  const u64 max_calls = 500'000 / std::max<u64>(call_cost, 1);  // in each test below
  const auto cut = [&](u64 rows, u64 cols) {
    return evenly_sampled(tiles_of(square->whole(), rows, cols), max_calls / 2);
  };

  expect_same(*square, first, {square->whole()}, "when read again");
  expect_same(*open(shape), first, {square->whole()}, "when the square is opened again");
  for (const auto& [rows, cols] :
       {std::pair<u64, u64>{1, 1}, {1, shape.side()}, {shape.layer_rows(), 1}, {3, 5}, {8, 16}}) {
    auto tiles = cut(rows, cols);
    expect_same(*square, first, tiles, fmt::format("in tiles of {} x {}", rows, cols));
    std::reverse(tiles.begin(), tiles.end());
    expect_same(*square, first, tiles, "when its tiles are read in reverse");
  }

  std::vector<std::future<void>> readers;
  for (const u64 side : {2, 3, 7, 16}) {
    readers.push_back(std::async([&, tiles = cut(side, side)] {
      for (u64 pass = 0; pass < 16 && pass * tiles.size() < max_calls; ++pass)
        expect_same(*square, first, tiles, "when read from several threads");
    }));
  }
  for (auto& reader : readers) reader.get();

  const auto other = open(other_shape);
  expect_same(*square, first, {square->whole()},
              fmt::format("while a {} of {} is open too", noun_for(other_shape.kind()),
                          title_of(other_shape)));
}

// Every line is asked for, out of order, and some twice. One spare cell follows each row.
void probe_crossing(const Instance& square) {
  if (!square.has_crossings()) return;
  const u64 n = square.order();
  const auto shuffled = [&](u64 count) {
    std::vector<u64> lines(count);
    for (u64 k = 0; k < count; ++k) lines[k] = k % n;
    std::ranges::shuffle(lines, std::minstd_rand(count));
    return lines;
  };
  const std::vector<u64> rows = shuffled(n + 1), cols = shuffled(n + 130);
  std::vector<u64> cells(rows.size() * (cols.size() + 1));
  const Crossing at(cells.data(), cols.size() + 1, rows, cols);
  square.fill_crossing(at);

  TileBuffer buffer;
  const Tile whole = buffer.read(square, square.whole());
  at.change_each([&](u64 i, u64 j, u64 value) -> u64 {
    if (value != whole.at(i, j)) throw crossing_fault(i, j, whole.at(i, j), value);
    return 0;
  });
  if (std::ranges::any_of(cells, [](u64 left) { return left != 0; }))
    throw Overrun("its fill_crossing wrote outside the crossing");
}

void probe_large_tile(const Square& square, Rect area) {
  const VerifyOptions defaults;
  TileBuffer buffer;
  expect_same(square, buffer.read(square, area),
              tiles_of(area, defaults.tile_rows, defaults.tile_cols), "in small tiles",
              fmt::format("in a tile of {} x {}", area.rows, area.cols));
}

void probe_line(const Square& square, Rect line, u64 min_tile_cells, std::optional<Rect>& suspect) {
  constexpr u64 cells_beside = 3;
  const Shape shape = square.shape();
  const bool is_row = line.rows == 1;
  const Wide constant = line.rows * line.cols * (Wide{shape.cell_count()} + 1) / 2;
  Wide sum = 0;
  // A value that has overflowed is out of range, or else has wrapped round to a small one.
  std::tuple<u64, u64, u64> least{~u64{0}, 0, 0};
  TileBuffer buffer;
  const u64 length = std::max<u64>(min_tile_cells, 512);
  for (const Rect at : tiles_of(line, length, length)) {
    const Tile tile = buffer.read(square, at);
    for (u64 i = at.row; i < at.row + at.rows; ++i) {
      for (u64 j = at.col; j < at.col + at.cols; ++j) {
        sum += tile.at(i, j);
        least = std::min(least, {tile.at(i, j) <= shape.cell_count() ? tile.at(i, j) : 0, i, j});
      }
    }
  }
  if (sum == constant) return;
  const auto window_start = [&](u64 middle, u64 first, u64 count) {
    return std::clamp(middle, first + cells_beside, first + count - 1 - cells_beside) -
           cells_beside;
  };
  const auto [value, i, j] = least;
  suspect = is_row ? Rect{i, window_start(j, 0, line.cols), 1, 2 * cells_beside + 1}
                   : Rect{window_start(i, line.row, line.rows), j, 2 * cells_beside + 1, 1};
  throw Fault(
      Status::fail,
      fmt::format("{} {}{} sums to {}, not {}; does its arithmetic overflow 32 bits?",
                  is_row ? "row" : "column", (is_row ? i % shape.layer_rows() : j) + 1,
                  shape.dimensions() > 2 ? " of " + layer_name(shape, shape.coordinates(i)) : "",
                  sum, constant));
}

void probe_last_stage(const Diagram& last, const Diagram& square) {
  const auto refuse = [](const std::string& why) {
    return Fault(Status::fail, "its last stage is not its square: " + why);
  };
  if (last.order != square.order) throw refuse(fmt::format("the stage has order {}", last.order));
  for (u64 k = 0; k < square.cells.size(); ++k) {
    if (last.cells[k].text == square.cells[k].text) continue;
    throw refuse(fmt::format("row {}, column {} is '{}' in the stage, and {} in the square",
                             k / last.order + 1, k % last.order + 1, last.cells[k].text,
                             square.cells[k].text));
  }
}

}  // namespace loshu::host

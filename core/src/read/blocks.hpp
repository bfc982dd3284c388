// Where one block of rows ends and the next begins. Rows are named by their places in a window.
#pragma once

#include "read/shape.hpp"

namespace loshu {

// Among squares that are one on each line, a line of so many cells is meant for another.
inline constexpr u64 least_miscounted = 7;
// So is a shorter one, if like its neighbour it is a name and then cells.
bool may_be_miscounted(const Row& row, const Row& neighbour);

struct Span {
  std::size_t size() const { return end - first; }
  std::size_t first, end;
};

// A run is a series of touching rows of one width and kind. Most runs are a square. One that is not
// joins its neighbours if together they make one, as when a row has a remark or a rule below it.
class Blocks {
 public:
  // `below` is what follows the last row, or null if more rows may.
  Blocks(std::span<const Row> rows, const Gap* below, const i64* store, const ReadOptions& options)
      : rows_(rows),
        below_(below),
        store_(store),
        layout_(options.layout),
        expects_blanks_(options.expects_blanks) {}

  // The rows from `first` that belong together, and the squares that they plainly are, if any.
  struct Block {
    Span rows;
    Parts parts{};
    bool is_heading = false;  // a short line with a square right below it
    bool is_ragged = false;   // it has as many rows as its longest has fields
  };
  Block block_at(std::size_t first);

  // The same rows, where they go on with a long block and so cannot start a square.
  Span rest_at(std::size_t first) { return {first, block_end(first)}; }

  // Whether more rows could change an answer given so far.
  bool is_provisional() const { return has_met_the_end_ && below_ == nullptr; }
  bool goes_on(Span rows) const { return rows.end == rows_.size() && below_ == nullptr; }

  const Row& row(std::size_t place) const { return rows_[place]; }
  std::span<const Row> rows(Span span) const { return rows_.subspan(span.first, span.size()); }
  Grid grid(Span span) const { return {rows(span), store_}; }
  u64 widest(Span span) const;
  // Of those that have the first's width and kind.
  std::size_t alike_end(Span span) const;
  // The empty rows and columns round `trimmed`, which is the grid of these rows.
  Margins room_round(const Grid& trimmed, Span span) const;

 private:
  bool is_end(std::size_t place) { return place == rows_.size() && (has_met_the_end_ = true); }
  std::size_t run_end(std::size_t first, std::size_t most = ~std::size_t{0});
  Parts squares(Span span) const;
  bool stands_alone(std::size_t first) { return !squares({first, run_end(first)}).empty(); }
  bool may_go_on_at(std::size_t place, u64 strongest_gap);
  std::optional<Block> laid_out_at(std::size_t first);
  Block fit(std::size_t first);
  std::size_t ragged_square_end(std::size_t first);
  bool starts_anew(std::size_t first, std::size_t place);
  bool is_heading(std::size_t place);
  std::size_t block_end(std::size_t first);

  std::span<const Row> rows_;
  const Gap* below_;
  const i64* store_;
  Layout layout_;
  bool expects_blanks_;
  bool has_met_the_end_ = false;
};

}  // namespace loshu

#include "properties/line_probes.hpp"

namespace loshu {

LineProbes::LineProbes(const Square& square, Properties tested) : square_(&square) {
  if (square.order() <= largest_unprobed || !square.shape().is_square()) return;
  const Properties wanted = with_implied(tested);
  const auto follow = [&](std::span<const LineSet> sets, bool takes_sums) {
    for (const LineSet& line_set : sets) probes_.push_back({&line_set, takes_sums});
  };
  if (wanted.has(Property::pandiagonal)) follow(line_sets::wrapped, true);
  if (wanted.has(Property::bent_diagonal) && square.order() % 2 == 0) follow(line_sets::bent, true);
  if (wanted.has(Property::bimagic) || wanted.has(Property::multiplicative))
    follow(line_sets::magic, false);
}

// Calls add(totals, value) for each cell of the tile that lies on one of the probe's lines.
template <class Add>
void LineProbes::for_each_cell(Probe& probe, Tile tile, Add add) const {
  const u64 n = square_->order();
  u64 down = tile.stride, across = 1;
  if (probe.line_set->transposed) {
    tile = {tile.cells, tile.stride, {tile.col, tile.row, tile.cols, tile.rows}};
    std::swap(down, across);
  }
  const auto wrap = [n](u64 col) { return col >= n ? col - n : col; };
  for (u64 r = 0; r < tile.rows;) {
    // How far the first line lies to the right of the tile's left edge.
    const u64 first = wrap(wrap(probe.line_set->shift(tile.row + r, n)) + n - tile.col);
    if (first >= tile.cols && first + lines <= n) {
      r += std::min(first - tile.cols, n - lines - first) + 1;  // it cannot reach the tile sooner
      continue;
    }
    for (u64 k = 0; k < lines; ++k)
      if (const u64 c = wrap(first + k); c < tile.cols)
        add(probe.totals[k], tile.cells[r * down + c * across]);
    ++r;
  }
}

void LineProbes::add(Tile tile) {
  const auto add_to_sum = [&](Totals& totals, u64 bits) { totals.sum += square_->value_of(bits); };
  const auto add_to_others = [&](Totals& totals, u64 bits) {
    totals.squares += bits * bits;
    totals.cubes += bits * bits * bits;
    const u64 magnitude = square_->value_of(bits) < 0 ? -bits : bits;
    totals.odd_product *= bits == 0 ? 0 : magnitude >> std::countr_zero(magnitude);
  };
  for (Probe& probe : probes_)
    probe.takes_sums ? for_each_cell(probe, tile, add_to_sum)
                     : for_each_cell(probe, tile, add_to_others);
}

void LineProbes::add(const LineProbes& other) {
  for (std::size_t index = 0; index < probes_.size(); ++index) {
    for (u64 k = 0; k < lines; ++k) {
      Totals& totals = probes_[index].totals[k];
      const Totals& more = other.probes_[index].totals[k];
      totals = {totals.sum + more.sum, totals.squares + more.squares, totals.cubes + more.cubes,
                totals.odd_product * more.odd_product};
    }
  }
}

std::span<const LineProbes::Totals> LineProbes::of(const LineSet& line_set) const {
  const auto found = std::ranges::find(probes_, &line_set, &Probe::line_set);
  return found != probes_.end() ? std::span(found->totals) : std::span<const Totals>();
}

}  // namespace loshu

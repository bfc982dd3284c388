// A region is framed as one square if it can be. Otherwise it is cut, and each piece is a region.
#include "read/blocks.hpp"

#include <utility>

namespace loshu::read {
namespace {

using Blocks = std::vector<Block>;
using Kind = Block::Kind;

constexpr std::size_t paragraph_cuts = 3;  // the first of all_cuts()

bool is_half_filled_grid(const Table& table, const Block& block) {
  if (block.kind != Kind::grid) return false;
  const Area window = block.frames[0].window;
  return 2 * table.numbers_in(window).size() >= window.height() * window.width();
}
bool has_square(const Blocks& blocks) { return std::ranges::any_of(blocks, &Block::is_square); }

std::vector<Frame> frames_for(const Region& region, std::size_t level) {
  const ReadOptions& options = region.table.options;
  const Area content = region.content;
  const u64 least = options.order.value_or(options.layout == Layout::grid ? 2 : 3);
  if (options.layout == Layout::flat || region.room.height() < least || region.cells == 0 ||
      is_list_of_clues(region))
    return {};
  // Numbers that each follow a label, as settings or marks do, are no puzzle.
  if (content.width() == 1 && region.table.field(content.top, content.left - 1) == Field::text &&
      region.room != region.table.whole())
    return {};
  // Nor is a single row that a loose cut has left among empty ones.
  if (content.height() == 1 && level > 0 && all_cuts()[level - 1].trust == Cut::Trust::loose &&
      content.width() > 2)
    return {};
  // Paragraphs with no cells must be cut off before the rest is framed.
  for (u64 r = region.room.top + 1; r < region.room.bottom && level < paragraph_cuts; ++r)
    if (region.table.rows[r].gap_above != Gap::none && (r <= content.top || r >= content.bottom))
      return {};
  return frames_of(region, least, options.order.value_or(~u64{0}));
}

Block framed(const Region& region, std::vector<Frame> frames) {
  return {Kind::grid, frames.size() > 1 ? region.content : frames[0].with_margins(),
          std::move(frames)};
}

Blocks divide(const Table& table, Area room, std::size_t level);

// A cut may have fallen inside a square, so neighbours that came to nothing are tried together.
Blocks divide_each(const Table& table, const std::vector<Area>& pieces, std::size_t level) {
  const Cut::Trust trust = all_cuts()[level].trust;
  Blocks all, pending;
  std::size_t first = 0;  // of the pieces that gave the pending blocks
  // A number after its own label, as in "Mark:" and 7, is no part of a neighbour.
  const auto is_settled = [&](const Block& block) {
    return block.is_square() ||
           (block.kind == Kind::aside && trust == Cut::Trust::loose && block.area.left > 2 &&
            table.field(block.area.top, block.area.left - 1) == Field::text);
  };
  const auto settle = [&](std::size_t end) {
    if (end - first > 1 && !std::ranges::all_of(pending, is_settled)) {
      Blocks joined = divide(table, pieces[first].with(pieces[end - 1]), level + 1);
      if (trust != Cut::Trust::firm || has_square(joined)) pending = std::move(joined);
    }
    std::ranges::move(std::exchange(pending, {}), std::back_inserter(all));
    first = end + 1;
  };
  for (std::size_t k = 0; k < pieces.size(); ++k) {
    Blocks found = divide(table, pieces[k], level + 1);
    const bool is_accepted = trust == Cut::Trust::loose
                                 ? std::ranges::any_of(found, &Block::is_whole_grid)
                                 : has_square(found);
    if (is_accepted) settle(k);
    std::ranges::move(found, std::back_inserter(is_accepted ? all : pending));
  }
  settle(pieces.size());
  return all;
}

Blocks cut(const Region& region, std::size_t level) {
  const bool is_indivisible = region.room.height() == 1 || is_list_of_clues(region);
  for (; level < (region.cells > 0 ? all_cuts().size() : paragraph_cuts) && !is_indivisible;
       ++level)
    if (const auto pieces = all_cuts()[level].pieces(region); pieces.size() > 1)
      return divide_each(region.table, pieces, level);
  const std::optional<Block> block = leftover(region);
  return block ? Blocks{*block} : Blocks{};
}

// A frame that fits may still be several squares laid out in one, or a whole one with numbers apart
// from it.
Blocks frame_or_pieces(const Region& region, std::vector<Frame> frames, std::size_t level) {
  const Table& table = region.table;
  const Frame frame = frames.front();
  const bool has_repeats = frame.order() >= 6 && table.has_many_repeats(frame.window);
  const bool lacks_evidence = !frame.is_whole && frame.with_margins() == frame.window;
  if (!has_repeats && !lacks_evidence) return {framed(region, std::move(frames))};

  Blocks pieces = cut(region, level);
  const auto has_few_repeats = [&](const Block& block) {
    return block.is_square() && !table.has_many_repeats(block.frames[0].window);
  };
  if (has_repeats && std::ranges::count_if(pieces, has_few_repeats) > 1) return pieces;
  // Where every blank is marked, a cut that leaves a damaged piece is no better reading.
  if (!lacks_evidence || (table.all_fields(frame.window, is_cell) &&
                          std::ranges::count(pieces, Kind::unreadable, &Block::kind) > 0))
    return {framed(region, std::move(frames))};

  const bool are_several =
      std::ssize(pieces) - std::ranges::count(pieces, Kind::aside, &Block::kind) > 1;
  const auto has_sums = [](const Block& block) {
    return block.is_square() && block.frames[0].sums > 0;
  };
  if (std::ranges::any_of(pieces, has_sums)) return pieces;
  if (std::ranges::any_of(pieces, &Block::is_whole_grid) &&
      (frame.window != region.room || are_several))
    return pieces;
  // Squares that are half filled are as good a reading as one large puzzle.
  for (const Block& piece : pieces)
    if (are_several && is_half_filled_grid(table, piece)) frames.push_back(piece.frames[0]);
  return {framed(region, std::move(frames))};
}

// Whether the blocks leave out half of what may be a mixed number.
bool splits_mixed_number(const Region& region, const Blocks& blocks) {
  for (u64 r = region.content.top; r < region.content.bottom; ++r) {
    const u64 end = std::min<u64>(region.content.right, region.table.rows[r].scales.size());
    for (u64 c = region.content.left + 1; c < end; ++c) {
      const auto holds_both = [&](const Block& block) {
        return block.is_square() && block.area.with({r, c - 1, r + 1, c + 1}) == block.area;
      };
      if (region.table.may_end_mixed_number(r, c) && std::ranges::none_of(blocks, holds_both))
        return true;
    }
  }
  return false;
}

// `level` is the first of all_cuts() that is still to be tried.
Blocks divide(const Table& table, Area room, std::size_t level) {
  const Region region(table, room);
  if (is_rectangle(region)) return {{Kind::rectangle, region.content, {{region.content, true}}}};
  std::vector<Frame> frames = frames_for(region, level);
  Blocks blocks =
      frames.empty() ? cut(region, level) : frame_or_pieces(region, std::move(frames), level);
  const auto has_gap = [&](const TableRow& row) { return row.gap_above != Gap::none; };
  const bool is_misread =
      has_square(blocks) && splits_mixed_number(region, blocks) &&
      std::none_of(&table.rows[room.top] + 1, &table.rows[room.top] + room.height(), has_gap);
  return is_misread ? Blocks{{Kind::unreadable, region.content}} : blocks;
}

}  // namespace

std::vector<Block> find_blocks(const Table& table) {
  Blocks blocks = divide(table, table.whole(), 0);
  if (blocks.size() != 1 || blocks[0].is_square() || table.options.order) return blocks;

  // Orders 1 and 2 are read only when there is nothing else. Beside text, a lone number is a count.
  const Region region(table, blocks[0].area);
  const Area area = region.room;
  const bool is_count = region.cells == 1 && table.value(area.top, area.left) != 1 &&
                        (area != table.whole() || !region.rows[0].label.empty());
  std::vector<Frame> frames = frames_of(region, 1, 2);
  if (!is_count && frames.size() == 1 && frames[0].is_whole)
    blocks[0] = framed(region, std::move(frames));
  return blocks;
}

}  // namespace loshu::read

// A region is framed as one square if it can be. Otherwise it is cut, and each piece is a region.
#include "read/blocks.hpp"

#include <utility>

namespace loshu::read {
namespace {

using Blocks = std::vector<Block>;
using Kind = Block::Kind;

constexpr std::size_t gap_cuts = 3;

bool is_whole_grid(const Block& block) {
  return block.kind == Kind::grid && block.frames[0].is_whole;
}
bool has_square(const Blocks& blocks) { return std::ranges::any_of(blocks, &Block::is_square); }

// Three words or more, of which the last is in lower case, unlike a name or a label with a colon.
bool is_sentence(std::string_view label) {
  label = trimmed(label, " 0123456789");
  const std::string_view last = label.substr(label.rfind(' ') + 1);
  return std::ranges::count(label, ' ') >= 2 &&
         std::ranges::all_of(last, [](char c) { return c >= 'a' && c <= 'z'; });
}

// Whether its numbers belong to text, or are an order, a count, a heading or a line or two of sums.
bool is_aside(const Region& region) {
  const Table& table = region.table;
  const Area content = region.content;
  u64 unlabelled = 0, labelled_rows = 0;
  for (u64 r = content.top; r < content.bottom; ++r) {
    const auto& row = region.row(r);
    const std::vector<i64> numbers = table.numbers_in(content.row(r));
    const bool is_heading =
        table.counts_up({r, row.first, r + 1, row.end}) && r + 1 < table.rows.size();
    const bool are_sums =
        numbers.size() > 2 && numbers[numbers.size() / 2] > Wide{row.cells} * row.cells;
    if (content.height() <= (row.label.empty() ? 1 : 3) && numbers.size() == row.cells &&
        (is_heading || are_sums))
      continue;
    if (row.label.empty()) unlabelled += row.cells;
    if (row.label.empty() || row.is_total || row.cells < 3 || is_sentence(row.label)) continue;
    if (++labelled_rows > 1 || row.cells > 4 || table.rows[r].spacing.empty()) return false;
  }
  return unlabelled < 3 || (table.rows[content.top].is_bracketed && content.width() < 3);
}

// Whether it is n rows of n numbers, with empty rows or columns between them.
bool is_spread_out(const Region& region) {
  const Table& table = region.table;
  const Area content = region.content;
  const u64 n = exact_root(region.cells);
  if (n < 3 || table.options.order.value_or(n) != n || !region.is_paragraph()) return false;
  for (u64 r = content.top; r < content.bottom; ++r)
    for (u64 c = content.left; c < content.right; ++c)
      if (region.row(r).cells > 0 && table.is_number(content.top, c)
              ? !table.is_number(r, c) || region.row(r).cells != n
              : !is_empty(table.field(r, c)))
        return false;
  return content.height() + content.width() > 2 * n;
}

// What no frame fits, and no cut divides.
Block leftover(const Region& region) {
  const Table& table = region.table;
  if (Area line = flat_area(region);
      region.content.height() == 1 && is_flat(table, line.top, line)) {
    line.right = std::min(line.right, table.rows[line.top].width);
    const Row& row = table.rows[line.top];
    const std::string name = row.text_in(0, line.left);
    // A heading or the sums of a square of order 9 are as long as a square.
    const std::vector<i64> numbers = table.numbers_in(line);
    const bool are_sums = numbers.size() > 1 && numbers[0] == numbers.back() &&
                          numbers[0] > Wide{line.width()} * line.width();
    if (names_sums(name) || are_sums ||
        (table.value(line.top, line.left) == 0 && table.counts_up(line) &&
         line.bottom < table.rows.size()))
      return {Kind::aside, line};
    if ((2 * region.cells > line.width() || !name.empty()) && !is_sentence(row.label))
      return {Kind::flat, line, {{line}}};
  }
  if (is_spread_out(region)) return {Kind::spread, region.content, {{region.content, true}}};
  return {is_aside(region) ? Kind::aside : Kind::unreadable, region.content};
}

// With no cell, a paragraph is a blank square if it is n rows of n empty fields, or has such boxes.
Blocks blank_square(const Region& region) {
  Area window = region.boxes;
  for (u64 r = region.room.top; r < region.room.bottom && region.table.sheet.empty(); ++r)
    if (region.row(r).label.empty())
      window = window.with({r, 0, r + 1, region.table.rows[r].width});
  return !region.is_paragraph() || window.height() < 3 || window.height() != window.width()
             ? Blocks{}
             : Blocks{{Kind::grid, window, {{window}}}};
}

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
  // Nor is one row that a loose cut has left among empty ones.
  if (content.height() == 1 && level > 0 && all_cuts()[level - 1].trust == Cut::Trust::loose &&
      content.width() > 2)
    return {};
  // Paragraphs with no cells are first cut off.
  for (u64 r = region.room.top + 1; r < region.room.bottom && level < gap_cuts; ++r)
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
  Blocks all, loose_ends;
  std::size_t first = 0;  // of the pieces that gave the loose ends
  const auto settle = [&](std::size_t end) {
    if (end - first > 1 && !std::ranges::all_of(loose_ends, &Block::is_square)) {
      Blocks joined = divide(table, pieces[first].with(pieces[end - 1]), level + 1);
      if (trust != Cut::Trust::firm || has_square(joined)) loose_ends = std::move(joined);
    }
    std::ranges::move(std::exchange(loose_ends, {}), std::back_inserter(all));
    first = end + 1;
  };
  for (std::size_t k = 0; k < pieces.size(); ++k) {
    Blocks found = divide(table, pieces[k], level + 1);
    const bool stands =
        trust == Cut::Trust::loose ? std::ranges::any_of(found, is_whole_grid) : has_square(found);
    if (stands) settle(k);
    std::ranges::move(found, std::back_inserter(stands ? all : loose_ends));
  }
  settle(pieces.size());
  return all;
}

Blocks cut(const Region& region, std::size_t level) {
  const bool is_indivisible = region.room.height() == 1 || is_list_of_clues(region);
  for (; level < (region.cells > 0 ? all_cuts().size() : gap_cuts) && !is_indivisible; ++level)
    if (const auto pieces = all_cuts()[level].pieces(region); pieces.size() > 1)
      return divide_each(region.table, pieces, level);
  return region.cells > 0 ? Blocks{leftover(region)} : blank_square(region);
}

// `level` is the first of all_cuts() that is still to be tried.
Blocks divide(const Table& table, Area room, std::size_t level) {
  const Region region(table, room);
  std::vector<Frame> frames = frames_for(region, level);
  if (frames.empty()) return cut(region, level);

  // It may still be several squares laid out in one, or a whole one with numbers apart from it.
  const Frame& frame = frames.front();
  const bool has_repeats = table.repeats_in(frame.window) > 0.2;
  const bool is_vague = !frame.is_whole && frame.with_margins() == frame.window;
  if (has_repeats || is_vague) {
    Blocks pieces = cut(region, level);
    const auto is_answer = [](const Block& block) { return block.kind != Kind::aside; };
    const auto has_few_repeats = [&](const Block& block) {
      return block.is_square() && table.repeats_in(block.frames[0].window) <= 0.2;
    };
    if (has_repeats && std::ranges::count_if(pieces, has_few_repeats) > 1) return pieces;
    if (is_vague && std::ranges::any_of(pieces, is_whole_grid) &&
        (frame.window != room || std::ranges::count_if(pieces, is_answer) > 1))
      return pieces;
  }
  return {framed(region, std::move(frames))};
}

}  // namespace

bool is_list_of_clues(const Region& region) {
  const Table& table = region.table;
  const Area content = region.content;
  return content.width() == 3 && region.cells == 3 * content.height() - 1 &&
         table.rows[content.top].width == 2 && table.value(content.top, 0) > 3 &&
         std::cmp_equal(table.value(content.top, 1), content.height() - 1);
}

std::vector<Block> find_blocks(const Table& table) {
  Blocks blocks = divide(table, table.whole(), 0);
  if (blocks.size() != 1 || table.options.order) return blocks;

  // Orders 1 and 2 are read only when there is nothing else. Beside text, only 1 is not a count.
  const Region region(table, blocks[0].area);
  const Area area = region.room;
  const bool is_count = region.cells == 1 &&
                        (area != table.whole() || !region.rows[0].label.empty()) &&
                        table.value(area.top, area.left) != 1;
  std::vector<Frame> frames =
      region.cells > 0 && !is_count ? frames_of(region, 1, 2) : std::vector<Frame>{};
  if (frames.size() == 1 && frames[0].is_whole &&
      (!blocks[0].is_square() ||
       (frames[0].above == Frame::Heading::numbers && frames[0].left == Frame::Heading::numbers)))
    blocks[0] = framed(region, std::move(frames));
  return blocks;
}

}  // namespace loshu::read

// In a class's file every answer lies as far from its name as the others do. So two or more whole
// answers show where a half-done one is, even with blank edges or a mark beside it.
//
// A name has a blank answer if its cells are empty, or hold just one word such as "absent". But
// text before the first name or after the last may be a heading or a footer. It is taken for one,
// and noted as skipped, if it is not spaced as the names are, is longer than a name, or ends as a
// sentence does.
#include "read/titles.hpp"

#include <map>
#include <numeric>
#include <unordered_set>

namespace loshu::read {
namespace {

// The names that stand in one row, or in one column.
struct Names {
  void add(Area cell, std::string_view name, Area of_square) {
    if (count++ > 0) {
      step = step_with(cell);
      are_alike &= window_for(cell) == of_square;
    }
    last = cell;
    span = span.with(cell);
    window = of_square;
    max_spaces = std::max(max_spaces, std::ranges::count(name, ' '));
  }
  // Where the square of a name in this cell would be. If that is before the table's start, the
  // unsigned edges wrap and are too large.
  Area window_for(Area cell) const {
    const u64 top = cell.top + window.top - last.top, left = cell.left + window.left - last.left;
    return {top, left, top + window.height(), left + window.width()};
  }
  // The step, if this cell held one more name.
  u64 step_with(Area cell) const {
    const Area both = last.with(cell);
    return std::gcd(step, both.height() + both.width() - 2);
  }
  // Whether a name in this cell would keep the names evenly spaced, with room for their squares.
  bool is_in_step(Area cell) const { return step_with(cell) >= std::min(step, window.height()); }

  Area span, last, window;  // the window is the last one's
  u64 step = 0;             // from one to the next, or a multiple of that if some have no square
  u64 first_row = 0;        // below any heading
  std::ptrdiff_t count = 0, max_spaces = 0;
  bool are_alike = true;  // their squares have one size, and lie as far from each
};

// Text that is in line with some names, and is no whole square's title.
struct Candidate {
  Area cell;
  std::string_view text;
  Names* names;
};

// Whether the window lies in the table, and has at most `words` fields of text, such as "absent".
bool window_is_usable(const Table& table, const Names& names, Area window, u64 words) {
  for (u64 r = window.top; r < window.bottom; ++r) {
    for (u64 c = window.left; c < window.right; ++c) {
      const Field field = table.field(r, c);
      // A spreadsheet does not save empty lines at its end, nor a form the cells of an empty field.
      const bool is_unsaved = r >= table.rows.size() || c >= table.width
                                  ? names.count > 1
                                  : window.height() == 1 && table.rows[r].width > window.left;
      if (field == Field::absent ? !is_unsaved : field == Field::text && words-- == 0) return false;
    }
  }
  return true;
}

u64 cells_in(const Table& table, Area area) {
  u64 cells = 0;
  for (u64 r = area.top; r < area.bottom; ++r)
    for (u64 c = area.left; c < area.right; ++c) cells += is_cell(table.field(r, c)) ? 1 : 0;
  return cells;
}

// "Tom B." may be a name, but not "Done." or "Class average".
bool may_be_name(std::string_view text, std::ptrdiff_t max_spaces) {
  const std::string_view last_word = text.substr(text.rfind(' ') + 1);
  const bool is_sentence = last_word.size() > 2 && (text.ends_with('.') || text.ends_with('!'));
  return !is_sentence && !is_one_of(trimmed(last_word, ":"), {"average", "mean"}) &&
         std::ranges::count(text, ' ') <= max_spaces;
}

// Whether a candidate whose window has no cells is a pupil who gave no answer.
bool is_blank_answer(const Table& table, const Candidate& candidate, Area window) {
  const Names& names = *candidate.names;
  const Area span = names.span, wider = span.with(candidate.cell);
  const bool is_first = wider.top < span.top || wider.left < span.left;
  if (is_first && !window_is_usable(table, names, window, 0)) return false;
  if (wider == span || table.field(window.top, window.left) == Field::boxed) return true;

  // Beyond the other names, it is a title or a footer unless it is short and in step with them.
  const Area below{candidate.cell.bottom, candidate.cell.left, window.bottom, candidate.cell.right};
  const bool may_be_title = is_first && (names.step < 3 || table.has_field(below, Field::text));
  const std::ptrdiff_t max_spaces =
      std::max<std::ptrdiff_t>(names.max_spaces, may_be_title ? 0 : 3);
  return names.is_in_step(candidate.cell) && wider.top >= names.first_row &&
         may_be_name(candidate.text, max_spaces);
}

// The readings of a half-done answer in `window`. `area` also covers the blocks that overlap it.
// There is none unless the window and its margins hold all of the area's cells, but for one mark.
std::vector<Frame> frames_of_half_done(const Table& table, const Names& names, Area window,
                                       Area area) {
  if (names.count < 2 || !names.are_alike || window.height() == 1 ||
      !window_is_usable(table, names, window, 0) || window.top >= table.rows.size())
    return {};
  const Region region(
      table, {window.top, window.left, std::min<u64>(area.bottom, table.rows.size()), area.right});
  const Frame frame =
      window.bottom <= region.room.bottom ? frame_at(region, window) : Frame{window};
  if (cells_in(table, area) > cells_in(table, frame.with_margins()) + 1) return {};
  // Cells that span a smaller square from the same corner may be an answer of a smaller order.
  const u64 n = region.content.width();
  const Area smaller{window.top, window.left, window.top + n, window.left + n};
  if (region.content == smaller && n > 2 && n < frame.order() && !table.options.order)
    return {{smaller}, frame};
  return {frame};
}

// The candidate's answer, if it has one where the others have theirs.
std::optional<Block> answer_of(const Table& table, const Candidate& candidate, Area window,
                               std::span<const Block> blocks) {
  if (!window_is_usable(table, *candidate.names, window, 1)) return std::nullopt;
  const Area cell = candidate.cell;
  Area area = window;
  bool is_name = candidate.names->is_in_step(cell);
  for (const Block& block : blocks) {
    if (!block.area.overlaps(window)) continue;
    area = area.with(block.area);
    is_name |= block.title_area.overlaps(cell);
  }
  Block answer{window.height() == 1 ? Block::Kind::flat : Block::Kind::grid,
               window,
               {{window}},
               name_in(table.rows[cell.top], cell.left, std::max(cell.right, window.left)),
               cell};
  if (cells_in(table, area) == 0)
    return is_blank_answer(table, candidate, window) ? std::optional(answer) : std::nullopt;
  if (!is_name) return std::nullopt;
  answer.frames = frames_of_half_done(table, *candidate.names, window, area);
  if (answer.frames.empty()) return std::nullopt;
  answer.area = answer.frames.back().with_margins();
  return answer;
}

// Inserts the answer in reading order, and removes the blocks that it overlaps.
void insert_answer(std::vector<Block>& blocks, Block answer) {
  const Area window = answer.frames.back().window;
  std::erase_if(blocks, [&](const Block& block) { return block.area.overlaps(window); });
  const auto next = std::ranges::find_if(blocks, [&](const Block& block) {
    return block.area.shares_rows(window) ? block.area.left > window.left
                                          : block.area.top > window.top;
  });
  blocks.insert(next, std::move(answer));
}

// Whether the block shows for sure where a square lies.
bool is_whole(const Block& block) {
  return block.is_whole_grid() || block.kind == Block::Kind::flat;
}

// The area that no other answer may use: the block's columns, from its title down.
Area claim_of(const Block& block) {
  Area claim = block.area;
  claim.top = claim.with(block.title_area).top;
  return claim;
}

// One number beside an answer is its mark, though it may have been read as a puzzle with one clue.
void set_marks_aside(const Table& table, std::span<const Area> claims, std::vector<Block>& blocks) {
  for (Block& block : blocks) {
    const auto is_beside = [&](Area claim) { return claim.shares_rows(block.area); };
    const auto is_over = [&](Area claim) { return claim.overlaps(block.area); };
    if (block.kind == Block::Kind::grid && !block.is_whole_grid() &&
        cells_in(table, block.area) == 1 && std::ranges::any_of(claims, is_beside) &&
        std::ranges::none_of(claims, is_over))
      block = {Block::Kind::aside, Region(table, block.area).content};
  }
}

// Answers with cells are placed first, as they refine the step between names. In each pass the
// names that fit the step best go first, so that a comment under one answer does not take the place
// of the next name.
void place_answers(const Table& table, std::vector<Candidate>& candidates,
                   std::vector<Block>& blocks) {
  std::vector<Area> claims;
  for (const Block& block : blocks)
    if (is_whole(block)) claims.push_back(claim_of(block));
  const std::size_t whole = claims.size();
  for (const bool needs_cells : {true, false}) {
    std::ranges::stable_sort(candidates, std::greater{}, [](const Candidate& candidate) {
      const Names& names = *candidate.names;
      return names.count > 1 ? names.step_with(candidate.cell) : 0;
    });
    for (const Candidate& candidate : candidates) {
      const Area window = candidate.names->window_for(candidate.cell);
      if (window.top > table.rows.size() + 2 || window.left > table.width ||
          std::ranges::any_of(claims, [&](Area claim) { return claim.overlaps(window); }))
        continue;
      auto answer = answer_of(table, candidate, window, blocks);
      if (!answer || (needs_cells && cells_in(table, answer->area) == 0)) continue;
      if (needs_cells) candidate.names->add(candidate.cell, candidate.text, window);
      claims.push_back(claim_of(*answer));
      insert_answer(blocks, std::move(*answer));
    }
  }
  set_marks_aside(table, std::span(claims).subspan(whole), blocks);
}

// The row below the lowest one that heads the squares' columns.
u64 row_below_heading(const Table& table, const UniqueTexts& unique, const Names& names) {
  for (u64 r = names.span.top; r-- > 0;)
    for (const TableRow::Text& text : table.rows[r].texts_in(names.window.left, names.window.right))
      if (text.column != names.span.left && unique.contains(text)) return r + 1;
  return 0;
}

}  // namespace

void align_answers(const Table& table, const UniqueTexts& unique, std::vector<Block>& blocks) {
  std::map<u64, Names> columns, rows;
  std::unordered_set<const TableRow::Text*> titles;
  const bool has_whole = std::ranges::any_of(blocks, is_whole);
  for (const Block& block : blocks) {
    if (has_whole && !is_whole(block)) continue;
    const TableRow& first = table.rows[block.area.top];
    if (!block.title || block.frames.size() != 1 || !first.spacing.empty() || first.is_bracketed)
      continue;
    const Area title = block.title_area;
    for (const TableRow::Text& text : table.rows[title.top].texts_in(title.left, title.right)) {
      if (!unique.contains(text) || !titles.insert(&text).second) continue;
      for (Names* names : {&columns[text.column], &rows[title.top]})
        names->add(title.column(text.column), text.text, block.cells());
    }
  }
  for (auto& [column, names] : columns)
    names.first_row = has_whole ? row_below_heading(table, unique, names) : names.span.top;

  std::vector<Candidate> candidates;
  for (u64 r = 0; r < table.rows.size(); ++r) {
    for (const TableRow::Text& text : table.rows[r].texts) {
      const u64 c = text.column;
      if (titles.contains(&text) || !unique.contains(text) || names_sums(text.text)) continue;
      if (columns.contains(c) || rows.contains(r))
        candidates.push_back(
            {{r, c, r + 1, c + 1}, text.text, columns.contains(c) ? &columns[c] : &rows[r]});
    }
  }
  if (!candidates.empty()) place_answers(table, candidates, blocks);
}

}  // namespace loshu::read

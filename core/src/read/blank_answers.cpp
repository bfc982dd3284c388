// A pupil who wrote nothing leaves only a name. The other names show where the square would be.
#include "read/titles.hpp"

#include <map>
#include <numeric>
#include <unordered_set>

namespace loshu::read {
namespace {

// The names that stand in one row, or in one column.
struct Names {
  void add(Area cell, std::string_view name, Area of_square) {
    if (count++ > 0) step = std::gcd(step, distance_to(cell));
    last = cell;
    span = span.with(cell);
    window = of_square;
    most_spaces = std::max(most_spaces, std::ranges::count(name, ' '));
  }
  // From the last.
  u64 distance_to(Area cell) const {
    return last.with(cell).height() + last.with(cell).width() - 2;
  }
  bool is_in_step(Area cell) const { return step == 0 || distance_to(cell) % step == 0; }

  Area span, last, window;  // the window is the last one's
  u64 step = 0;             // from one to the next, or a multiple of that if some have no square
  u64 first_row = 0;        // below any heading
  std::ptrdiff_t count = 0, most_spaces = 0;
};

// Text that is in line with some names, and is no square's title.
struct Candidate {
  Area cell;
  std::string_view text;
  const Names* names;
};

// Where its square would be, if that lay as far from it as the others do from their names.
std::optional<Area> window_for(const Table& table, const Candidate& candidate) {
  const Area last = candidate.names->last, window = candidate.names->window;
  const u64 top = candidate.cell.top + window.top - last.top,
            left = candidate.cell.left + window.left - last.left;
  // Before the table's start, these wrap round and are too large as well.
  if (top > table.rows.size() + 2 || left > table.width) return std::nullopt;
  return Area{top, left, top + window.height(), left + window.width()};
}

// Whether it holds nothing but so many words, such as "absent".
bool is_vacant(const Table& table, const Names& names, Area window, u64 words) {
  for (u64 r = window.top; r < window.bottom; ++r) {
    for (u64 c = window.left; c < window.right; ++c) {
      const Field field = table.field(r, c);
      // A spreadsheet does not save empty lines at its end, nor a form the cells of an empty field.
      const bool is_unsaved =
          r >= table.rows.size() || c >= table.width
              ? names.count > 1
              : field == Field::absent && window.height() == 1 && table.rows[r].width > window.left;
      if (!is_unsaved && !is_empty(field) && (field != Field::text || words-- == 0)) return false;
    }
  }
  return true;
}

// "Tom B." may be, but not "Done." or "Class average".
bool may_be_name(std::string_view text, std::ptrdiff_t most_spaces) {
  const std::string_view last_word = text.substr(text.rfind(' ') + 1);
  const bool is_sentence = last_word.size() > 2 && (text.ends_with('.') || text.ends_with('!'));
  return !is_sentence && !is_one_of(trimmed(last_word, ":"), {"average", "mean"}) &&
         std::ranges::count(text, ' ') <= most_spaces;
}

// Where its square would be, if it is one of the names and has none.
std::optional<Area> blank_answer_of(const Table& table, const Candidate& candidate) {
  const Names& names = *candidate.names;
  const Area span = names.span, wider = span.with(candidate.cell);
  const bool is_first = wider.top < span.top || wider.left < span.left;
  const auto window = window_for(table, candidate);
  if (!window || !is_vacant(table, names, *window, is_first ? 0 : 1)) return std::nullopt;
  if (wider == span || table.field(window->top, window->left) == Field::boxed) return window;

  // Beyond the other names, it is a title or a footer unless it is short and in step with them.
  const u64 distance = wider.height() + wider.width() - span.height() - span.width();
  const bool is_in_step = names.is_in_step(candidate.cell) || names.step % distance == 0;
  const std::ptrdiff_t most_spaces = std::max<std::ptrdiff_t>(names.most_spaces, is_first ? 0 : 3);
  if (!is_in_step || wider.top < names.first_row || !may_be_name(candidate.text, most_spaces))
    return std::nullopt;
  return window;
}

// The row below the lowest one that heads the squares' columns.
u64 row_below_heading(const Table& table, const UniqueTexts& unique, const Names& names) {
  for (u64 r = names.span.top; r-- > 0;)
    for (const Row::Text& text : table.rows[r].texts_in(names.window.left, names.window.right))
      if (text.column != names.span.left && unique.contains(text)) return r + 1;
  return 0;
}

// In reading order, unless it would overlap another.
void insert_if_free(std::vector<Block>& blocks, Block block) {
  const Area area = block.area;
  const auto next = std::ranges::find_if(blocks, [&](const Block& other) {
    return other.area.shares_rows(area) ? other.area.right > area.left : other.area.top > area.top;
  });
  if (next == blocks.end() || !next->area.shares_rows(area) || next->area.left >= area.right)
    blocks.insert(next, std::move(block));
}

}  // namespace

void add_blank_answers(const Table& table, const UniqueTexts& unique, std::vector<Block>& blocks) {
  std::map<u64, Names> columns, rows;
  std::unordered_set<const Row::Text*> titles;
  for (const Block& block : blocks) {
    const Row& first = table.rows[block.area.top];
    if (!block.title || block.frames.size() != 1 || !first.spacing.empty() || first.is_bracketed)
      continue;
    const Area title = block.title_area;
    for (const Row::Text& text : table.rows[title.top].texts_in(title.left, title.right)) {
      if (!unique.contains(text) || !titles.insert(&text).second) continue;
      for (Names* names : {&columns[text.column], &rows[title.top]})
        names->add(title.column(text.column), text.text, block.cells());
    }
  }
  for (auto& [column, names] : columns) names.first_row = row_below_heading(table, unique, names);

  std::vector<Candidate> candidates;
  for (u64 r = 0; r < table.rows.size(); ++r) {
    for (const Row::Text& text : table.rows[r].texts) {
      const u64 c = text.column;
      if (titles.contains(&text) || !unique.contains(text) || names_sums(text.text)) continue;
      if (columns.contains(c) || rows.contains(r))
        candidates.push_back(
            {{r, c, r + 1, c + 1}, text.text, columns.contains(c) ? &columns[c] : &rows[r]});
    }
  }
  // So that a comment under one answer does not take the place of the next name.
  std::ranges::stable_partition(candidates, [](const Candidate& candidate) {
    return candidate.names->is_in_step(candidate.cell);
  });

  for (const Candidate& candidate : candidates) {
    const auto window = blank_answer_of(table, candidate);
    if (!window) continue;
    const Area cell = candidate.cell;
    insert_if_free(blocks,
                   {window->height() == 1 ? Block::Kind::flat : Block::Kind::grid,
                    *window,
                    {{*window}},
                    name_in(table.rows[cell.top], cell.left, std::max(cell.right, window->left)),
                    cell});
  }
}

}  // namespace loshu::read

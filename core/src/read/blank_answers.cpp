// A pupil who wrote nothing leaves only a name. The other names show where the square would be.
#include "read/blocks.hpp"

#include <map>
#include <numeric>

namespace loshu::read {
namespace {

// The names that stand in one row, or in one column.
struct Names {
  void add(u64 r, const Row::Text& text, Area of_square) {
    if (count > 0) step = std::gcd(step, r + text.column + 2 - span.bottom - span.right);
    span = span.with({r, text.column, r + 1, text.column + 1});
    most_spaces = std::max(most_spaces, std::ranges::count(text.text, ' '));
    window = of_square;
    ++count;
  }

  Area span, window;  // the window is the last one's
  u64 step = 0;       // from one to the next, or a multiple of that if some have no square
  std::ptrdiff_t count = 0, most_spaces = 0;
};

// Where the square would be, if it lay as far from this cell as the others do from their names.
std::optional<Area> window_for(const Table& table, const Names& names, u64 r, u64 c) {
  const u64 top = r + names.window.top + 1 - names.span.bottom,
            left = c + names.window.left + 1 - names.span.right;
  // Before the table's start, these wrap round and are too large as well.
  if (top > table.rows.size() + 2 || left > table.width) return std::nullopt;
  return Area{top, left, top + names.window.height(), left + names.window.width()};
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

// "Tom B." may be, but not "Done."
bool may_be_name(std::string_view text, std::ptrdiff_t most_spaces) {
  const std::string_view last_word = text.substr(text.rfind(' ') + 1);
  const bool is_sentence = last_word.size() > 2 && (text.ends_with('.') || text.ends_with('!'));
  return !is_sentence && std::ranges::count(text, ' ') <= most_spaces;
}

// Where this text's square would be, if it is one of the names and has none.
std::optional<Area> blank_answer_of(const Table& table, const Names& names, u64 r,
                                    const Row::Text& text) {
  const Area span = names.span, wider = span.with({r, text.column, r + 1, text.column + 1});
  const bool is_first = wider.top < span.top || wider.left < span.left;
  const auto window = window_for(table, names, r, text.column);
  if (!window || !is_vacant(table, names, *window, is_first ? 0 : 1)) return std::nullopt;
  if (wider == span || table.field(window->top, window->left) == Field::boxed) return window;

  // Beyond the other names, it is a heading or a footer unless it is short and in step with them.
  const u64 distance = wider.height() + wider.width() - span.height() - span.width();
  const bool is_in_step = names.step % distance == 0 || distance % names.step == 0;
  const std::ptrdiff_t most_spaces = std::max<std::ptrdiff_t>(names.most_spaces, is_first ? 0 : 3);
  return is_in_step && may_be_name(text.text, most_spaces) ? window : std::nullopt;
}

}  // namespace

void add_blank_answers(Table& table, std::vector<Block>& blocks) {
  // A name comes only once, unlike a label such as "Mark".
  std::map<std::string_view, u64> uses;
  for (const Row& row : table.rows)
    for (const Row::Text& text : row.texts) uses[text.text] += names_sums(text.text) ? 2 : 1;
  std::map<u64, Names> columns, rows;
  for (const Block& block : blocks) {
    const Row& first = table.rows[block.area.top];
    if (!block.title || block.frames.size() != 1 || !first.spacing.empty() || first.is_bracketed)
      continue;
    const Area title = block.title_area;
    for (const Row::Text& text : table.rows[title.top].texts_in(title.left, title.right)) {
      if (uses[text.text]++ != 1) continue;
      columns[text.column].add(title.top, text, block.frames[0].window);
      rows[title.top].add(title.top, text, block.frames[0].window);
    }
  }

  Area needed = table.whole();
  for (u64 r = 0; r < table.rows.size(); ++r) {
    for (const Row::Text& text : table.rows[r].texts) {
      const u64 c = text.column;
      if (uses[text.text] != 1 || (!columns.contains(c) && !rows.contains(r))) continue;
      const auto window =
          blank_answer_of(table, columns.contains(c) ? columns[c] : rows[r], r, text);
      if (!window) continue;
      const auto next = std::ranges::find_if(blocks, [&](const Block& block) {
        return block.area.shares_rows(*window) ? block.area.right > window->left
                                               : block.area.top > window->top;
      });
      if (next != blocks.end() && next->area.shares_rows(*window) &&
          next->area.left < window->right)
        continue;
      const auto kind = window->height() == 1 ? Block::Kind::flat : Block::Kind::grid;
      blocks.insert(next, {kind,
                           *window,
                           {{*window}},
                           table.rows[r].text_in(c, std::max(c + 1, window->left)),
                           {r, c, r + 1, c + 1}});
      needed = needed.with(*window);
    }
  }
  if (needed != table.whole() && !table.is_cut_short) table.pad(needed.bottom, needed.right);
}

}  // namespace loshu::read

// A square's title is the name in front of it, or else the nearest text above it. A date, or text
// that several answers share such as "Class: 7B", is passed over for a name above that. A name
// below a square is never its title.
#include "read/titles.hpp"

namespace loshu::read {
namespace {

bool has_word(std::string_view text) { return !trimmed(text, " -*>#%+:/=,;|[]{}()\"'`$").empty(); }

bool is_date(std::string_view text) { return std::ranges::count_if(text, is_digit) >= 6; }

bool has_name(const Table& table, const UniqueTexts& unique, Area line) {
  const TableRow& row = table.rows[line.top];
  const auto is_unique = [&](const TableRow::Text& text) { return unique.contains(text); };
  return !is_date(row.text_in(line.left, line.right)) &&
         (!row.label.empty() ||
          std::ranges::any_of(row.texts_in(line.left, line.right), is_unique));
}

// A date or a class may stand between a name and its square.
Area name_above(const Table& table, const UniqueTexts& unique, Area nearest, u64 ceiling) {
  for (Area line = nearest; table.rows[line.top].has_text(line.left, line.right) || line == nearest;
       line = line.row(line.top - 1)) {
    if (has_name(table, unique, line)) return line;
    if (line.top == ceiling || table.rows[line.top].gap_above != Gap::none) break;
  }
  return nearest;
}

// Text that touches the square above, and stands off from the next, is about the one above.
bool is_caption(const Table& table, u64 r, u64 ceiling, Area next) {
  return r > 0 && r == ceiling && table.rows[r].gap_above == Gap::none &&
         (table.rows[r + 1].gap_above == Gap::empty_line ||
          (r + 1 < next.top && table.all_fields(table.whole().row(r + 1), is_empty)));
}

// Whether the text is column names such as "A B C" or "V1 V2 V3", whose last characters count up.
bool names_columns(std::string_view text) {
  const std::size_t step = text.find(' ') + 1;
  return step > 1 && text.size() >= 3 * step - 1 && text[2 * step - 2] == text[step - 2] + 1 &&
         text[3 * step - 2] == text[step - 2] + 2;
}

// Takes the title from the text in front of the block, from column `from` on. If its rows have
// different labels, those are row labels and it returns false.
bool take_label(const Table& table, Block& block, u64 from) {
  const Area area = block.cells();
  std::string name;
  u64 row = 0;
  for (u64 r = area.bottom; r-- > area.top;) {
    std::string label = name_in(table.rows[r], from, area.left);
    if (label.empty()) continue;
    if (!name.empty() && label != name) return false;
    name = std::move(label);
    row = r;
  }
  if (!has_word(name)) return false;
  block.title = trimmed(name, " =");
  block.title_area = {row, from, row + 1, area.left};
  return true;
}

// A list of answers, one on each line, may have the names in its last column.
bool take_name_after(const Table& table, Block& block) {
  const Area area = block.area;
  const TableRow& row = table.rows[area.top];
  if (block.kind != Block::Kind::flat || !row.spacing.empty() ||
      row.field(area.right) != Field::text)
    return false;
  block.title = row.text_in(area.right, area.right + 1);
  block.title_area = area.column(area.right);
  return true;
}

// Takes the title from the nearest text above, up to row `ceiling`. In each row it looks over the
// block first, and then to the left as far as column `from`.
void take_text_above(const Table& table, const UniqueTexts& unique, Block& block, u64 ceiling,
                     u64 from) {
  const Area area = block.cells();
  const u64 near = std::max(from + 1, area.left) - 1;
  for (u64 r = block.area.top; r-- > ceiling;) {
    const TableRow& nearest = table.rows[r];
    const u64 left = nearest.width == 1 ? 0 : nearest.has_text(near, area.right) ? near : from;
    if (const std::string text = nearest.text_in(left, area.right);
        text.empty() || names_columns(text))
      continue;
    const Area line = name_above(table, unique, {r, left, r + 1, area.right}, ceiling);
    const TableRow& row = table.rows[line.top];
    const std::string text = row.text_in(left, area.right);
    if (is_caption(table, line.top, ceiling, area)) return;
    if (!has_word(text) || (names_sums(text) && ceiling > 0)) return;
    block.title = row.label.empty() && !names_sums(text) ? text : trimmed(row.source, " ,;\t|");
    block.title_area = line;
    return;
  }
}

// A name in front of a row of squares, or above their own headings, is that of them all.
void share_name(const Table& table, const UniqueTexts& unique, const Block& first, Block& block) {
  const Area name = first.title_area, own = block.title_area, cells = first.cells();
  if (!first.title || own.shares_rows(block.area) || own.shares_rows(name)) return;
  if (own.top > name.top && !has_name(table, unique, own))
    block.title = *first.title + ", " + block.title.value_or("");
  else if (name.shares_rows(cells) ||
           (own.top <= name.top && table.rows[name.top].has_text(name.left, cells.left)))
    block.title = first.title;
}

// Squares side by side each take a phrase of a line that has one for each, between wide gaps.
void share_title(std::span<Block*> band) {
  if (band.size() < 2 || !band[0]->title || band[0]->title != band[1]->title) return;
  const std::string_view line = *band[0]->title;
  std::vector<std::string> phrases;
  for (std::size_t at = 0; (at = line.find_first_not_of(' ', at)) != line.npos;)
    at += phrases.emplace_back(line.substr(at, line.find("  ", at) - at)).size();
  for (std::size_t k = 0; k < band.size() && phrases.size() == band.size(); ++k)
    band[k]->title = phrases[k];
}

}  // namespace

UniqueTexts::UniqueTexts(const Table& table) {
  for (const TableRow& row : table.rows)
    for (const TableRow::Text& text : row.texts) ++counts_[text.text];
}

std::string name_in(const TableRow& row, u64 left, u64 right) {
  const auto texts = row.texts_in(left, right);
  const auto name = std::ranges::find_if_not(texts, is_date, &TableRow::Text::text);
  return row.text_in(name == texts.begin() || name == texts.end() ? left : name->column, right);
}

void add_titles(const Table& table, const UniqueTexts& unique, std::vector<Block>& blocks) {
  std::vector<u64> ceilings(table.width);  // for each column, the row after its latest block
  std::vector<Block*> band;                // side by side
  u64 ceiling = 0;

  for (Block& block : blocks) {
    if (block.kind == Block::Kind::aside) continue;
    const Area area = block.area;
    if (!band.empty() && !area.shares_rows(band.back()->area)) {
      share_title(band);
      band.clear();
    }
    const u64 from = band.empty() ? 0 : band.back()->area.right;
    ceiling = std::max(band.empty() ? 0 : ceiling,
                       *std::max_element(&ceilings[area.left], ceilings.data() + area.right));
    if (!take_label(table, block, from) && !take_name_after(table, block))
      take_text_above(table, unique, block, ceiling, from);
    if (!band.empty()) share_name(table, unique, *band[0], block);
    std::fill_n(&ceilings[area.left], area.width(), area.bottom);
    band.push_back(&block);
  }
  share_title(band);
}

}  // namespace loshu::read

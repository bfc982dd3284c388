#include "read/titles.hpp"

namespace loshu::read {
namespace {

bool has_word(std::string_view text) { return !trimmed(text, " -*>#%+:/=,;|[]{}()\"'`$").empty(); }

bool is_date(std::string_view text) { return std::ranges::count_if(text, is_digit) >= 6; }

bool has_name(const Table& table, const UniqueTexts& unique, Area line) {
  return std::ranges::any_of(table.rows[line.top].texts_in(line.left, line.right),
                             [&](const Row::Text& text) { return unique.contains(text); });
}

// As in "A B C" and "V1 V2 V3", its first three words differ in a last character that counts up.
bool names_columns(std::string_view text) {
  const std::size_t step = text.find(' ') + 1;
  return step > 1 && text.size() >= 3 * step - 1 && text[2 * step - 2] == text[step - 2] + 1 &&
         text[3 * step - 2] == text[step - 2] + 2;
}

// It looks from column `from`. Different labels in front of the rows are a heading, and no name.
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
  const Row& row = table.rows[area.top];
  if (block.kind != Block::Kind::flat || !row.spacing.empty() ||
      row.field(area.right) != Field::text)
    return false;
  block.title = row.text_in(area.right, area.right + 1);
  block.title_area = area.column(area.right);
  return true;
}

// It looks as far up as row `ceiling`: over the block, and then to the left, to column `from`.
void take_text_above(const Table& table, const UniqueTexts& unique, Block& block, u64 ceiling,
                     u64 from) {
  const Area area = block.cells();
  const u64 near = std::max(from + 1, area.left) - 1;
  for (u64 r = block.area.top; r-- > ceiling;) {
    const Row& row = table.rows[r];
    const u64 left = row.width == 1 ? 0 : row.has_text(near, area.right) ? near : from;
    const Area line{r, left, r + 1, area.right};
    const std::string text = row.text_in(left, area.right);
    // A date or a class may stand between the name and the square.
    const bool is_no_name = is_date(text) || (row.label.empty() && !has_name(table, unique, line));
    const bool is_under_name = is_no_name && r > ceiling && row.gap_above == Gap::none &&
                               has_name(table, unique, line.row(r - 1));
    if (text.empty() || names_columns(text) || is_under_name) continue;
    // Text that touches the square above, and stands off from this one, is about that square.
    const bool is_caption =
        r > 0 && r == ceiling && row.gap_above == Gap::none &&
        (table.rows[r + 1].gap_above == Gap::empty_line ||
         (r + 1 < area.top && table.all_fields(table.whole().row(r + 1), is_empty)));
    if (is_caption || !has_word(text) || (names_sums(text) && ceiling > 0)) return;
    // A label keeps the number that it introduces.
    const bool is_label = !row.label.empty() || names_sums(text) ||
                          (text.ends_with(':') && table.has_field(line, Field::number));
    block.title = is_label ? trimmed(row.source, " ,;\t|") : text;
    block.title_area = line;
    return;
  }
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
  for (const Row& row : table.rows)
    for (const Row::Text& text : row.texts) ++counts_[text.text];
}

std::string name_in(const Row& row, u64 left, u64 right) {
  const auto texts = row.texts_in(left, right);
  const auto name = std::ranges::find_if_not(texts, is_date, &Row::Text::text);
  return row.text_in(name == texts.begin() || name == texts.end() ? left : name->column, right);
}

void add_titles(const Table& table, const UniqueTexts& unique, std::vector<Block>& blocks) {
  std::vector<u64> ceilings(table.width);  // for each column, the row after its latest block
  std::vector<Block*> band;                // side by side
  std::optional<std::string> row_name;     // in front of one, it serves those after it too
  u64 ceiling = 0;

  for (Block& block : blocks) {
    if (block.kind == Block::Kind::aside) continue;
    const Area area = block.area;
    if (!band.empty() && !area.shares_rows(band.back()->area)) {
      share_title(band);
      band.clear();
      row_name.reset();
    }
    const u64 from = band.empty() ? 0 : band.back()->area.right;
    ceiling = std::max(band.empty() ? 0 : ceiling,
                       *std::max_element(&ceilings[area.left], ceilings.data() + area.right));
    if (take_label(table, block, from))
      row_name = block.title;
    else if (row_name)
      block.title = row_name;
    else if (!take_name_after(table, block))
      take_text_above(table, unique, block, ceiling, from);
    // Below a name, "Q1" and "Q2" head parts of one answer.
    if (!band.empty() && block.title_area.top > band[0]->title_area.top && band[0]->title &&
        !has_name(table, unique, block.title_area))
      block.title = *band[0]->title + ", " + block.title.value_or("");
    std::fill_n(&ceilings[area.left], area.width(), area.bottom);
    band.push_back(&block);
  }
  share_title(band);
}

}  // namespace loshu::read

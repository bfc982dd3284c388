// A pupil's score, such as 8/10, looks like a fraction. It is taken for a score if it stands beside
// a square of integers or decimals that is at least half filled, and can be read without it.
#include "read/blocks.hpp"

#include <fmt/format.h>

#include <map>

namespace loshu::read {
namespace {

bool may_be_score(const Scale& scale) { return scale.notation.form == Notation::Form::fraction; }

// A quick test, which spares a table of real fractions from being framed twice.
bool has_few_fractions(const Table& table) {
  u64 fractions = 0;
  for (const TableRow& row : table.rows)
    fractions += static_cast<u64>(std::ranges::count_if(row.scales, may_be_score));
  return fractions > 0 && 4 * fractions <= Region(table, table.whole()).cells;
}

void make_fractions_text(Table& table, u64 r) {
  TableRow& row = table.rows[r];
  row.fields.resize(row.stored, Field::number);
  for (u64 c = 0; c < std::min<u64>(row.scales.size(), row.stored); ++c) {
    const Scale scale = table.scale(r, c);
    if (!may_be_score(scale)) continue;
    const i64 out_of = std::max(scale.notation.kept_denominator, scale.denominator);
    const Wide score = Wide{table.numerator(r, c)} * (out_of / scale.denominator);
    row.texts.push_back({c, fmt::format("{}/{}", score, out_of), Token().fault});
    row.fields[c] = Field::text;
  }
  std::ranges::sort(row.texts, {}, &TableRow::Text::column);
}

}  // namespace

void turn_scores_into_text(Table& table) {
  if (!has_few_fractions(table)) return;
  std::map<u64, TableRow> as_written;
  for (u64 r = 0; r < table.rows.size(); ++r) {
    if (std::ranges::none_of(table.rows[r].scales, may_be_score)) continue;
    as_written[r] = table.rows[r];
    make_fractions_text(table, r);
  }
  // A square with an empty edge does not count: it might lie a line further over, and hold the
  // fraction.
  const auto is_answer = [&](const Block& block) {
    const Area area = block.cells();
    const Region cells(table, area);
    return block.is_square() && 2 * cells.cells >= area.height() * area.width() &&
           (block.kind == Block::Kind::flat || cells.content == area);
  };
  const auto may_have_lost_cells = [&](const Block& block) {
    const auto next = as_written.lower_bound(block.area.top);
    return !is_answer(block) && next != as_written.end() && next->first < block.area.bottom;
  };
  const std::vector<Block> blocks = find_blocks(table);
  if (std::ranges::any_of(blocks, is_answer) && std::ranges::none_of(blocks, may_have_lost_cells))
    return;
  for (auto& [r, row] : as_written) table.rows[r] = std::move(row);
}

}  // namespace loshu::read

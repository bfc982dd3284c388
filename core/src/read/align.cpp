#include "read/align.hpp"

#include <algorithm>

namespace loshu {
namespace {

// A short row that starts far to the right goes on with the last of the squares side by side.
void move_right(Row& row, const Row& above) {
  const u64 lacking = above.width - row.width;
  if (row.stored != row.width || lacking < 3 ||
      row.indent < (above.lead == 0 ? above.indent : 0) + 2 * lacking)
    return;
  row.lead = lacking;
  row.width = above.width;
  for (Token& token : row.tokens) token.column += lacking;
}

// Whether its first `count` fields end in a word, are no row themselves, and have all its words.
// A dash by itself may be a cell's sign.
bool is_label(const Row& row, u64 count) {
  if (row.lead > 0 || row.field(count - 1) != Field::word) return false;
  const std::string_view word = row.tokens.front().text;
  if (word == "-" || word == "−" || word == "–") return false;
  const std::span fields(row.fields);
  return std::ranges::count_if(fields.first(count), is_cell) < 3 &&
         std::ranges::count(fields.subspan(count), Field::word) == 0;
}

void hang_label(Row& row, u64 count) {
  const auto cells = std::count_if(&row.fields[0], &row.fields[count - 1], is_cell);
  row.fields.erase(row.fields.begin(), row.fields.begin() + static_cast<std::ptrdiff_t>(count));
  row.spacing.erase(0, count);
  row.start += count;
  row.stored -= count;
  row.width -= count;
  row.cells -= static_cast<u64>(cells);
  row.has_hanging_label = true;
  // A sentence with its numbers left out would be a poor title.
  if (cells > 0) std::erase_if(row.tokens, [&](const Token& word) { return word.column < count; });
  for (Token& token : row.tokens)
    token.column = token.column < count ? Token::hanging : token.column - count;
}

}  // namespace

void align_last(std::span<Row> rows) {
  if (rows.size() < 2 || !rows.back().touches_above()) return;
  Row &row = rows.back(), &above = rows[rows.size() - 2];
  if (row.width >= above.width) return;
  const bool all_have_labels = rows.size() > 2 && above.touches_above() &&
                               rows[rows.size() - 3].is_labelled() &&
                               rows[rows.size() - 3].width == above.width;
  const u64 extra = above.width - row.width;
  if (row.width >= 3 && !row.is_labelled() && !all_have_labels && is_label(above, extra))
    return hang_label(above, extra);
  move_right(row, above);
}

}  // namespace loshu

#include "read/rows.hpp"

#include <boost/algorithm/string/replace.hpp>

#include <bit>
#include <cstring>
#include <utility>

namespace loshu::read {
namespace {

// Reads the digits at `next`, the first eight at once.
[[gnu::always_inline]] inline u64 take_digits(const char*& next, const char* end) {
  u64 value = 0;
  if (std::endian::native == std::endian::little && end - next >= 8) {
    constexpr u64 each_byte = 0x0101'0101'0101'0101;
    std::memcpy(&value, next, sizeof value);
    value ^= '0' * each_byte;
    const int count = std::countr_zero(((value + 6 * each_byte) | value) & 0xf0 * each_byte) / 8;
    if (count == 0) return 0;
    next += count;
    value <<= 64 - 8 * count;
    value = (value * 10 + (value >> 8)) & 0x00ff'00ff'00ff'00ff;
    value = (value * 100 + (value >> 16)) & 0x0000'ffff'0000'ffff;
    value = (value * 10'000 + (value >> 32)) & 0xffff'ffff;
  }
  for (; next < end && is_digit(*next); ++next) value = value * 10 + static_cast<u64>(*next - '0');
  return value;
}

std::string unquoted(std::string_view text) {
  const bool is_quoted = text.size() > 1 && text.starts_with('"') && text.ends_with('"');
  const std::string bare((is_quoted ? text.substr(1, text.size() - 2) : text).substr(0, 200));
  return is_quoted ? boost::replace_all_copy(bare, "\"\"", "\"") : bare;
}

}  // namespace

bool RowWriter::add_plain_line(std::string_view text, bool is_bracketed) {
  text = text.substr(0, text.find_last_not_of(' ') + 1);
  const char *next = text.data(), *const end = next + text.size();
  TableRow row;
  row.start = cells_.size();
  for (char separator = 0;;) {
    const char* const gap = next;
    while (next < end && *next == ' ') ++next;
    const bool is_negative = next < end && *next == '-';
    const char* const digits = next += is_negative ? 1 : 0;
    const u64 value = take_digits(next, end);
    if (next == digits || next - digits > 18) break;
    cells_.push(static_cast<i64>(is_negative ? -value : value));
    if (separator == 0 && next < end && (separator = *next) == ' ')
      row.spacing.reserve(reader_.table.width);
    if (separator == ' ')
      row.spacing.push_back(std::min<u64>(digits - gap + (is_negative ? 0 : 1), 99));
    if (next == end) {
      row.width = row.stored = cells_.size() - row.start;
      if (separator == ' ' && columns_skipped(text.find_first_not_of(' '), row.width) > 0) break;
      finish(std::move(row), text, is_bracketed);
      return true;
    }
    if (*next++ != separator ||
        (separator != ',' && separator != ' ' && separator != '\t' && separator != ';'))
      break;
  }
  cells_.erase(row.start, cells_.size() - row.start);
  return false;
}

void RowWriter::add_line(std::string_view text, bool is_bracketed) {
  if (add_plain_line(text, is_bracketed)) return;
  require_memory(reader_.table.options, Wide{text.size()} * 16);  // about what its words take
  // Bars at both ends are a drawn frame, unless a row above has shown that bars only part fields.
  const std::string_view bare = trimmed(text);
  const bool has_frame = bare.size() > 1 && bare.starts_with('|') && bare.ends_with('|');
  bars_only_delimit_ = (bars_only_delimit_ && gap_ == Gap::none) ||
                       (!has_frame && std::ranges::count(text, '|') > 1);
  add_pieces(
      split_into_pieces(has_frame && !bars_only_delimit_ ? bare.substr(1, bare.size() - 2) : text,
                        is_bracketed),
      text, 0, is_bracketed);
}

void RowWriter::add_pieces(std::span<const Piece> pieces, std::string_view source, u64 width,
                           bool is_bracketed) {
  auto [words, is_spaced, has_label] = fields_in(pieces, width > 0);
  is_spaced |= pieces.size() == 1 && width == 0;
  TableRow row;
  const auto first_cell = std::ranges::find_if(words, is_cell_word);
  if (first_cell == words.end() && is_spaced) {
    words = {{trimmed(source), {}}};
    is_spaced = false;
  } else if (is_spaced || has_label) {
    // Here a label takes no column, and the place of the first cell shows which column it is in.
    for (const Word& word : std::span(words.begin(), first_cell))
      row.label += (row.label.empty() || word.text.empty() ? "" : " ") + unquoted(word.text);
    const u64 indent = width == 0 ? static_cast<u64>(first_cell->text.data() - source.data()) : 0;
    words.erase(words.begin(), first_cell);
    words.insert(words.begin(), columns_skipped(indent, words.size()), {{}, {Field::absent}});
  }

  const bool has_scales = std::ranges::any_of(words, [](const Word& word) {
    const Token& token = word.token;
    return !token.scale.is_whole() || token.is_ambiguous || token.scale.notation.is_slashed();
  });
  row.start = cells_.size();
  for (const auto& [text, token, spacing] : words) {
    if (token.field == Field::text || token.field == Field::bad || token.is_ambiguous)
      row.texts.push_back({row.stored, unquoted(text), token.fault});
    if (has_scales) row.scales.push_back(token.scale);
    cells_.push(token.value);
    row.fields.push_back(token.field);
    if (is_spaced) row.spacing.push_back(std::min<unsigned>(spacing, bracket_spacing));
    ++row.stored;
  }
  if (std::ranges::count(row.fields, Field::number) == std::ssize(row.fields) && row.texts.empty())
    row.fields = {};
  row.width = std::max(row.stored, is_spaced ? 0 : width);
  finish(std::move(row), source, is_bracketed);
}

// A short row that is indented past whole cells of the one above starts in a later column.
u64 RowWriter::columns_skipped(u64 indent, u64 count) const {
  if (reader_.table.rows.empty() || gap_ != Gap::none) return 0;
  const TableRow& above = reader_.table.rows.back();
  if (above.spacing.empty() || count >= above.width || indent >= above.source.size()) return 0;
  u64 passed = static_cast<u64>(std::ranges::count(above.fields, Field::absent));
  for (const Word& word : split_into_words(above.source))
    passed += is_cell_word(word) && word.text.end() <= &above.source[indent] ? 1 : 0;
  return count + passed <= above.width ? passed : 0;
}

// A heading of numbers, as pandas prints it, is moved one column to the right if it starts past the
// first field of the row below.
void RowWriter::align_heading_above(TableRow& row) {
  Table& table = reader_.table;
  if (table.rows.empty() || row.spacing.empty() || !row.label.empty()) return;
  TableRow& above = table.rows.back();
  const u64 last = table.rows.size() - 1,
            first_end = row.source.find(' ', row.source.find_first_not_of(' '));
  if (above.spacing.empty() || above.width >= row.width ||
      !table.counts_up({last, 0, last + 1, 3}) || above.source.find_first_not_of(' ') < first_end)
    return;
  cells_.push(0);
  std::shift_right(cells_.data() + above.start, cells_.data() + cells_.size(), 1);
  ++row.start;
  above.fields.resize(above.stored, Field::number);
  above.fields.insert(above.fields.begin(), Field::absent);
  above.spacing.insert(above.spacing.begin(), 0);
  if (!above.scales.empty()) above.scales.emplace(above.scales.begin());
  for (TableRow::Text& text : above.texts) ++text.column;
  above.width = ++above.stored;
}

void RowWriter::finish(TableRow&& row, std::string_view source, bool is_bracketed) {
  constexpr std::size_t longest = 100;
  row.source = source.size() <= longest
                   ? source
                   : std::string(source.substr(
                         0, std::min(source.find_last_of(" ,;\t|", longest), longest))) +
                         "…";
  std::ranges::replace(row.source, '\t', ' ');
  row.line = line;
  row.index = std::max(line - 1, next_index_);
  next_index_ = row.index + 1;
  row.gap_above = std::exchange(gap_, Gap::none);
  row.is_under_rule = std::exchange(has_rule_, false);
  row.is_bracketed = is_bracketed;
  align_heading_above(row);
  reader_.add(std::move(row));
}

}  // namespace loshu::read

#include "read/row_builder.hpp"

#include "read/number.hpp"

#include <bit>
#include <cstring>
#include <memory>
#include <utility>

namespace loshu {
namespace {

// Reads the digits at `next`, the first eight at once. Input's padding makes that safe.
[[gnu::always_inline]] inline u64 take_digits(const char*& next) {
  u64 value = 0;
  if constexpr (std::endian::native == std::endian::little) {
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
  for (; is_digit(*next); ++next) value = value * 10 + static_cast<u64>(*next - '0');
  return value;
}

// In spaces: a comma sets cells less far apart than a space does, and a tab or bar further.
u64 width_of(char separator) { return separator == ',' ? 0 : separator == ' ' ? 1 : 4; }

}  // namespace

std::size_t RowBuilder::add_plain_cells(std::string_view text, bool in_brackets) {
  if (empties_ > 0) return 0;
  const char* next = text.data();
  u64 field = row_.stored, spacing = spacing_;
  char after = 0;  // the last number
  const auto may_follow = [&](char c) {
    return c == ',' || c == ' ' || (!in_brackets && (c == '\t' || c == ';')) || c == '\n' ||
           c == '\r' || c == ']';
  };
  while (true) {
    for (; *next == ' '; ++next) ++spacing;
    const char *digits = next, *end = next;
    auto value = static_cast<i64>(take_digits(end));
    if (end == next) {
      if (*end == '|' && after == ' ')
        for (++end; *end == ' ';) ++end;
      const bool is_negative = *end == '-';
      const u64 bar_spacing = end == next ? 0 : width_of('|') + static_cast<u64>(end - next - 1);
      digits = end += u64{is_negative};
      value = static_cast<i64>(is_negative ? -take_digits(end) : take_digits(end));
      if (end == digits || end - digits > 18 || !may_follow(*end)) break;
      spacing += bar_spacing;
    } else if (end - digits > 18 || !may_follow(*end)) {
      break;
    }
    store_.push(value);
    if (field <= most_spacings) note_spacing(field, spacing);
    ++field;
    after = *end;
    spacing = width_of(after);
    next = end + 1;
    if (after == '\n' || after == '\r' || after == ']') [[unlikely]] {
      --next;
      after = ' ';
      spacing = 0;
      break;
    }
  }
  spacing_ = spacing;
  if (const u64 count = field - row_.stored; count > 0) {
    tally_.mixes |= ends_in_word_ && !awaits_field_;
    row_.stored = field;
    row_.cells += count;
    tally_.longest_streak = std::max(tally_.longest_streak, tally_.streak += count);
    tally_.has_digits = true;
    is_separated_ |= awaits_field_ = after != ' ';
    ends_in_word_ = false;
  }
  return static_cast<std::size_t>(next - text.data());
}

void RowBuilder::add_token(std::string_view token) {
  const Meaning meaning = meaning_of(token);
  meaning.field == Field::word ? add_word(token, meaning.fault) : add_cell(meaning, token);
}

void RowBuilder::add_cell(const Meaning& meaning, std::string_view token) {
  const auto [field, value, fault] = meaning;
  tally_.mixes |= ends_in_word_ && !awaits_field_;
  add_field(field, value);
  ++row_.cells;
  tally_.longest_streak = std::max(tally_.longest_streak, ++tally_.streak);
  tally_.has_digits |= field != Field::blank;
  if (field == Field::bad) keep(token, fault);
}

void RowBuilder::add_word(std::string_view word, std::string_view fault) {
  const Looks looks(word);
  // Three words in a row that are like numbers are no label or remark.
  const bool is_figure = !looks.is_prose && (looks.digit_runs > 0 || looks.is_foreign);
  tally_.figures = !is_figure ? 0 : ends_in_word_ ? tally_.figures + 1 : 1;
  if (tally_.figures == 3) return add_cell({Field::bad, 0, fault}, word);
  if (tally_.longest_streak < 3) is_introduced_ = word.ends_with(':');
  ++tally_.words;
  tally_.prose += u64{looks.is_prose};
  tally_.rules += u64{looks.is_rule};
  tally_.digit_runs += looks.digit_runs;
  tally_.streak = looks.is_numeral ? tally_.streak + 1 : 0;
  tally_.longest_streak = std::max(tally_.longest_streak, tally_.streak);
  tally_.has_digits |= looks.digit_runs > 0 || looks.is_foreign;
  tally_.names_sums |= looks.names_sums && row_.cells == 0;
  tally_.is_html |= looks.is_html;
  tally_.adds |= looks.adds;

  // A phrase is one field, so that labels of any length leave the cells in their columns.
  const bool continues_phrase =
      ends_in_word_ && !awaits_field_ && !looks.is_numeral && (ends_in_prose_ || looks.is_prose);
  if (!continues_phrase) {
    add_field(Field::word, 0);
    keep("", fault);
  }
  if (Token& last = row_.tokens.back(); last.column + 1 == row_.end() && last.text.size() < 200)
    last.text.append(continues_phrase ? " " : "").append(word.substr(0, 200));
  ends_in_word_ = true;
  ends_in_prose_ = continues_phrase || looks.is_prose;
}

void RowBuilder::add_field(Field field, i64 value) {
  if (row_.stored == 0) row_.lead = std::exchange(empties_, 0);
  const auto store = [&](Field stored, i64 stored_value) {
    store_.push(stored_value);
    if (row_.stored <= most_spacings) note_spacing(row_.stored, spacing_);
    if (stored != Field::number) {
      row_.fields.resize(row_.stored, Field::number);
      row_.fields.push_back(stored);
    }
    ++row_.stored;
  };
  if (empties_ > 0) spacing_ = 0;  // empty fields are no wide gap
  for (; empties_ > 0; --empties_) store(Field::empty, 0);
  store(field, value);
  spacing_ = 0;
  awaits_field_ = ends_in_word_ = false;
}

void RowBuilder::keep(std::string_view token, std::string_view fault) {
  constexpr std::size_t most_kept = 64;
  if (row_.tokens.size() < most_kept)
    row_.tokens.push_back({row_.end() - 1, std::string(token.substr(0, 200)), fault});
}

void RowBuilder::note_spacing(u64 field, u64 width) {
  spacings_[field] = static_cast<char>(std::min<u64>(width, Row::bracket_spacing));
}

void RowBuilder::add_separator(char separator) {
  if (awaits_field_) ++empties_;
  awaits_field_ = is_separated_ = true;
  spacing_ += width_of(separator);
}

void RowBuilder::add_equals_sign() {
  if (tally_.longest_streak >= 3) return;
  is_introduced_ = true;
  tally_.names_sums |= tally_.adds;  // 8+1+6=15 is text
}

void RowBuilder::open_bracket() {
  const bool is_row = tally_.words == 0 ? row_.stored >= 3 : tally_.longest_streak >= 3;
  if (!is_row && !is_bracketed_ && row_.stored > 0) {
    name_.words += tally_.words + row_.cells;
    name_.prose += tally_.prose;
    name_.names_sums |= tally_.names_sums;
    name_.is_html |= tally_.is_html;
    drop_fields();
  }
  empties_ = 0;
  awaits_field_ = true;
  is_separated_ = false;
  spacing_ = Row::bracket_spacing;
}

void RowBuilder::close_bracket() {
  is_bracketed_ = row_.stored > 0;
  spacing_ = Row::bracket_spacing;
}

void RowBuilder::drop_fields() {
  store_.erase(store_.size() - row_.stored, row_.stored);
  row_ = {};
  tally_ = {};
}

Row::Kind RowBuilder::kind() const {
  using enum Row::Kind;
  const u64 words = tally_.words + name_.words, cells = row_.cells;
  if (words == 0) return pure;
  if (tally_.is_html || name_.is_html) return html;
  if (tally_.names_sums || name_.names_sums) return text;
  if (tally_.prose + name_.prose > 0)
    return tally_.longest_streak >= 3 || (cells >= 2 && cells > words) ? doubtful : text;
  const bool is_wide = cells + tally_.words >= 3 || (cells > 0 && row_.width >= 3);
  return is_wide || tally_.digit_runs >= 3 ? doubtful : text;
}

Row& RowBuilder::finish() {
  row_.width = row_.end() + empties_ + u64{is_separated_ && awaits_field_};
  row_.start = store_.size() - row_.stored;
  row_.kind = kind();
  row_.words = tally_.words + name_.words;
  row_.has_digits = tally_.has_digits;
  row_.prose = tally_.prose + name_.prose;
  const bool is_wordy = row_.prose >= (row_.words >= 4 ? 2 : 3);
  row_.is_sentence = is_wordy && !(is_introduced_ && exact_root(tally_.longest_streak) >= 3);
  // "Ann,,5," may be a title, or a name and a row with blanks.
  if (row_.kind == Row::Kind::text && row_.is_labelled() && row_.tokens.size() == 1 &&
      row_.cells > 0 && row_.width > 3 && is_separated_ && !tally_.mixes && !tally_.names_sums) {
    row_.kind = Row::Kind::doubtful;
    row_.is_sentence = true;
  }
  row_.indent = spacings_[0] < Row::bracket_spacing ? spacings_[0] : 0;

  const std::string_view spacing(&spacings_[1],
                                 std::clamp<u64>(row_.stored, 1, most_spacings + 1) - 1);
  if (!spacing.empty() &&
      (spacing.find_first_not_of(spacing[0]) != spacing.npos || spacing[0] == Row::bracket_spacing))
    row_.spacing = spacing;

  const bool is_lone_blank = row_.width == 1 && row_.field(0) == Field::blank;
  if (is_unnamed() &&
      (is_lone_blank || (row_.cells == 0 && tally_.rules > 0 && tally_.rules == tally_.words)))
    drop_fields();
  return row_;
}

void RowBuilder::restart() {
  std::destroy_at(&row_);  // assigning an empty row takes several times as long
  std::construct_at(&row_);
  tally_ = name_ = {};
  empties_ = spacing_ = 0;
  awaits_field_ = true;
  is_separated_ = is_bracketed_ = ends_in_word_ = is_introduced_ = false;
}

}  // namespace loshu

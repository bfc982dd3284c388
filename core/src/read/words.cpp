#include "read/words.hpp"

#include "read/table.hpp"

#include <cctype>
#include <utility>

namespace loshu::read {
namespace {

using Parts = std::vector<std::vector<Word>>;  // the words of each piece

// In spaces: a comma sets cells less far apart than a space does, and a tab or bar further.
unsigned width_of(char separator) { return separator == ',' ? 0 : separator == ' ' ? 1 : 4; }

// Where a field that starts at `at` may end: after its quotes, if it has them.
std::size_t past_quotes(std::string_view line, std::size_t at) {
  std::size_t end = line.find_first_not_of(' ', at);
  if (end == line.npos || line[end] != '"') return at;
  do end = line.find('"', end + 1);
  while (end != line.npos && line.substr(++end).starts_with('"'));
  return end == line.npos ? at : end;
}

std::vector<Piece> split_at(std::string_view line, std::string_view delimiters, unsigned spacing) {
  std::vector<Piece> pieces;
  for (std::size_t at = 0, end = 0; at <= line.size(); at = end + 1) {
    end = std::min(line.find_first_of(delimiters, past_quotes(line, at)), line.size());
    pieces.push_back({line.substr(at, end - at), spacing});
  }
  return pieces;
}

bool is_letter(unsigned char c) { return std::isalpha(c) != 0 || c >= 0x80; }

// A word that ends a label or starts a remark, such as "Ann:", "=", "#" or "A006052".
bool is_marker(std::string_view word) {
  return word.ends_with(':') || word.ends_with(']') || word.starts_with('(') ||
         std::ranges::none_of(word, is_letter) || (is_letter(word[0]) && is_digit(word.back()));
}

// Such as 2L, 0x1F or (5): no number, but no word either.
bool is_figure(const Word& word) {
  const std::string_view text = trimmed(word.text, "(-.");
  return word.token.field == Field::text && !text.empty() && is_digit(text[0]) &&
         !text.ends_with(':');
}

void make_text(std::span<Word> words) {
  for (Word& word : words)
    if (word.token.field != Field::text) word.token = {};
}

// "3 x 3", where the x would otherwise be a blank, or a score such as "8 / 10".
bool starts_with_size_or_score(std::span<const Word> words) {
  if (words.size() < 3 || words[0].token.field != Field::number ||
      (words.size() > 3 && is_cell_word(words[3])))
    return false;
  return words[1].text == "/" || (words[1].text == "x" && words[0].text == words[2].text);
}

// Turns numbers that are part of a phrase into text. Three in a row are cells, and any before them
// belong to a label. Fewer are text, unless the piece is mostly cells, or they lie between a marker
// and a delimiter. Numbers in the middle of a sentence, or in "3 x 3", are always text.
void find_phrases(std::span<Word> words, bool follows_delimiter, bool precedes_delimiter) {
  const auto cells = std::ranges::count_if(words, is_cell_word);
  const bool is_sentence = 2 * cells < std::ssize(words) && !is_cell_word(words[0]) &&
                           !is_cell_word(words.back()) && !is_marker(words.back().text);
  if (starts_with_size_or_score(words) || (is_sentence && cells > 0)) return make_text(words);
  const bool has_letters = std::ranges::any_of(
      words, [](const Word& word) { return std::ranges::any_of(word.text, is_letter); });
  const bool is_mostly_cells = 3 * cells >= 2 * std::ssize(words) || (cells > 2 && !has_letters) ||
                               (follows_delimiter && words[0].text == "...");
  bool is_in_label = !words.empty() && !is_cell_word(words[0]);
  for (auto run = words.begin(), end = run;
       (run = std::find_if(end, words.end(), is_cell_word)) != words.end();) {
    end = std::find_if_not(run, words.end(), is_cell_word);
    if (end - run >= 3) {
      if (std::exchange(is_in_label, false)) make_text({words.begin(), run});
    } else if (!is_mostly_cells &&
               !(end == words.end() && precedes_delimiter && is_marker(run[-1].text)) &&
               !(run == words.begin() && follows_delimiter && is_marker(end->text))) {
      make_text({run, end});
    }
  }
}

// The piece's words. An empty piece gives one empty word.
std::vector<Word> words_in(const Piece& piece, bool is_delimited) {
  if (piece.token) return {{piece.text, *piece.token}};
  // Only where something else parts the cells is the space in "1 1/2" known to be inside one.
  if (const std::string_view text = trimmed(piece.text);
      is_delimited && text.find(' ') != text.npos)
    if (const Token token = token_of(text); token.scale.notation.form == Notation::Form::mixed)
      return {{text, token}};
  std::vector<Word> words;
  if (!trimmed(piece.text, " \t,\"").empty())
    words = split_into_words(piece.text, piece.spacing == bracket_spacing);
  if (words.empty()) words.push_back({piece.text, {Field::empty}});
  return words;
}

bool is_empty_part(const std::vector<Word>& words) { return is_empty(words[0].token.field); }

// A row that is mostly figures is meant for cells, and must not be skipped as text. Figures that
// stand apart are marks, such as 80%.
void treat_figures_as_bad_cells(Parts& parts) {
  u64 cells = 0, figures = 0, other_texts = 0;
  bool follows_word = false, has_neighbours = false;
  for (const std::vector<Word>& words : parts) {
    for (const Word& word : words) {
      const Field field = word.token.field;
      if (!is_empty(field))
        ++(is_figure(word) ? figures : field == Field::text ? other_texts : cells);
      has_neighbours |= std::exchange(follows_word, !is_empty(field)) && is_figure(word);
    }
  }
  if (figures < std::max<u64>(3, cells) || other_texts > 1 || !has_neighbours) return;
  for (std::vector<Word>& words : parts)
    for (Word& word : words)
      if (is_figure(word)) word.token.field = Field::bad;
}

// A field of several words, such as "Mark: 7" or "8 / 10", becomes text, so that it does not shift
// the fields after it. But a whole row or square may have been typed into one field. And a line of
// text, unlike a workbook's row, may have a label before its first cell, or a remark such as "= 15"
// after its last.
void keep_one_field_each(Parts& parts, bool is_from_workbook) {
  const auto cells_in = [](const auto& words) {
    return std::ranges::count_if(words, is_cell_word);
  };
  const auto is_one_cell = [&](const auto& words) {
    return words.size() == 1 && cells_in(words) == 1;
  };
  const bool may_have_rows = std::ranges::count_if(parts, is_one_cell) < 3;
  for (std::vector<Word>& words : parts) {
    const bool is_row = may_have_rows && is_cell_word(words[0]) && cells_in(words) > 2;
    const bool has_label = &words == &parts.front() && cells_in(words) == 1;
    const bool has_remark = &words == &parts.back() && words.size() > 1 && is_cell_word(words[0]) &&
                            !is_cell_word(words[1]) && is_marker(words[1].text);
    if (words.size() > 1 && !is_row && (is_from_workbook || (!has_label && !has_remark)))
      make_text(words);
  }
}

void append_joining_text(std::span<const Word> words, std::vector<Word>& all) {
  for (std::size_t k = 0; k < words.size(); ++k) {
    if (k > 0 && words[k].token.field == Field::text && all.back().token.field == Field::text)
      all.back().text = {all.back().text.begin(), words[k].text.end()};
    else
      all.push_back(words[k]);
  }
}

}  // namespace

// Any other delimiter that comes twice beats the comma, which may be in numbers.
std::vector<Piece> split_into_pieces(std::string_view line, bool is_bracketed) {
  if (is_bracketed && line.find_first_of("[({") != line.npos)
    return split_at(line, "[({])}", bracket_spacing);
  std::vector<Piece> best{{line}};
  for (const char* delimiter : {"\t", "|", ";", "&"}) {
    if (line.find(*delimiter) == line.npos) continue;
    if (*delimiter == '&' && line.find(",,") != line.npos) continue;  // "Ann & Bob" in a sheet
    auto pieces = split_at(line, delimiter, width_of(*delimiter));
    if (pieces.size() > best.size()) best = std::move(pieces);
  }
  if (best.size() > 2 || line.find(',') == line.npos) return best;
  // In "4,5;9,0" and "800 1,024 600" the comma is part of a number.
  std::vector<Piece> others = best.size() > 1 ? best : split_at(line, " ", 1),
                     pieces = split_at(line, ",", 0);
  std::erase_if(others, [](const Piece& piece) { return piece.text.empty(); });
  const auto is_number = [](const Piece& piece) { return is_cell(token_of(piece.text).field); };
  return others.size() > 1 && std::ranges::all_of(others, is_number) ? best : pieces;
}

std::vector<Word> split_into_words(std::string_view text, bool is_bracketed) {
  std::vector<Word> words;
  unsigned spacing = 0;
  for (std::size_t at = 0, stretch_end = 0; at < text.size();) {
    if (std::string_view(" \t\n;|&,").find(text[at]) != text.npos) {
      spacing += width_of(text[at++]);
      continue;
    }
    const bool starts_stretch = at >= stretch_end;
    if (starts_stretch) stretch_end = std::min(text.find_first_of(" \t\n;|&", at), text.size());
    std::string_view word = text.substr(at, stretch_end - at);
    if (is_bracketed || !starts_stretch || !is_number_with_commas(trimmed(word, "\"")))
      word = word.substr(0, word.find(','));
    if (word != "\"") words.push_back({word, token_of(word), std::exchange(spacing, 0)});
    at += word.size();
  }
  return words;
}

Fields fields_in(std::span<const Piece> pieces, bool is_from_workbook) {
  Parts parts;
  parts.reserve(pieces.size());
  for (const Piece& piece : pieces)
    parts.push_back(words_in(piece, is_from_workbook || pieces.size() > 1));
  treat_figures_as_bad_cells(parts);
  // Only a spreadsheet leaves a field empty, other than by a delimiter at the end of the line.
  const bool is_delimited = pieces.empty() || pieces[0].spacing != bracket_spacing;
  if (is_from_workbook ||
      (is_delimited && std::any_of(parts.begin(), parts.end() - 1, is_empty_part)))
    keep_one_field_each(parts, is_from_workbook);

  Fields fields;
  for (std::size_t k = 0; k < parts.size(); ++k) {
    find_phrases(parts[k], is_delimited && k > 0, is_delimited && k + 1 < parts.size());
    const auto cells = std::ranges::count_if(parts[k], is_cell_word);
    // A whole square in one field, as a form saves it, takes as many columns as it has cells.
    const bool is_square = k > 0 && exact_root(static_cast<u64>(cells)) > 2;
    fields.is_spaced |= (cells > 1 && !is_square) || !is_delimited;
    fields.has_label |= k == 0 && cells == 1 && parts[k].size() > 1;
    parts[k][0].spacing += pieces[k].spacing;
    append_joining_text(parts[k], fields.words);
  }
  if (fields.is_spaced)
    std::erase_if(fields.words, [](const Word& word) { return word.token.field == Field::empty; });
  return fields;
}

}  // namespace loshu::read

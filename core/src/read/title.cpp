#include "read/title.hpp"

#include <boost/algorithm/string/replace.hpp>

namespace loshu {
namespace {

constexpr std::string_view separators = ",;\t|", padding = " ,;\t|";

// Without the padding and quotes that a spreadsheet adds.
std::string unpadded(std::string_view line) {
  const auto first = line.find_first_not_of(padding);
  if (first == std::string_view::npos) return "";
  std::string title(line.substr(first, line.find_last_not_of(padding) + 1 - first));
  if (title.size() < 2 || !title.starts_with('"') || !title.ends_with('"')) return title;
  const std::string inner = title.substr(1, title.size() - 2);
  const bool is_one_field = boost::replace_all_copy(inner, "\"\"", "").find('"') == inner.npos;
  return is_one_field ? boost::replace_all_copy(inner, "\"\"", "\"") : title;
}

// A line's fields or, if `at_gaps`, its phrases between wide gaps. Empty fields keep their places.
std::vector<std::string> pieces_of(std::string_view line, bool at_gaps) {
  std::vector<std::string> pieces;
  bool is_quoted = false;
  for (std::size_t start = 0, i = 0; i <= line.size(); ++i) {
    const std::string_view rest = line.substr(i);
    is_quoted ^= rest.starts_with('"');
    const bool parts = at_gaps ? rest.starts_with("  ") || rest.starts_with('\t')
                               : rest.substr(0, 1).find_first_of(separators) == 0;
    if (!rest.empty() && (is_quoted || !parts)) continue;
    pieces.push_back(unpadded(line.substr(start, i - start)));
    start = i + 1;
  }
  if (at_gaps) std::erase(pieces, "");
  return pieces;
}

void add_word(Title& title, const std::string& word) {
  if (!word.empty()) title = title ? *title + " " + word : word;
}

// As "A,B,C" and "V1 V2 V3" are, over that many columns.
bool is_headings(std::string_view line, u64 columns) {
  auto names = pieces_of(boost::replace_all_copy(std::string(line), " ", ","), false);
  std::erase(names, "");
  if (columns < 3 || names.size() < columns) return false;
  const auto stem = [&](std::size_t k) { return names[k].substr(0, names[k].size() - 1); };
  return stem(1) == stem(2) && names[2].back() == names[1].back() + 1;
}

// In a table, each block has the fields above it and the one before them. Otherwise
// each has a phrase, or all have the whole line.
std::vector<Title> shared_out(std::string_view line, std::span<const Grid* const> blocks) {
  std::vector<Title> titles(blocks.size(), unpadded(line));
  if (blocks.size() == 1) return titles;
  const auto fields = pieces_of(line, false), phrases = pieces_of(line, true);
  if (fields.size() > blocks[0]->column(0) + blocks[0]->width()) {
    for (u64 k = 0, column = 0; k < blocks.size(); ++k) {
      const u64 first = blocks[k]->column(0), end = first + blocks[k]->width();
      titles[k].reset();
      for (column = std::max(column, first - std::min<u64>(first, 1));
           column < std::min<u64>(end, fields.size()); ++column)
        add_word(titles[k], fields[column]);
    }
  } else if (phrases.size() == blocks.size()) {
    std::ranges::copy(phrases, titles.begin());
  }
  return titles;
}

}  // namespace

Title label_of(const Grid& grid) {
  const auto words_before = [&](const Row& row) {
    u64 first = grid.column(0);
    while (first > row.lead && !is_cell(row.field(first - 1))) --first;
    Title words;
    for (const Token& token : row.tokens)
      if (token.column == Token::hanging ? first == 0
                                         : token.column >= first && token.column < grid.column(0))
        add_word(words, token.text);
    return words;
  };
  Title label = grid.row(0).tokens.empty() ? std::nullopt : words_before(grid.row(0));
  for (u64 r = 1; r < grid.height() && label; ++r)
    if (words_before(grid.row(r)).value_or(*label) != label) return std::nullopt;
  const bool is_mark = label && label->find_first_not_of("-*>#%+:/ ") == std::string::npos;
  return is_mark ? std::nullopt : label;
}

void Titles::add(const Row& text) {
  // What has enough numbers for a square is not dropped without a note.
  if (unpadded(text.text).empty() || text.cells >= 9) return notes_.add(Note::text, text.line);
  if (lines_.size() == 2) {
    notes_.add(Note::text, lines_[0].number);
    lines_.erase(lines_.begin());
  }
  follows_block_ &= text.touches_above();
  lines_.push_back({text.line, text.text, follows_block_});
}

std::vector<Title> Titles::take(std::span<const Grid* const> blocks) {
  std::vector<Title> titles(blocks.size());
  std::ranges::transform(blocks, titles.begin(), [](const Grid* grid) { return label_of(*grid); });

  const Grid& first = *blocks[0];
  const bool stands_off = !first.row(0).touches_above();
  const auto line = std::find_if(lines_.rbegin(), lines_.rend(), [&](const Line& above) {
    return above.number < first.first_line() && !is_headings(above.text, first.width());
  });
  // Text nearer to the block above is about that one, unless that one's title stood off as well.
  const bool is_title = line != lines_.rend() && !titles[0] &&
                        (!line->touches_block || !stands_off || titles_stand_off_);
  if (is_title) {
    std::vector<Title> shares = shared_out(line->text, blocks);
    for (std::size_t k = 0; k < blocks.size(); ++k)
      if (!titles[k]) titles[k] = std::move(shares[k]);
    lines_.erase(std::next(line).base());
  }
  skip_all();
  titles_stand_off_ = is_title && stands_off;
  follows_block_ = true;
  return titles;
}

void Titles::skip_above_empty_grid() {
  if (lines_.empty()) return;
  notes_.add(Note::empty_grid, lines_.back().number);
  lines_.pop_back();
}

void Titles::skip_all() {
  for (const Line& line : lines_) notes_.add(Note::text, line.number);
  lines_.clear();
}

}  // namespace loshu

// R, MATLAB and Octave print a wide matrix in strips of columns, each under a header.
#pragma once

#include "read/words.hpp"

#include <functional>
#include <regex>

namespace loshu::read {

// Joins the strips, and passes on every line but their headers, with its number.
class WrappedColumns {
 public:
  explicit WrappedColumns(std::function<void(std::string_view, u64)> sink)
      : sink_(std::move(sink)) {}

  void add_line(std::string_view line, u64 number) {
    if (const u64 column = first_column(line); column == 1 || (column > 1 && is_open())) {
      if (column == 1) flush();
      ++strips_;
      strip_rows_ = 0;
      has_strip_ended_ = false;
      return;
    }
    const std::vector<Word> words = is_open() ? split_into_words(line) : std::vector<Word>{};
    if (is_open() && words.empty()) return void(has_strip_ended_ = strip_rows_ > 0);
    if (!is_open() || has_strip_ended_ || !is_cell_word(words.back()) || words[0].text == "[1]" ||
        (strips_ > 1 && strip_rows_ == rows_.size())) {
      flush();
      return sink_(line, number);
    }
    // Each strip has the rows' labels again, such as "[1,]".
    const auto first_cell = std::ranges::find_if(words, is_cell_word);
    if (strips_ == 1) rows_.emplace_back("", number);
    rows_[strip_rows_++].first.append(" ").append(first_cell->text.begin(), line.end());
  }

  // Passes on the rows that wait for more strips.
  void flush() {
    for (const auto& [row, number] : rows_) sink_(row, number);
    if (!rows_.empty()) sink_("", rows_.back().second);
    rows_.clear();
    strips_ = 0;
  }
  bool is_open() const { return strips_ > 0; }

 private:
  // The first column that a header names, as in "[,5] [,6]", "Column 4" or "Columns 1 through 3:".
  // It is 0 for any other line.
  static u64 first_column(std::string_view line) {
    line = trimmed(line, " \t:");
    if (!line.starts_with("[,") && !line.starts_with("Column")) return 0;
    static const std::regex header(
        R"(\[,(\d{1,9})\]|Columns? (\d{1,9})( (through|and|to) \d{1,9})?$)");
    std::cmatch found;
    if (!std::regex_search(line.begin(), line.end(), found, header,
                           std::regex_constants::match_continuous))
      return 0;
    return std::stoull(found.str(1) + found.str(2));
  }

  std::function<void(std::string_view, u64)> sink_;
  std::vector<std::pair<std::string, u64>> rows_;
  u64 strips_ = 0, strip_rows_ = 0;
  bool has_strip_ended_ = false;
};

}  // namespace loshu::read

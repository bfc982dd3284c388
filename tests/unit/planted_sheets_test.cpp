// Random squares, written in random ways, come back exactly or are refused.
#include "reading.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

using namespace loshu;
using namespace loshu::testing;

namespace {

struct Style {
  std::string start, between, end, beside;  // of a row; between its cells; between neighbours
  std::vector<std::string> blanks{"_", "?", "."};
  bool is_sheet = false;  // every line is padded to one width, and an empty field is a blank
  bool is_aligned = false;
};

class RandomSheet : RandomChoices {
 public:
  explicit RandomSheet(u64 seed) : RandomChoices(seed) {
    const std::string separator = pick<std::string>({",", ";", "\t", "|", ", "});
    style_ = pick<Style>(
        {{"", separator, "", separator + separator, {"", "", "_"}, true},
         {"", separator, "", separator + separator, {""}, true},
         {"", " ", "", "    "},
         {"  ", "  ", "", "      ", {"_", "."}, false, true},
         {"[", pick<std::string>({" ", ", ", ","}), "]", pick<std::string>({" ", "   "})},
         {"| ", " | ", " |", "   ", {" "}, false, true}});
    line_end_ = pick<std::string>({"\n", "\r\n", "\r"});
    margin_ = style_.is_sheet ? below(3) : 0;
    if (style_.is_sheet && below(2) == 0) add_line({});
    for (u64 bands = 1 + below(3); bands > 0; --bands) add_band();
    lines_.pop_back();  // an empty last row could be nothing but blanks
    for (Line& line : lines_) {
      if (style_.is_sheet)
        for (; line.fields < widest_; ++line.fields) line.text += style_.between;
      text += line.text + line_end_;
    }
  }

  bool has_bare_bars() const { return style_.between == "|"; }

  std::string text;
  std::vector<std::string> squares, titles;

 private:
  struct Line {
    std::string text;
    u64 fields = 1;
  };

  // A square whose outer lines are all blank could be taken for a smaller one by anybody.
  Cells random_square(u64 n) {
    std::vector<i64> values(n * n);
    std::iota(values.begin(), values.end(), pick<i64>({1, 1, 1, -20, 995, i64{1} << 61}));
    for (u64 k = 1; k < values.size(); ++k) std::swap(values[k], values[below(k + 1)]);
    const u64 blanks_in_ten = pick<u64>({0, 0, 1, 5});
    Cells cells(n);
    for (u64 k = 0; k < n * n; ++k) {
      const bool pins_corner = k == 0 || k == n * n - 1;
      const bool is_blank = below(10) < blanks_in_ten && !(pins_corner && style_.blanks[0] != "_");
      cells[k / n].push_back(is_blank ? std::nullopt : std::optional(values[k]));
    }
    return cells;
  }

  void add_line(Line line) {
    for (u64 k = 0; k < margin_; ++k) line.text.insert(0, style_.between);
    widest_ = std::max(widest_, line.fields += margin_);
    lines_.push_back(std::move(line));
  }

  std::string row_text(const std::vector<std::optional<i64>>& row, std::size_t width) {
    std::vector<std::string> cells;
    cells.reserve(row.size());
    for (const auto& cell : row)
      cells.push_back(fmt::format("{:>{}}", cell ? std::to_string(*cell) : pick(style_.blanks),
                                  style_.is_aligned ? width : 0));
    return fmt::format("{}{}{}", style_.start, fmt::join(cells, style_.between), style_.end);
  }

  void add_band() {
    std::string title;
    if (below(2) == 0) {
      title = pick<std::string>({"Ann", "Pupil 7", "Größe 5", "Result 2 of 12", "Sample (4)",
                                 "3 x 3", "swapped cells [3 5]", "Try 1: 8 1 6 was wrong"});
      add_line({title});
    }
    const bool has_label = title.empty() && style_.end.empty() && !style_.is_sheet && below(2) == 0;
    if (has_label) title = pick<std::string>({"Ann", "Pupil 7:", "mine is"});
    const u64 n = 3 + below(5), count = pick<u64>({1, 1, 2, 3});
    std::vector<Cells> band;
    std::size_t width = 0;
    for (u64 k = 0; k < count; ++k) {
      squares.push_back(grid_text(band.emplace_back(random_square(n))));
      titles.push_back(k == 0 || !style_.is_sheet ? title : "");
      for (const auto& row : band.back())
        for (const auto& cell : row)
          width = std::max(width, std::to_string(cell.value_or(0)).size());
    }
    for (u64 r = 0; r < n; ++r) {
      std::vector<std::string> rows;
      rows.reserve(count);
      for (const Cells& cells : band) rows.push_back(row_text(cells[r], width));
      add_line({fmt::format("{}{}", has_label && r == 0 ? title + " " : "",
                            fmt::join(rows, style_.beside)),
                count * (n + 1) - 1});
    }
    add_line({});
  }

  Style style_;
  std::string line_end_;
  u64 margin_ = 0, widest_ = 0;
  std::vector<Line> lines_;
};

}  // namespace

TEST_CASE("random squares in random layouts come back exactly, or are refused") {
  const u64 trials = trials_or(2000);
  u64 refused = 0;
  for (u64 seed = 0; seed < trials; ++seed) {
    const RandomSheet written(seed);
    const Read read(written.text, {"f"}, 1 + seed % 97);
    CAPTURE(seed, written.text, read.refusals);
    if (read.refusals.empty()) {
      CHECK(read.blocks == written.squares);
      std::vector<std::string> titles = written.titles;
      // Bare bars round a title look like a drawn frame, which moves it left, to serve its whole
      // row.
      for (u64 k = 1; k < std::min(titles.size(), read.titles.size()) && written.has_bare_bars();
           ++k)
        if (titles[k].empty() && read.titles[k] == titles[k - 1]) titles[k] = titles[k - 1];
      CHECK(read.titles == titles);
      continue;
    }
    ++refused;

    for (const std::string& block : read.blocks)
      if (block != "unreadable") CHECK(std::ranges::count(written.squares, block) > 0);
  }
  CHECK(refused < trials / 8);
}

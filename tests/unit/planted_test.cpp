// One known grid, in a random format with random margins, is read exactly or refused as ambiguous.
#include "oracles.hpp"
#include "reading.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <sstream>

using namespace loshu;
using namespace loshu::testing;

namespace {

using Line = std::vector<std::string>;
using Sheet = std::vector<Line>;

class Planted : RandomChoices {
 public:
  explicit Planted(u64 seed) : RandomChoices(seed), n_(pick<u64>({3, 3, 3, 4, 4, 5, 7, 8, 9})) {
    plant();
    const u64 source = below(12);
    source < 5    ? write_delimited()
    : source < 8  ? write_ruled_or_spaced(source)
    : source < 10 ? write_bracketed()
                  : write_wrapped();
    const auto prefix =
        pick<std::string>({"", "", "", "", "", "> ", "INFO ", "%e A006052 ", "[main] "});
    const auto line_end = pick<std::string>({"\n", "\n", "\r\n", "\r"});
    for (const std::string& line : lines_) text.append(prefix).append(line).append(line_end);
  }

  std::string text, grid;
  std::optional<CellRange> range;  // if the source keeps a spreadsheet's places
  bool has_wrong_sum = false;

 private:
  // A right square, one with a typo or in no order at all, or a puzzle.
  void plant() {
    Rows rows = n_ % 2 == 1 ? oracle::siamese(n_) : oracle::swap(n_);
    for (u64 turns = below(4); turns > 0; --turns) rows = turned_clockwise(rows);
    const u64 kind = below(6);
    const auto any_cell = [&]() -> i64& { return rows[below(n_)][below(n_)]; };
    if (kind == 0) any_cell() += 1;
    for (u64 swaps = kind == 1 ? 1 + below(n_ * n_) : 0; swaps > 0; --swaps)
      std::swap(any_cell(), any_cell());
    cells_ = cells_of(rows);
    const u64 blanks_in_ten = kind < 3 ? 0 : pick<u64>({1, 4, 6, 8}), kept = below(n_ * n_);
    for (u64 k = 0; k < n_ * n_; ++k)
      if (k != kept && below(10) < blanks_in_ten) cells_[k / n_][k % n_].reset();
    grid = grid_text(cells_);
    is_whole_ = grid.find('_') == std::string::npos;
  }

  Sheet plain_sheet(const std::string& blank) {
    const auto form = pick<std::string>({"{}", "{}", "{}", "{}", "{}.0", "\x1b[1;32m{}\x1b[0m"});
    Sheet sheet(n_);
    for (u64 r = 0; r < n_; ++r)
      for (const auto& cell : cells_[r])
        sheet[r].push_back(cell ? fmt::format(fmt::runtime(form), *cell) : blank);
    return sheet;
  }

  // Each line's true sum, or one number for all: the right one, or not.
  std::string stated_sum(u64 kind, u64 line, bool is_row) {
    i64 sum = 0;
    bool is_full = true;
    for (u64 k = 0; k < n_; ++k) {
      const auto cell = is_row ? cells_[line][k] : cells_[k][line];
      sum += cell.value_or(0);
      is_full &= cell.has_value();
    }
    const i64 stated = kind == 0 ? sum : static_cast<i64>(normal_sum(n_)) + (kind == 1 ? 2 : 0);
    has_wrong_sum |= is_full && stated != sum;
    return std::to_string(stated);
  }

  Sheet dressed_sheet(const std::string& blank) {
    Sheet sheet = plain_sheet(blank);
    const u64 sums = below(2) == 0 ? 0 : 1 + below(3), kind = below(4);
    for (u64 r = 0; r < n_ && sums % 2 == 1; ++r) sheet[r].push_back(stated_sum(kind, r, true));
    if (sums >= 2) {
      Line& last = sheet.emplace_back(sheet[0].size());
      for (u64 c = 0; c < n_; ++c) last[c] = stated_sum(kind, c, false);
      if (sums == 3 && below(2) == 0) last[n_] = to_string(normal_sum(n_));
    }
    const auto name = [](u64 style, u64 k, const char* stem) {
      return style == 1 ? fmt::format("{}{}", stem, static_cast<char>('A' + k))
                        : std::to_string(k + style - 2);
    };
    const u64 heading = below(2) * (1 + below(3)), labels = below(2) * (1 + below(3));
    for (u64 r = 0; r < sheet.size() && labels > 0; ++r)
      sheet[r].insert(sheet[r].begin(),
                      r < n_ ? name(labels, r, "row ") : pick<std::string>({"", "Total"}));
    if (heading > 0) {
      Line top(sheet[0].size());
      for (u64 c = 0; c < n_; ++c) top[c + (labels > 0 ? 1 : 0)] = name(heading, c, "");
      if (sums % 2 == 1) top.back() = pick<std::string>({"", "Sum"});
      sheet.insert(sheet.begin(), top);
    }
    corner_ = {heading > 0 ? 1U : 0U, labels > 0 ? 1U : 0U, n_, n_};
    has_margins_ = heading + labels + sums > 0;
    return sheet;
  }

  void write_delimited() {
    Sheet sheet = dressed_sheet(pick<std::string>({"", "", "", "_", "x", "-", "?"}));
    const u64 top = below(2) * below(3), left = below(2) * below(3), width = sheet[0].size() + left;
    for (Line& line : sheet) line.insert(line.begin(), left, "");
    sheet.insert(sheet.begin(), top, Line(width));
    const bool has_title = below(3) == 0;
    if (has_title)
      sheet.emplace(sheet.begin(), width)->at(0) =
          has_margins_ && below(2) == 0 ? "2024" : "Class 7";
    // After a puzzle, empty lines could be nothing but its blanks.
    for (u64 more = is_whole_ ? below(2) * below(3) : 0; more > 0; --more)
      sheet.emplace_back(width);
    const auto delimiter = pick<std::string>({",", ",", ";", "\t"});
    const std::string end = is_whole_ && below(4) == 0 ? delimiter : "";
    for (const Line& line : sheet)
      lines_.push_back(fmt::format("{}{}", fmt::join(line, delimiter), end));
    range = CellRange{{corner_.row + top + (has_title ? 1 : 0), corner_.col + left, n_, n_}};
  }

  void write_ruled_or_spaced(u64 source) {
    const bool is_spaced = source == 5, is_latex = source == 6;
    if (below(3) == 0) lines_ = {"A square of order 9 or less", ""};
    if (is_latex) lines_.emplace_back(R"(\begin{tabular}{|c|c|c|} \hline)");
    const auto bar = pick<std::string>({"|", "│"}),
               rule = pick<std::string>({"", "|---|---|", "├──┼──┤", "+---+"});
    for (const Line& line : dressed_sheet(pick<std::string>({is_spaced ? "." : "", "_", "x"}))) {
      std::string row;
      for (const std::string& field : line)
        row += std::string(8 - std::min<u64>(
                                   field.starts_with('\x1b') ? field.size() - 11 : field.size(), 7),
                           ' ') +
               field +
               (is_spaced  ? ""
                : is_latex ? "&"
                           : bar);
      if (is_latex) row.replace(row.size() - 1, 1, R"( \\ \hline)");
      lines_.push_back(is_spaced || is_latex ? row : bar + row);
      if (!is_spaced && !is_latex && !rule.empty()) lines_.push_back(rule);
    }
    if (is_latex) lines_.emplace_back(R"(\end{tabular})");
  }

  void write_bracketed() {
    struct Brackets {
      const char *start, *row_start, *between, *row_end, *between_rows, *end;
    };
    const auto style = pick<Brackets>({{"[", "[", ", ", "]", ",\n ", "]"},
                                       {"array([", "[", ", ", "]", ",\n", "], dtype=object)"},
                                       {"[", "[", " ", "]", "\n ", "]"},
                                       {"{\"square\": [\n", "[\n", ",\n", "\n]", ",\n", "\n]}"},
                                       {"A = [", "", " ", "", ";\n", "];"},
                                       {"int a[][] = {\n", "{", ",", "}", ",\n", "\n};"},
                                       {"", "[", ", ", "]", "\n", ""}});
    Line rows;
    for (const Line& line : plain_sheet(pick<std::string>({"null", "None", "nan", "_"})))
      rows.push_back(
          fmt::format("{}{}{}", style.row_start, fmt::join(line, style.between), style.row_end));
    std::istringstream all(
        fmt::format("{}{}{}", style.start, fmt::join(rows, style.between_rows), style.end));
    for (std::string line; std::getline(all, line);) lines_.push_back(line);
  }

  // As R, MATLAB or Octave does in a narrow window.
  void write_wrapped() {
    const u64 program = below(3), width = 2 + below(n_ - 1);
    const Sheet sheet = plain_sheet(program == 0 ? "NA" : "NaN");
    if (program > 0) lines_ = {"ans =", ""};
    for (u64 first = 0; first < n_; first += width) {
      const u64 end = std::min(first + width, n_);
      std::string header =
          end == first + 1 ? fmt::format("  Column {}", end)
                           : fmt::format("  Columns {} {} {}", first + 1,
                                         program == 2 && end == first + 2 ? "and" : "through", end);
      if (program == 0) header = "    ";
      for (u64 c = first; c < end && program == 0; ++c) header += fmt::format(" [,{}]", c + 1);
      lines_.push_back(header + (program == 2 ? ":" : ""));
      if (program > 0) lines_.emplace_back();
      for (u64 r = 0; r < n_; ++r)
        lines_.push_back(fmt::format("{} {:>4}", program == 0 ? fmt::format("[{},]", r + 1) : "",
                                     fmt::join(&sheet[r][first], sheet[r].data() + end, " ")));
      if (program > 0) lines_.emplace_back();
    }
  }

  u64 n_;
  Cells cells_;
  Rect corner_;
  bool is_whole_ = true, has_margins_ = false;
  Line lines_;
};

}  // namespace

TEST_CASE("a planted grid is read as planted, or is ambiguous until its range is given") {
  const u64 trials = trials_or(3000);
  u64 ambiguous = 0;
  for (u64 seed = 0; seed < trials; ++seed) {
    const Planted planted(seed);
    const Read read(planted.text, {"f"}, 1 + seed % 97);
    CAPTURE(seed, planted.text, read.refusals);
    if (read.refusals.find("ambiguous") == std::string::npos) {
      CHECK(read.blocks == Line{planted.grid});
      if (read.blocks == Line{planted.grid})
        CHECK(read.wrong_sums.empty() != planted.has_wrong_sum);
    } else {
      ++ambiguous;
      CHECK(read.blocks == Line{"unreadable"});
    }
    if (planted.range)
      CHECK(Read(planted.text, {.range = planted.range}).blocks == Line{planted.grid});
  }
  CHECK(ambiguous < trials / 25);
  if (trials > 3000) WARN(ambiguous << " were ambiguous");
}

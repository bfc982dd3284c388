#include "display/marked_output.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

std::vector<Evidence> marked_lines(const ProgramOutput& output) {
  if (output.lines.empty()) return {Paragraph{"It printed nothing."}};
  const u64 last = output.first_line + output.lines.size() - 1;
  Verbatim listing;
  for (u64 number = output.first_line; const std::string& line : output.lines) {
    const bool is_faulty = number == output.faulty_line;
    listing.lines.push_back(
        Text(fmt::format("{} {:>{}} | ", is_faulty ? '>' : ' ', number++, to_string(last).size()),
             is_faulty ? Tone::bad : Tone::faint) +
        Text(line, is_faulty ? Tone::bad : Tone::plain));
  }
  return {Paragraph{output.has_more || output.first_line > 1
                        ? fmt::format("Lines {} to {} of its output:", output.first_line, last)
                        : "Its output:"},
          listing};
}

// The sums take one more row and column. A cell is marked for its value, or for where it is: at a
// crossing of wrong lines, or on a diagonal if only the diagonals are wrong.
Diagram marked_square(std::span<const i64> cells, u64 n) {
  const Verdict verdict = verify(Matrix(n, cells), {.properties = {}, .threads = 1});
  const LineSums& sums = verdict.sums;
  const auto is_wrong = [intended = verdict.intended_sum()](Wide sum) { return sum != intended; };
  const auto is_misplaced = [&](u64 i, u64 j) {
    if (!verdict.holds.has(Property::semi_magic))
      return is_wrong(sums.rows[i]) && is_wrong(sums.cols[j]);
    return (i == j && is_wrong(sums.diagonal)) || (i + j == n - 1 && is_wrong(sums.antidiagonal));
  };
  Diagram diagram{"Its square, with the sums of its rows, columns and diagonal. Faults are marked.",
                  n + 1, n};
  const auto add_sum = [&](Wide sum) { diagram.cells.push_back({to_string(sum), is_wrong(sum)}); };
  for (u64 i = 0; i < n; ++i) {
    for (u64 j = 0; j < n; ++j) {
      const i64 value = cells[i * n + j];
      const bool is_bad = value < 1 || value > Wide{n} * n || std::ranges::count(cells, value) > 1;
      diagram.cells.push_back({std::to_string(value),
                               verdict.holds.has(Property::normal) ? is_misplaced(i, j) : is_bad});
    }
    add_sum(sums.rows[i]);
  }
  std::ranges::for_each(sums.cols, add_sum);
  add_sum(sums.diagonal);
  if (verdict.passes()) diagram.caption = "Its square, which is magic, with its sums.";
  return diagram;
}

}  // namespace

std::vector<Evidence> marked_output(const ProgramOutput& output, Shape shape, bool details) {
  const bool has_square = shape.is_square() && output.cells.size() == shape.cell_count();
  const bool has_words = std::ranges::any_of(output.lines, [](const std::string& line) {
    return std::ranges::any_of(line, [](unsigned char c) { return std::isalpha(c) != 0; });
  });
  if (!has_square) return marked_lines(output);
  const std::vector<Evidence> square{Diagrams{{marked_square(output.cells, shape.side())}}};
  return details && has_words ? square + marked_lines(output) : square;
}

}  // namespace loshu::host

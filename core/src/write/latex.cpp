// Mathematics that needs no package: one array, to go between \[ and \]. A blank line would end it.
#include "write/text.hpp"

#include <fmt/format.h>
#include <boost/algorithm/string/replace.hpp>

namespace loshu {
namespace {

// A label may be wider than the columns that it spans, so it is given no width.
std::string latex_sums(const Grid& grid, const Style& style) {
  std::string rows = column_sums(grid, style) + fmt::format(" & {}", style.row_end);
  for (const auto& [line, sum] : grid.diagonal_sums())
    rows += fmt::format(
        "\\multicolumn{{{}}}{{r}}{{\\llap{{{} sum}}}} & \\multicolumn{{1}}{{r}}{{{}}} \\\\\n",
        grid.area.cols, line, grid.text(sum));
  return rows;
}

void write_array(const Grid& grid, const Output& output) {
  const bool ruled = output.options.ruled;
  const Style style{.between = " & ",
                    .row_end = ruled                              ? " \\\\ \\hline\n"
                               : grid.scale.notation.is_slashed() ? " \\\\[1ex]\n"
                                                                  : " \\\\\n",
                    .width = widest_number(grid),
                    .between_layers = [&](u64 axes) {
                      return fmt::format("\\noalign{{{}}}{}\n", repeated("\\bigskip", axes),
                                         ruled ? "\\hline" : "");
                    }};
  const u64 cols = grid.area.cols;
  const std::string spec = ruled ? "|" + repeated("c|", cols) : repeated("r", cols);
  const std::string_view of_sums = grid.sums == nullptr ? "" : ruled ? "|c|" : "|r";
  const LatexFrame frame = latex_frame(spec + std::string(of_sums), cols, style.width, ruled);
  output.sink(frame.start + (ruled ? "\\hline\n" : ""));
  write_rows(grid, style, output);
  if (grid.sums != nullptr) output.sink("\\hline\n" + latex_sums(grid, style));
  output.sink(frame.end);
}

}  // namespace

// A digit is 0.5 em wide, and a column has 1 em of padding.
double latex_cell_side(std::size_t digits) {
  return 1 + 0.5 * static_cast<double>(std::max<std::size_t>(digits, 2));
}

std::string latex_number(std::string_view text) {
  if (const auto parts = StackedFraction::of(text))
    return fmt::format("{}\\frac{{{}}}{{{}}}", parts->before, parts->numerator, parts->denominator);
  return boost::replace_all_copy(std::string(text), ",", "{,}");
}

LatexFrame latex_frame(std::string_view spec, u64 cols, std::size_t digits, bool square_cells) {
  LatexFrame frame{fmt::format("\\begin{{array}}{{{}}}\n", spec), "\\end{array}\n"};
  if (!square_cells) return frame;
  const double side = latex_cell_side(digits);  // and a row is 1.2 em high
  const std::string strut = fmt::format("\\omit\\hskip{}em", side);
  return {fmt::format("\\begingroup\\def\\arraystretch{{{:.2f}}}\n{}", std::min(side, 3.0) / 1.2,
                      frame.start),
          fmt::format("{}{}\\cr % makes the columns equal\n{}\\endgroup\n", strut,
                      repeated("&" + strut, cols - 1), frame.end)};
}

LatexFrame latex_document() {
  return {R"(\documentclass{article}
\usepackage{graphicx}
\pagestyle{empty}
\setlength{\parindent}{0pt}
% Displays mathematics, shrunk if it is wider or taller than the text.
\newsavebox{\shown}
\newcommand{\fitted}[1]{\sbox{\shown}{$#1$}%
  \ifdim\wd\shown>\linewidth\sbox{\shown}{\resizebox{\linewidth}{!}{\usebox{\shown}}}\fi
  \ifdim\ht\shown>.45\textheight\sbox{\shown}{\resizebox{!}{.45\textheight}{\usebox{\shown}}}\fi
  \[\usebox{\shown}\]}
\begin{document}
)",
          "\\end{document}\n"};
}

void write_latex(const Output& output) {
  if (output.options.document) {
    output.sink(latex_document().start);
    for (const Grid& grid : output.grids) {
      output.sink(fmt::format("\\begin{{minipage}}{{\\linewidth}}\\centering\n{}\n\\fitted{{\n",
                              grid.title));
      write_array(grid, output);
      output.sink("}\n\\end{minipage}\n\\bigskip\n\n");
    }
    return output.sink(latex_document().end);
  }
  if (output.grids.size() == 1) return write_array(output.grids.front(), output);
  output.sink("\\begin{array}{c}\n");
  for (const Grid& grid : output.grids) {
    if (!grid.title.empty())
      output.sink(fmt::format("\\\\ \\\\ \\mbox{{{0}}} \\\\[1ex]\n% {0}\n", grid.title));
    write_array(grid, output);
  }
  output.sink("\\end{array}\n");
}

}  // namespace loshu

// LaTeX that needs no package, unless it is a whole file.
#include "document/render.hpp"
#include "document/text_grids.hpp"
#include "support/escape.hpp"

#include <fmt/format.h>

#include <utility>

namespace loshu::host {
namespace {

std::string in_latex(const Text& text) {
  std::string latex;
  for (const Span& span : text.spans)
    latex +=
        span.tone == Tone::number ? "$" + latex_number(span.text) + "$" : latex_text(span.text);
  return latex;
}

std::string latex_cell(const Diagram::Cell& cell, bool is_ruled) {
  const auto& [text, marked] = cell;
  const bool is_math = text.find_first_not_of("-0123456789 /.,") == std::string::npos &&
                       text.find_first_of("-/,") != std::string::npos;
  const std::string shown = text.empty() && !is_ruled ? "$\\cdot$"
                            : is_math                 ? "$" + latex_number(text) + "$"
                                                      : latex_text(text);
  if (!marked) return "\\mbox{" + shown + "}";
  const std::string bold = (is_math ? "\\mbox{\\boldmath" : "\\textbf{") + shown + "}";
  return StackedFraction::of(text) ? bold : "\\underline{" + bold + "}";  // not a second bar
}

std::string latex_array(const Diagram& grid, std::size_t digits, bool is_ruled) {
  const std::string_view usual_rule = is_ruled ? "|" : "", usual_hline = is_ruled ? "\\hline" : "";
  std::string spec, rows;
  for (u64 line = 0; line < grid.order; ++line) {
    const bool is_edge = grid.has_rule_before(line);
    spec += fmt::format("{}{}c", usual_rule, is_edge ? "|" : "");
    Strings cells;
    for (u64 j = 0; j < grid.order; ++j) cells.push_back(latex_cell(grid.at(line, j), is_ruled));
    rows +=
        fmt::format("{}{} {} \\\\\n", usual_hline, is_edge ? "\\hline" : "", join(cells, " & "));
  }
  const LatexFrame array =
      latex_frame(spec + std::string(usual_rule), grid.order, digits, is_ruled);
  return fmt::format("{}{}{}\n{}", array.start, rows, is_ruled ? usual_hline : "%", array.end);
}

struct DiagramLayout {
  std::string font{};      // the commands that set it, if it is not the text's
  std::size_t across = 1;  // how many share a line
};

// A puzzle gets the largest font in which two fit across an article's line, and an answer the usual
// one. Either is smaller if it would not fit at all, as a fragment has no package to shrink it.
DiagramLayout layout_of(const Diagram& grid, std::size_t digits, Diagrams::Use use) {
  constexpr double line_points = 345, gap_points = 14;
  constexpr std::array<std::pair<const char*, double>, 6> fonts{{{"LARGE", 17.28},
                                                                 {"Large", 14.4},
                                                                 {"large", 12},
                                                                 {"normalsize", 10},
                                                                 {"scriptsize", 7},
                                                                 {"tiny", 5}}};
  if (use == Diagrams::Use::to_read) return {};
  const double ems = static_cast<double>(grid.order) * latex_cell_side(digits);
  const auto* font = &fonts[use == Diagrams::Use::to_fill ? 0 : 3];
  const auto across = [&] {
    return static_cast<std::size_t>(line_points / (ems * font->second + gap_points));
  };
  while (font != &fonts.back() && across() < (font < &fonts[2] ? 2U : 1U)) ++font;
  return {fmt::format("\\par\\nopagebreak\\{}\\arraycolsep=0pt\\vspace{{-.7\\baselineskip}}\n",
                      font->first),
          std::max<std::size_t>(1, across())};
}

struct LatexWriter {
  void put(const std::string& block) { out += (out.empty() ? "" : "\n") + block + "\n"; }
  void blocks(const Blocks& all) {
    for (const Block& block : all) std::visit(*this, block);
  }

  void operator()(const Paragraph& paragraph) {
    put("\\noindent " + in_latex(paragraph.text) + "\\medskip");
  }

  void operator()(const Entry& entry) {
    put("\\textbf{" + in_latex(entry.title) + "}");
    for (const Text& remark : entry.remarks) put(in_latex(remark));
    for (const Evidence& block : entry.evidence) std::visit(*this, block);
    if (!entry.command.empty()) (*this)(Verbatim{{entry.command}});
  }

  void operator()(const Verbatim& verbatim) {
    for (const Text& line : verbatim.lines) put("\\texttt{" + in_latex(line) + "}");
  }

  void operator()(const Table& table) { put(to_latex(table, {})); }

  void operator()(const Grid& grid) { (*this)(Diagrams{{grid}}); }

  // A minipage keeps the caption on the page of its grid.
  void operator()(const Diagrams& diagrams) {
    std::string line;
    for (std::size_t count = 0; const std::size_t digits : diagrams.digits()) {
      const Diagram& grid = diagrams.all[count];
      const auto [font, across] = layout_of(grid, digits, diagrams.use);
      line += fmt::format(
          "{}\\begin{{minipage}}[t]{{{}\\linewidth}}\n{}\n{}{}\n{}{}\n\\end{{minipage}}",
          line.empty() ? "\\noindent" : "%\n",
          across > 1 ? fmt::format("{:.3f}", 0.999 / static_cast<double>(across)) : "",
          latex_text(grid.caption), font, options.is_whole_file ? "\\fitted{" : "\\[",
          latex_array(grid, digits, options.is_ruled), options.is_whole_file ? "}" : "\\]");
      if (++count % across == 0 || count == diagrams.all.size())
        put(std::exchange(line, {}) + "\\bigskip");
    }
  }

  void operator()(const Omission& omission) {
    put(latex_text(omission.sentence()));
    if (!omission.command.empty()) (*this)(Verbatim{{omission.command}});
  }

  void operator()(const Section& section) {
    put(fmt::format("\\{}section*{{{}}}", depth++ > 0 ? "sub" : "", in_latex(section.title)));
    blocks(section.blocks);
    --depth;
  }

  void operator()(const PageBreak& /*page_break*/) { put("\\newpage"); }
  void operator()(const HeatMaps& maps) { blocks(as_numbers(maps)); }
  void operator()(const Chart& /*cannot_draw*/) {}

  LatexOptions options;
  std::string out{};
  unsigned depth = 0;
};

std::string latex_row(const auto& texts) {
  Strings cells;
  for (const Text& text : texts) cells.push_back(in_latex(text));
  // A leading [ or * would be read as a part of the \\ before it.
  if (cells[0].starts_with('[') || cells[0].starts_with('*')) cells[0].insert(0, "{}");
  return join(cells, " & ") + " \\\\\n";
}

}  // namespace

std::string to_latex(const Table& table, TablePart part) {
  std::string text;
  if (part.is_first) {
    Texts headings;
    std::string spec;
    for (const Column& column : table.columns) {
      headings.push_back(column.heading);
      spec += column.is_numeric ? 'r' : 'l';
    }
    text = fmt::format("\\begin{{tabular}}{{{}}}\n\\hline\n", spec);
    if (table.has_headings()) text += latex_row(headings) + "\\hline\n";
  }
  for (const Row& row : table.rows) text += latex_row(row);
  return part.is_last ? text + "\\hline\n\\end{tabular}\n" : text;
}

std::string to_latex(const Document& document, LatexOptions options) {
  LatexWriter writer{options};
  const std::string title = latex_text(document.title);
  if (!title.empty() && options.is_whole_file)
    writer.put(
        fmt::format("\\pagestyle{{myheadings}}\\markright{{{}}}\\thispagestyle{{empty}}", title));
  if (!title.empty()) writer(Section{document.title, {}});
  if (!document.headline.empty()) writer(Entry{document.headline});
  writer.blocks(document.blocks);
  const LatexFrame frame = options.is_whole_file ? latex_document() : LatexFrame{};
  return frame.start + writer.out + frame.end;
}

}  // namespace loshu::host

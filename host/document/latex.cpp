// LaTeX that needs no package, unless it is a whole file.
#include "document/render.hpp"
#include "document/text_grids.hpp"
#include "support/escape.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

std::string in_latex(const Text& text) { return latex_text(text.plain()); }

struct LatexWriter {
  void put(const std::string& block) { out += (out.empty() ? "" : "\n") + block + "\n"; }
  void blocks(const Blocks& all) {
    for (const Block& block : all) std::visit(*this, block);
  }

  void operator()(const Paragraph& paragraph) { put(in_latex(paragraph.text)); }

  void operator()(const Entry& entry) {
    put("\\textbf{" + in_latex(entry.title) + "}");
    for (const Text& remark : entry.remarks) put(in_latex(remark));
    if (!entry.command.empty()) (*this)(Verbatim{{entry.command}});
  }

  void operator()(const Verbatim& verbatim) {
    for (const Text& line : verbatim.lines) put("\\texttt{" + in_latex(line) + "}");
  }

  void operator()(const Table& table) { put(to_latex(table, {})); }

  // A minipage keeps the caption on the page of its grid.
  void operator()(const Grid& grid) {
    const bool is_ruled = options.is_ruled;
    const std::string_view usual_rule = is_ruled ? "|" : "",
                           usual_hline = is_ruled ? "\\hline" : "";
    std::string spec, rows;
    for (u64 line = 0; line < grid.order; ++line) {
      const bool is_edge = grid.has_rule_before(line);
      spec += fmt::format("{}{}c", usual_rule, is_edge ? "|" : "");
      Strings cells;
      for (u64 j = 0; j < grid.order; ++j) {
        const auto& [content, marked] = grid.at(line, j);
        const std::string shown = content.empty() && !is_ruled ? "$\\cdot$" : latex_text(content);
        cells.push_back(marked ? fmt::format("\\underline{{\\textbf{{{}}}}}", shown)
                               : fmt::format("\\mbox{{{}}}", shown));
      }
      rows +=
          fmt::format("{}{} {} \\\\\n", usual_hline, is_edge ? "\\hline" : "", join(cells, " & "));
    }
    const LatexFrame array =
        latex_frame(spec + std::string(usual_rule), grid.order, grid.widest_cell(), is_ruled);
    put(fmt::format(
        "\\noindent\\begin{{minipage}}{{\\linewidth}}\n{}\n{}\n{}{}{}\n{}{}\n\\end{{minipage}}"
        "\\bigskip",
        latex_text(grid.caption), options.is_whole_file ? "\\fitted{" : "\\[", array.start, rows,
        is_ruled ? usual_hline : "%", array.end, options.is_whole_file ? "}" : "\\]"));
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
  // Either would be read as a part of the \\ before it.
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
  if (options.is_large) writer.put("\\LARGE");
  if (!document.headline.empty()) writer(Entry{document.headline});
  writer.blocks(document.blocks);
  const LatexFrame frame = options.is_whole_file ? latex_document() : LatexFrame{};
  return frame.start + writer.out + frame.end;
}

}  // namespace loshu::host

#include "display/diagrams.hpp"

#include "support/escape.hpp"
#include "support/screen.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

std::size_t widest_cell(const Diagram& diagram) {
  std::size_t width = 1;
  for (const auto& cell : diagram.cells) width = std::max(width, width_of(printable(cell.text)));
  return width;
}

std::string stage_in_text(const Diagram& stage, bool has_colour) {
  std::string text;
  const Screen screen{[&](const std::string& line) { text += line + '\n'; }, has_colour};
  const bool is_numbered = stage.caption.find_first_of("0123456789") == 0;
  screen.print_wrapped(stage.caption, is_numbered ? 3 : 0, TextStyle::strong);
  screen.print();
  for (const std::string& line : diagram_lines(stage, Spacing::even))
    screen.print_starred("   " + line);
  return text;
}

std::string stage_in_markdown(const Diagram& stage) {
  std::string text = markdown_text(stage.caption) + "\n\n|";
  // Or each stage would start a list of its own.
  if (const auto dot = text.find(". "); dot == text.find_first_not_of("0123456789"))
    text.insert(dot, "\\");
  for (const char* piece : {"   |", "--:|"}) {
    for (u64 j = 0; j < stage.order; ++j) text += piece;
    text += "\n|";
  }
  for (u64 k = 0; const auto& [content, marked] : stage.cells) {
    text += fmt::format(" {1}{0}{1} |", content.empty() ? "·" : markdown_text(content),
                        marked ? "**" : "");
    if (++k % stage.order == 0) text += "\n|";
  }
  text.pop_back();
  return text;
}

// A minipage keeps the caption on the page of its grid.
std::string stage_in_latex(const Diagram& stage, const WriteOptions& options) {
  const std::string_view usual_rule = options.ruled ? "|" : "";
  const std::string_view usual_hline = options.ruled ? "\\hline" : "";
  std::string spec, rows;
  for (u64 line = 0; line < stage.order; ++line) {
    const bool is_edge = stage.has_rule_before(line);
    spec += fmt::format("{}{}c", usual_rule, is_edge ? "|" : "");
    Strings cells;
    for (u64 j = 0; j < stage.order; ++j) {
      const auto& [content, marked] = stage.at(line, j);
      const std::string shown =
          content.empty() && !options.ruled ? "$\\cdot$" : latex_text(content);
      cells.push_back(marked ? fmt::format("\\underline{{\\textbf{{{}}}}}", shown)
                             : fmt::format("\\mbox{{{}}}", shown));
    }
    rows +=
        fmt::format("{}{} {} \\\\\n", usual_hline, is_edge ? "\\hline" : "", join(cells, " & "));
  }
  const LatexFrame array =
      latex_frame(spec + std::string(usual_rule), stage.order, widest_cell(stage), options.ruled);
  return fmt::format(
      "\\noindent\\begin{{minipage}}{{\\linewidth}}\n{}\n{}\n{}{}{}\n{}{}\n\\end{{minipage}}"
      "\\bigskip\n",
      latex_text(stage.caption), options.document ? "\\fitted{" : "\\[", array.start, rows,
      options.ruled ? usual_hline : "%", array.end, options.document ? "}" : "\\]");
}

// One below another, in an SVG that grows as they are added.
struct StageSheet {
  static constexpr u64 margin = 16, line_height = 20, text_width = 640;

  void add(const Diagram& stage) {
    for (const std::string& line :
         wrapped_lines(printable(stage.caption), Screen::width, Screen::width))
      body += fmt::format(R"(<text x="{}" y="{}">{}</text>)", margin, height += line_height,
                          xml_text(line));
    const u64 side = std::max<u64>(36, 10 * widest_cell(stage) + 12), size = side * stage.order;
    body += fmt::format(R"svg(<g transform="translate({} {})" text-anchor="middle">)svg", margin,
                        height += margin);
    for (u64 k = 0; const auto& [content, marked] : stage.cells) {
      const u64 x = k % stage.order * side, y = k / stage.order * side;
      body += fmt::format(
          R"(<rect x="{0}" y="{1}" width="{2}" height="{2}" fill="{3}" stroke="#b8bcc2"/>)"
          R"(<text x="{4}" y="{5}"{6}>{7}</text>)",
          x, y, side, marked ? "#ffd866" : "#fff", x + side / 2, y + side / 2 + 5,
          marked ? R"( font-weight="bold")" : "", xml_text(content));
      ++k;
    }
    std::string rules = fmt::format("M0 0H{0}V{0}H0Z", size);
    for (u64 line = 0; line < stage.order; ++line)
      if (stage.has_rule_before(line))
        rules += fmt::format("M{0} 0V{1}M0 {0}H{1}", line * side, size);
    body += fmt::format(R"(<path d="{}" fill="none" stroke="#1c2024" stroke-width="2"/></g>)"
                        "\n",
                        rules);
    height += size + margin;
    width = std::max(width, size);
  }

  std::string finished() const {
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{0}" height="{1}" )"
        R"(font-family="sans-serif" font-size="14" fill="#1c2024">)"
        R"(<rect width="{0}" height="{1}" fill="#fff"/>)"
        "\n{2}</svg>\n",
        width + 2 * margin, height, body);
  }

  std::string body;
  u64 width = text_width, height = margin / 2;
};

}  // namespace

Strings diagram_lines(const Diagram& diagram, Spacing spacing) {
  const std::size_t widest = widest_cell(diagram);
  const bool is_even = spacing == Spacing::even;
  Strings rows(diagram.order);
  std::string rule;
  for (u64 j = 0; j < diagram.order; ++j) {
    std::size_t width = is_even ? widest : 1;
    bool has_star = is_even;
    for (u64 i = 0; i < diagram.order; ++i) {
      width = std::max(width, width_of(printable(diagram.at(i, j).text)));
      has_star |= diagram.at(i, j).marked;
    }
    const std::string_view gap = j == 0 ? "" : diagram.has_rule_before(j) ? " | " : " ";
    for (u64 i = 0; i < diagram.order; ++i) {
      const auto& [content, marked] = diagram.at(i, j);
      const std::string shown = content.empty() ? "." : printable(content);
      rows[i] += fmt::format("{}{:{}}{}{}", gap, "", width - width_of(shown), shown,
                             marked     ? "*"
                             : has_star ? " "
                                        : "");
    }
    for (const char c : gap) rule += c == '|' ? '+' : '-';
    rule.append(width + (has_star ? 1 : 0), '-');
  }
  Strings lines;
  for (u64 i = 0; i < diagram.order; ++i) {
    if (diagram.has_rule_before(i)) lines.push_back(rule);
    lines.push_back(rows[i]);
  }
  return lines;
}

void check_explainable(u64 order, const WriteOptions& options) {
  using enum Format;
  if (order > largest_explained_order)
    throw Error(fmt::format("stages are shown up to order {}; choose a smaller order",
                            largest_explained_order));
  if (std::ranges::count(std::array{table, markdown, latex, svg}, options.format) == 0)
    throw Error(fmt::format("stages cannot be written as {}; choose table, markdown, latex or svg",
                            format_info(options.format).name));
  if (options.window || options.sums || options.components || options.path ||
      options.values != Progression{})
    throw Error(
        "--explain does not go with --window, --sums, --components, --path, --from or --by");
}

std::string written_stages(std::vector<Diagram> stages, const WriteOptions& options,
                           bool has_colour) {
  for (std::size_t number = 1; Diagram & stage : stages)
    stage.caption.insert(0, fmt::format("{}. ", number++));
  return written_diagrams(stages, options, has_colour);
}

std::string written_diagrams(const std::vector<Diagram>& stages, const WriteOptions& options,
                             bool has_colour, std::string_view between) {
  Strings parts;
  StageSheet sheet;
  for (const Diagram& stage : stages) {
    if (options.format == Format::table) parts.push_back(stage_in_text(stage, has_colour));
    if (options.format == Format::markdown) parts.push_back(stage_in_markdown(stage));
    if (options.format == Format::latex) parts.push_back(stage_in_latex(stage, options));
    if (options.format == Format::svg) sheet.add(stage);
  }
  if (options.format == Format::svg) return sheet.finished();
  const LatexFrame frame = options.document ? latex_document() : LatexFrame{};
  return frame.start + join(parts, between) + frame.end;
}

}  // namespace loshu::host

#include "document/render.hpp"
#include "support/escape.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

// One below another, in an SVG that grows as they are added.
struct SvgWriter {
  static constexpr u64 margin = 16, line_height = 20, text_width = 640;

  void add(const std::string& sentences) {
    const std::string text = printable(sentences);
    for (const std::string_view line : wrapped_lines(text, terminal_width, terminal_width))
      body += fmt::format(R"(<text x="{}" y="{}">{}</text>)", margin, height += line_height,
                          xml_text(line));
  }

  void add(const Diagram& grid) {
    if (!grid.caption.empty()) add(grid.caption);
    const u64 side = std::max<u64>(36, 10 * grid.widest_cell() + 12), size = side * grid.order;
    body += fmt::format(R"svg(<g transform="translate({} {})" text-anchor="middle">)svg", margin,
                        height += margin);
    for (u64 k = 0; const auto& [content, marked] : grid.cells) {
      const u64 x = k % grid.order * side, y = k / grid.order * side;
      body += fmt::format(
          R"(<rect x="{0}" y="{1}" width="{2}" height="{2}" fill="{3}" stroke="#b8bcc2"/>)"
          R"(<text x="{4}" y="{5}"{6}>{7}</text>)",
          x, y, side, marked ? "#ffd866" : "#fff", x + side / 2, y + side / 2 + 5,
          marked ? R"( font-weight="bold")" : "", xml_text(content));
      ++k;
    }
    std::string rules = fmt::format("M0 0H{0}V{0}H0Z", size);
    for (u64 line = 0; line < grid.order; ++line)
      if (grid.has_rule_before(line))
        rules += fmt::format("M{0} 0V{1}M0 {0}H{1}", line * side, size);
    body += fmt::format(R"(<path d="{}" fill="none" stroke="#1c2024" stroke-width="2"/></g>)"
                        "\n",
                        rules);
    height += size + margin;
    width = std::max(width, size);
  }

  std::string svg() const {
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

std::string to_svg(const Document& document) {
  SvgWriter writer;
  for (const Block& block : document.blocks) {
    if (const auto* paragraph = std::get_if<Paragraph>(&block)) writer.add(paragraph->text.plain());
    if (const auto* diagrams = std::get_if<Diagrams>(&block))
      for (const Diagram& diagram : diagrams->all) writer.add(diagram);
  }
  return writer.svg();
}

}  // namespace loshu::host

#include "document/html.hpp"

#include "document/render.hpp"
#include "document/template.hpp"
#include "support/escape.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

std::string_view class_of(Tone tone) {
  constexpr std::array names{"plain",   "strong", "good",   "bad",
                             "warning", "faint",  "marked", "numeral"};
  return names.at(static_cast<std::size_t>(tone));
}

std::string code_block(const std::string& text) {
  return text.empty() ? "" : "<pre>" + xml_text(text) + "</pre>";
}

std::string chips_of(const Cell& cell) {
  std::string html;
  for (const auto& [text, tone, tooltip, link] : cell.chips)
    html += fmt::format(R"(<a class="{}" title="{}"{}>{}</a> )", class_of(tone), xml_text(tooltip),
                        link.empty() ? "" : " href=\"#" + link + "\"", xml_text(text));
  return html.empty() ? "" : R"(<div class="chips">)" + html + "</div>";
}

// On a narrow screen a row is stacked, and each cell shows its column's heading.
std::string table_html(const Table& table) {
  std::string html = R"(<div class="card"><table>)";
  const auto alignment_of = [](const Column& column) {
    return column.is_numeric ? "number" : "words";
  };
  if (table.has_headings()) {
    html += "<thead><tr>";
    for (const Column& column : table.columns)
      html +=
          fmt::format(R"(<th class="{}">{}</th>)", alignment_of(column), html_of(column.heading));
    html += "</tr></thead>";
  }
  for (const Row& row : table.rows) {
    html += "\n<tr>";
    for (std::size_t c = 0; c < row.size(); ++c) {
      const Column& column = table.columns[c];
      const std::string bar =
          row[c].bar > 0
              ? fmt::format(R"(<i class="bar" style="width:{:.1f}%"></i>)", 100 * row[c].bar)
              : "";
      const bool is_short =
          column.is_numeric || (c == 0 && width_of(row[c].plain()) <= widest_name);
      html += fmt::format(R"(<td class="{} {}" data-heading="{}">{}{}{}</td>)",
                          alignment_of(column), is_short ? "short" : "long",
                          xml_text(column.heading.plain()), html_of(row[c]), chips_of(row[c]), bar);
    }
    html += "</tr>";
  }
  return html + "</table></div>";
}

// Its styles are inline, as a notebook may drop a style sheet.
std::string grid_html(const Grid& grid) {
  const auto cell = [](const std::string& style, const std::string& content) {
    return fmt::format(
        R"(<td style="padding:.2em .45em;min-width:1.3em;text-align:right;{}">{}</td>)", style,
        content);
  };
  const auto sum = [&](const Text& text) {
    const bool is_wrong = !text.empty() && text.spans[0].tone == Tone::bad;
    return is_wrong ? cell("border:none;color:#e5484d;font-weight:bold",
                           xml_text(text.plain()) + "&nbsp;✗")
                    : cell("border:none;opacity:.6", html_of(text));
  };
  constexpr auto row_start = "\n<tr style=\"background:none\">";
  const bool has_sums = !grid.row_sums.empty();
  std::string html = grid.caption.empty() ? "" : "<p>" + xml_text(grid.caption) + "</p>";
  html += R"(<table style="border-collapse:collapse;table-layout:auto;width:auto;margin:.5em 0">)";
  for (u64 i = 0; i < grid.rows(); ++i) {
    html += row_start + (has_sums ? sum({}) : "");
    for (u64 j = 0; j < grid.order; ++j) {
      const double shade = grid.shades.empty() ? 0 : grid.shades[i * grid.order + j];
      html += cell(fmt::format("border:1px solid #8886;background:rgba(33,145,140,{:.0f}%){}",
                               45 * shade, grid.at(i, j).marked ? ";font-weight:bold" : ""),
                   xml_text(grid.at(i, j).text));
    }
    html += (has_sums ? sum(grid.row_sums[i]) : "") + "</tr>";
  }
  if (has_sums) html += row_start;
  for (const Text& text : grid.bottom_sums) html += sum(text);
  return html + (has_sums ? "</tr>" : "") + "</table>";
}

struct HtmlWriter {
  std::string blocks(const Blocks& all) const {
    std::string html;
    for (const Block& block : all) html += std::visit(*this, block) + '\n';
    return html;
  }

  std::string operator()(const Paragraph& paragraph) const {
    return "<p>" + html_of(paragraph.text) + "</p>";
  }

  std::string operator()(const Entry& entry) const {
    std::string html = fmt::format(R"(<div class="entry"{}><b>{}</b>)",
                                   entry.anchor.empty() ? "" : " id=\"" + entry.anchor + "\"",
                                   html_of(entry.title));
    for (const Text& remark : entry.remarks) html += "\n<div>" + html_of(remark) + "</div>";
    for (const Evidence& block : entry.evidence) html += std::visit(*this, block);
    return html + code_block(entry.command) + "</div>";
  }

  std::string operator()(const Verbatim& verbatim) const {
    std::string html = "<pre>";
    for (const Text& line : verbatim.lines) html += html_of(line) + '\n';
    return html + "</pre>";
  }

  std::string operator()(const Table& table) const { return table_html(table); }
  std::string operator()(const Grid& grid) const { return grid_html(grid); }

  std::string operator()(const Diagrams& diagrams) const { return html_of(diagrams); }
  std::string operator()(const HeatMaps& maps) const { return html_of(maps); }
  std::string operator()(const Chart& chart) const { return html_of(chart); }

  std::string operator()(const Omission& omission) const {
    return fmt::format(
        R"(<p class="omission">{}{}</p>)", xml_text(omission.sentence()),
        omission.command.empty() ? "" : " <code>" + xml_text(omission.command) + "</code>");
  }

  std::string operator()(const PageBreak& /*page_break*/) const {
    return R"(<div style="break-after:page"></div>)";
  }

  std::string operator()(const Section& section) const {
    const std::string title = fmt::format("<h{0}>{1}</h{0}>", level, html_of(section.title)),
                      body = HtmlWriter{level + 1}.blocks(section.blocks);
    return section.is_folded
               ? fmt::format("<details><summary>{}</summary>\n{}</details>", title, body)
               : fmt::format("<section>{}\n{}</section>", title, body);
  }

  unsigned level = 2;  // of a heading
};

}  // namespace

std::string html_of(const Text& text) {
  std::string html;
  for (const auto& [words, tone, term, link] : text.spans) {
    std::string part = tone == Tone::number ? html_of_number(words) : xml_text(words);
    if (!term.word.empty())
      part = fmt::format(R"(<abbr title="{}">{}</abbr>)", xml_text(term.meaning), part);
    if (!link.empty()) part = fmt::format(R"(<a href="#{}">{}</a>)", link, part);
    html += tone == Tone::plain
                ? part
                : fmt::format(R"(<span class="{}">{}</span>)", class_of(tone), part);
  }
  return html;
}

std::string to_html_fragment(const Document& document) {
  return R"(<div style="line-height:1.45">)" + HtmlWriter().blocks(document.blocks) + "</div>\n";
}

std::string to_html_handout(const Document& document) {
  return render("handout.html", {{"title", document.title},
                                 {"footer", css_string(document.title)},
                                 {"body", HtmlWriter().blocks(document.blocks)}});
}

std::string to_html_page(const Document& document) {
  TemplateList places;
  for (std::size_t place = 0; place < HeatMaps::max_figures; ++place)
    places.emplace_back(std::to_string(place));
  const auto& spans = document.headline.spans;
  return render("page.html",
                {{"title", document.title},
                 {"tone", std::string(class_of(spans.empty() ? Tone::plain : spans[0].tone))},
                 {"headline", html_of(document.headline)},
                 {"body", HtmlWriter().blocks(document.blocks)},
                 {"figure_places", places}});
}

}  // namespace loshu::host

// Diagrams as tables. resources/diagrams.css sizes them, from their order and their widest cell.
#include <loshu/scale.hpp>

#include "document/html.hpp"
#include "support/escape.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

// The slash is not drawn, but is there for whoever copies the number or hears it read.
std::string cell_html(const std::string& text) {
  const auto fraction = StackedFraction::of(text);
  if (!fraction) return xml_text(text);
  return fmt::format(R"({}<span class="fraction"><sup>{}</sup><i>/</i><sub>{}</sub></span>)",
                     xml_text(text.substr(0, fraction->numerator.data() - text.data())),
                     fraction->numerator, fraction->denominator);
}

std::string figure_html(const Diagram& diagram) {
  std::string html = fmt::format(
      R"(<figure style="--order:{};--digits:{}"><figcaption>{}</figcaption><table>)", diagram.order,
      std::max<std::size_t>(diagram.widest_stacked_cell(), 2), xml_text(diagram.caption));
  for (u64 i = 0; i < diagram.order; ++i) {
    html += diagram.has_rule_before(i) ? "\n<tr class=\"ruled\">" : "\n<tr>";
    for (u64 j = 0; j < diagram.order; ++j) {
      const auto& [text, marked] = diagram.at(i, j);
      Strings classes;
      if (marked) classes.emplace_back("marked");
      if (diagram.has_rule_before(j)) classes.emplace_back("ruled");
      html += classes.empty() ? "<td>" : "<td class=\"" + join(classes, " ") + "\">";
      html += cell_html(text) + "</td>";
    }
    html += "</tr>";
  }
  return html + "</table></figure>";
}

}  // namespace

std::string html_of(const Diagrams& diagrams) {
  constexpr std::array sizes{"to-read", "to-fill", "to-check"};
  std::string html =
      fmt::format(R"(<div class="diagrams {}">)", sizes.at(static_cast<std::size_t>(diagrams.use)));
  for (const Diagram& diagram : diagrams.all) html += figure_html(diagram);
  return html + "</div>";
}

}  // namespace loshu::host

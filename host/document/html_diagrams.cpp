// Diagrams as tables. resources/diagrams.css sizes them, from their order and their widest cell.
#include <loshu/scale.hpp>

#include "document/html.hpp"
#include "support/escape.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

std::string figure_html(const Diagram& diagram, std::size_t digits) {
  std::string html =
      fmt::format(R"(<figure style="--order:{};--digits:{}"><figcaption>{}</figcaption><table>)",
                  diagram.order, std::max<std::size_t>(digits, 2), xml_text(diagram.caption));
  for (u64 i = 0; i < diagram.order; ++i) {
    html += diagram.has_rule_before(i) ? "\n<tr class=\"ruled\">" : "\n<tr>";
    for (u64 j = 0; j < diagram.order; ++j) {
      const auto& [text, marked] = diagram.at(i, j);
      Strings classes;
      if (marked) classes.emplace_back("marked");
      if (diagram.has_rule_before(j)) classes.emplace_back("ruled");
      html += classes.empty() ? "<td>" : "<td class=\"" + join(classes, " ") + "\">";
      html += html_of_number(text) + "</td>";
    }
    html += "</tr>";
  }
  return html + "</table></figure>";
}

}  // namespace

// The slash is not drawn, but is there for whoever copies the number or hears it read.
std::string html_of_number(const std::string& text) {
  const auto fraction = StackedFraction::of(text);
  if (!fraction) return xml_text(text);
  return fmt::format(R"({}<span class="fraction"><sup>{}</sup><i>/</i><sub>{}</sub></span>)",
                     xml_text(text.substr(0, fraction->numerator.data() - text.data())),
                     fraction->numerator, fraction->denominator);
}

std::string html_of(const Diagrams& diagrams) {
  constexpr std::array sizes{"to-read", "to-fill", "to-check"};
  std::string html =
      fmt::format(R"(<div class="diagrams {}">)", sizes.at(static_cast<std::size_t>(diagrams.use)));
  for (std::size_t k = 0; const std::size_t digits : diagrams.digits())
    html += figure_html(diagrams.all[k++], digits);
  return html + "</div>";
}

}  // namespace loshu::host

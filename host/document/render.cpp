#include "document/render.hpp"

namespace loshu::host {

std::string to_format(const Document& document, Format format, LatexOptions latex,
                      bool has_colour) {
  switch (format) {
    case Format::markdown: return to_markdown(document);
    case Format::latex: return to_latex(document, latex);
    case Format::svg: return to_svg(document);
    case Format::html: return to_html_handout(document);
    default: return to_text(document, has_colour);
  }
}

}  // namespace loshu::host

#include "document/render.hpp"
#include "document/table_writer.hpp"
#include "support.hpp"

using namespace loshu;
using namespace loshu::host;

namespace {

// It has every kind of block that holds text, each with this text in it.
Document document_with(const std::string& text, const Picture& picture) {
  const Table table{{{text}, {"count", true}}, {{text, "12"}}};
  const Blocks blocks{Paragraph{text},
                      Entry{text, {text}, text},
                      Verbatim{{text}},
                      table,
                      Grid{Diagram{text, 1, 0, {{text}}}},
                      HeatMaps{3, {{text, &picture}}},
                      Omission{2, text, text, text},
                      PageBreak()};
  return {{Section{text, blocks}}, text, text};
}

std::size_t occurrences(const std::string& text, const std::string& part) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

}  // namespace

TEST_CASE("every renderer shows every block, and its text stays text") {
  const Picture lo_shu{3, {4, 9, 2, 3, 5, 7, 8, 1, 6}};
  const Document document = document_with("word<i>\\x{\x1b", lo_shu);
  const std::string text = to_text(document), html = to_html_page(document),
                    latex = to_latex(document);
  for (const std::string& shown : {text, to_markdown(document), latex, html}) {
    CHECK(occurrences(shown, "word") >= 15);
    CHECK(occurrences(shown, "\x1b") == 0);
  }
  CHECK(occurrences(html, "word<i>") + occurrences(latex, "word<i>") + occurrences(latex, "\\x{") ==
        0);
  CHECK(occurrences(text, "  4 9 2\n  3 5 7\n  8 1 6\n") == 1);
}

TEST_CASE("a table wraps its words to fit a terminal, and never its numbers") {
  const std::string words = join(Strings(14, "several"), " ");
  const Table table{{{"name"}, {"count", true}, {"remark"}},
                    {{"a", "1,000", words}, {"b", "7", ""}}};
  CHECK(to_text({{table}}) ==
        "  name  count  remark\n"
        "  a     1,000  several several several several several several several several\n"
        "               several several several several several several\n"
        "  b         7\n");
}

TEST_CASE("colour stops at the end of each wrapped line") {
  const Text text = Text(std::string(75, 'a') + " ") + Text("bad news", Tone::bad);
  CHECK(to_text({{Paragraph{text}}}, true) ==
        std::string(75, 'a') + " \x1b[31mbad\x1b[0m\n  \x1b[31mnews\x1b[0m\n");
}

TEST_CASE("a long table has its headings once, and one end") {
  std::string latex;
  TableWriter writer(
      {{"n", true}}, {}, Format::latex, [&](std::string_view part) { latex += part; }, false);
  for (int k = 0; k < 4000; ++k) writer.add({std::to_string(k)});
  writer.finish();
  CHECK(occurrences(latex, "tabular") == 2);
  CHECK(occurrences(latex, " \\\\\n") == 4001);
}

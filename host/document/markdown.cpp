#include "document/render.hpp"
#include "document/text_grids.hpp"
#include "support/escape.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

std::string in_markdown(const Text& text) { return markdown_text(text.plain()); }

// An empty line comes between blocks.
struct MarkdownWriter {
  void put(const std::string& block) { out += (out.empty() ? "" : "\n") + block; }
  void put_code(const Texts& lines) {
    std::string code;
    for (const Text& line : lines) code += "    " + printable(line.plain()) + "\n";
    put(code);
  }
  void blocks(const Blocks& all) {
    for (const Block& block : all) std::visit(*this, block);
  }

  void operator()(const Paragraph& paragraph) { put(in_markdown(paragraph.text) + "\n"); }

  // The command comes first, as code after a list would become part of its last item.
  void operator()(const Entry& entry) {
    put("**" + in_markdown(entry.title) + "**\n");
    if (!entry.command.empty()) put_code({entry.command});
    std::string list;
    for (const Text& remark : entry.remarks) list += "- " + in_markdown(remark) + "\n";
    if (!list.empty()) put(list);
    for (const Evidence& block : entry.evidence) std::visit(*this, block);
  }

  void operator()(const Verbatim& verbatim) { put_code(verbatim.lines); }
  void operator()(const Table& table) { put(to_markdown(table, {})); }

  void operator()(const Diagrams& diagrams) {
    std::ranges::for_each(diagrams.all, std::ref(*this));
  }

  void operator()(const Diagram& grid) {
    std::string text = "|";
    for (const char* piece : {"   |", "--:|"}) {
      for (u64 j = 0; j < grid.order; ++j) text += piece;
      text += "\n|";
    }
    for (u64 k = 0; const auto& [content, marked] : grid.cells) {
      text += fmt::format(" {1}{0}{1} |", content.empty() ? "·" : markdown_text(content),
                          marked ? "**" : "");
      if (++k % grid.order == 0) text += "\n|";
    }
    text.pop_back();
    if (!grid.caption.empty()) (*this)(Paragraph{grid.caption});
    put(text);
  }

  void operator()(const Omission& omission) {
    (*this)(Paragraph{omission.sentence()});
    if (!omission.command.empty()) put_code({omission.command});
  }

  void operator()(const Section& section) {
    put(fmt::format("{} {}\n", std::string(++depth, '#'), in_markdown(section.title)));
    blocks(section.blocks);
    --depth;
  }

  void operator()(const PageBreak& /*no_pages*/) {}
  void operator()(const HeatMaps& maps) { blocks(as_numbers(maps)); }
  void operator()(const Chart& /*cannot_draw*/) {}

  std::string out{};
  std::size_t depth = 1;
};

}  // namespace

std::string to_markdown(const Table& table, TablePart part) {
  std::string text, rule;
  if (part.is_first) {
    for (const Column& column : table.columns) {
      text += "| " + in_markdown(column.heading) + " ";
      rule += column.is_numeric ? "|--:" : "|---";
    }
    text += "|\n" + rule + "|\n";
  }
  for (const Row& row : table.rows) {
    for (const Cell& cell : row) text += "| " + in_markdown(cell) + " ";
    text += "|\n";
  }
  return text;
}

std::string to_markdown(const Document& document) {
  MarkdownWriter writer;
  if (!document.title.empty()) writer.put("# " + markdown_text(document.title) + "\n");
  if (!document.headline.empty()) writer(Entry{document.headline});
  writer.blocks(document.blocks);
  return std::move(writer.out);
}

}  // namespace loshu::host

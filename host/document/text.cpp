// Lays out a document for a terminal.
#include "document/render.hpp"
#include "document/text_grids.hpp"
#include "support/escape.hpp"

#include <fmt/format.h>

#include <numeric>

namespace loshu::host {
namespace {

constexpr std::size_t column_gap = 2, unlimited = 1 << 30;

Text spaces(std::size_t count) { return std::string(count, ' '); }

// With control characters spelled out, so that it can be measured.
Text made_printable(Text text) {
  for (Span& span : text.spans) span.text = printable(span.text);
  return text;
}

std::size_t printed_width(const Text& text) { return width_of(printable(text.plain())); }

Texts wrapped(const Text& raw, std::size_t first_width, std::size_t width) {
  const Text text = made_printable(raw);
  const std::string words = text.plain();
  Texts lines;
  for (const std::string_view line : wrapped_lines(words, first_width, width)) {
    Text& slice = lines.emplace_back();
    const auto first = static_cast<std::size_t>(line.data() - words.data());
    for (std::size_t start = 0; const Span& span : text.spans) {
      const std::size_t from = std::max(first, start),
                        to = std::min(first + line.size(), start += span.text.size());
      if (from < to) slice += Text(words.substr(from, to - from), span.tone);
    }
  }
  return lines;
}

// While the table is too wide, it narrows the column of words in which that wraps the fewest cells.
// The first column holds names, and one that is too long for it has a line of its own.
std::vector<std::size_t> column_widths(const std::vector<Column>& columns,
                                       const std::vector<Row>& rows, std::size_t room) {
  constexpr std::size_t narrowest = 22, widest_name = 38;
  std::vector<std::size_t> widths;
  std::vector<std::vector<std::size_t>> needs(columns.size());
  for (std::size_t c = 0; c < columns.size(); ++c) {
    std::size_t& width = widths.emplace_back(columns[c].least_width);
    for (const Row& row : rows)
      if (const auto need = needs[c].emplace_back(printed_width(row[c]));
          c > 0 || need <= widest_name || room == unlimited)
        width = std::max(width, std::min(need, room));
  }
  const auto cost_of = [&](std::size_t c) {
    const bool may_narrow = c > 0 && !columns[c].is_numeric && widths[c] > narrowest;
    const auto wraps =
        std::ranges::count_if(needs[c], [&](auto need) { return need >= widths[c]; });
    return std::tuple(!may_narrow, wraps, unlimited - widths[c]);
  };
  for (auto total = std::reduce(widths.begin(), widths.end(), column_gap * (widths.size() - 1));
       total > room; --total) {
    std::size_t best = 0;
    for (std::size_t c = 1; c < columns.size(); ++c)
      if (cost_of(c) < cost_of(best)) best = c;
    if (std::get<0>(cost_of(best))) break;
    --widths[best];
  }
  return widths;
}

class TextWriter {
 public:
  explicit TextWriter(bool has_colour) : has_colour_(has_colour) {}

  void line(const Text& text) {
    constexpr std::array codes{0, 1, 32, 31, 33, 2, 7};
    Tone current = Tone::plain;
    for (const Span& span : text.spans + std::vector<Span>(1)) {
      if (has_colour_ && span.tone != current) {
        if (current != Tone::plain) out += "\x1b[0m";
        if (span.tone != Tone::plain)
          out += fmt::format("\x1b[{}m", codes.at(static_cast<std::size_t>(span.tone)));
        current = span.tone;
      }
      out += printable(span.text);
    }
    out.erase(out.find_last_not_of(' ') + 1) += '\n';
  }

  void table(const Table& table, bool with_headings, std::size_t room) {
    std::vector<Row> rows = table.rows;
    if (with_headings) {
      Row& headings = *rows.emplace(rows.begin());
      for (const Column& column : table.columns) headings.push_back(column.heading.in(Tone::faint));
    }
    const Text indent = spaces(table.is_indented ? 2 : 0);
    const auto widths = column_widths(table.columns, rows, room);
    for (Row& row : rows) {
      if (printed_width(row[0]) > widths[0]) wrap(std::exchange(row[0], {}), indent.plain().size());
      std::vector<Texts> cells;
      for (std::size_t c = 0; c < row.size(); ++c)
        cells.push_back(wrapped(row[c], widths[c], widths[c]));
      const std::size_t height = std::ranges::max(cells, {}, &Texts::size).size();
      for (std::size_t k = 0; k < height; ++k) {
        Text text = indent;
        for (std::size_t c = 0; c < row.size(); ++c) {
          const Text part = k < cells[c].size() ? cells[c][k] : Text();
          const Text padding = spaces(widths[c] - std::min(widths[c], printed_width(part)));
          text += table.columns[c].is_numeric ? padding + part : part + padding;
          text += spaces(column_gap);
        }
        line(text);
      }
    }
  }

  void blocks(const Blocks& all) {
    for (const Block& block : all) std::visit(*this, block);
  }

  void operator()(const Paragraph& paragraph) {
    begin(Kind::lines);
    wrap(paragraph.text, 0);
  }

  void operator()(const Entry& entry) {
    begin(Kind::lines);
    line(entry.title);
    for (const Text& remark : entry.remarks) wrap(remark, 2);
    command(entry.command);
  }

  void operator()(const Verbatim& verbatim) {
    begin(Kind::set_apart);
    for (const Text& text : verbatim.lines) line(spaces(2) + text);
  }

  void operator()(const Table& block) {
    begin(Kind::set_apart);
    table(block, block.has_headings(), terminal_width - (block.is_indented ? 2 : 0));
  }

  void operator()(const Grid& grid) {
    begin(Kind::set_apart);
    const bool is_numbered = grid.caption.find_first_of("0123456789") == 0;
    wrap({grid.caption, Tone::strong}, 0, is_numbered ? 3 : 0);
    line({});
    for (const Text& text : grid_lines(grid, Spacing::even)) line(spaces(3) + text);
  }

  void operator()(const Omission& omission) {
    wrap({omission.sentence(), Tone::faint}, 2);
    command(omission.command);
  }

  void operator()(const Section& section) {
    begin(Kind::set_apart);
    wrap(section.title.in(Tone::strong), 0);
    last_ = Kind::nothing;
    blocks(section.blocks);
    last_ = Kind::set_apart;
  }

  void operator()(const PageBreak& /*no_pages*/) {}
  void operator()(const HeatMaps& maps) { blocks(as_numbers(maps)); }
  void operator()(const Chart& /*cannot_draw*/) {}

  void headline(const Text& text) {
    begin(Kind::set_apart);
    line(text);
  }

  std::string out;

 private:
  enum class Kind { nothing, lines, set_apart };

  // Lines follow each other directly. Anything else has an empty line on each side.
  void begin(Kind kind) {
    if (last_ != Kind::nothing && (last_ == Kind::set_apart || kind == Kind::set_apart)) line({});
    last_ = kind;
  }

  void wrap(const Text& text, std::size_t indent, std::size_t hanging = 2) {
    const std::size_t room = terminal_width - indent;
    for (std::size_t extra = 0; const Text& part : wrapped(text, room, room - hanging))
      line(spaces(indent + std::exchange(extra, hanging)) + part);
  }

  void command(const std::string& words) {
    if (words.empty()) return;
    line({"  $ " + words, Tone::faint});
    last_ = Kind::set_apart;
  }

  bool has_colour_;
  Kind last_ = Kind::nothing;
};

}  // namespace

std::vector<std::string_view> wrapped_lines(std::string_view text, std::size_t first_width,
                                            std::size_t width) {
  std::vector<std::string_view> lines;
  for (std::size_t room = first_width; width_of(text) > room; room = width) {
    const auto start = text.find_first_not_of(' ');
    auto cut = text.rfind(' ', room);
    if (cut == std::string_view::npos || cut < start) cut = text.find(' ', room);
    if (cut == std::string_view::npos) break;
    // In a list of counts, each stays with its noun.
    const auto before_count = text.find_last_not_of("0123456789,", cut - 1);
    if (text[cut - 1] != ',' && text.substr(0, before_count + 1).ends_with(", "))
      cut = before_count;
    lines.push_back(text.substr(0, cut));
    text.remove_prefix(cut + 1);
  }
  lines.push_back(text);
  return lines;
}

std::string to_text(const Document& document, bool has_colour) {
  TextWriter writer(has_colour);
  if (!document.headline.empty()) writer.headline(document.headline);
  writer.blocks(document.blocks);
  return std::move(writer.out);
}

std::string to_text(const Table& table, TablePart part, bool has_colour) {
  TextWriter writer(has_colour);
  writer.table(table, part.is_first, unlimited);
  return std::move(writer.out);
}

}  // namespace loshu::host

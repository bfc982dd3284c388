// Lays out a document for a terminal.
#include "document/render.hpp"
#include "document/text_grids.hpp"
#include "support/escape.hpp"

#include <fmt/format.h>

#include <numeric>

namespace loshu::host {
namespace {

constexpr std::size_t unlimited = 1 << 30;

Text spaces(std::size_t count) { return std::string(count, ' '); }

// With control characters spelled out, so that it can be measured.
Text made_printable(Text text) {
  for (Span& span : text.spans) span.text = printable(span.text);
  return text;
}

std::size_t printed_width(const Text& text) {
  std::size_t width = 0;
  for (const Span& span : text.spans) width += width_of(printable(span.text));
  return width;
}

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
std::vector<std::size_t> column_widths(const Table& table, const Row& headings, std::size_t room) {
  constexpr std::size_t min_width = 10, comfortable_width = 22;
  const std::vector<Column>& columns = table.columns;
  std::vector<std::size_t> widths;
  std::vector<std::vector<std::size_t>> needs;
  for (std::size_t c = 0; c < columns.size(); ++c) {
    needs.push_back({printed_width(headings[c]), columns[c].least_width});
    for (const Row& row : table.rows) needs[c].push_back(printed_width(row[c]));
    std::size_t& width = widths.emplace_back();
    for (const std::size_t need : needs[c])
      if (c > 0 || need <= widest_name || room == unlimited)
        width = std::max(width, std::min(need, room));
  }
  // The column with the least tuple is narrowed next.
  const auto cost_of = [&](std::size_t c) {
    const bool may_narrow =
        c > 0 && !columns[c].is_numeric && widths[c] > std::max(min_width, columns[c].least_width);
    const auto wraps =
        std::ranges::count_if(needs[c], [&](auto need) { return need >= widths[c]; });
    return std::tuple(!may_narrow, widths[c] <= comfortable_width, wraps, unlimited - widths[c]);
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
    out.append(margin_, ' ');
    put(text);
    end_line();
  }

  void table(const Table& table, bool with_headings, std::size_t room) {
    Row headings;
    for (const Column& column : table.columns)
      headings.push_back(with_headings ? column.heading.in(Tone::faint) : "");
    const auto widths = column_widths(table, headings, room);
    if (with_headings) table_row(table, headings, widths);
    for (const Row& row : table.rows) table_row(table, row, widths);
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
    if (!entry.evidence.empty()) {
      margin_ += 2;
      for (const Evidence& block : entry.evidence) std::visit(*this, block);
      margin_ -= 2;
      begin(Kind::set_apart);
    }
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

  void operator()(const Diagrams& diagrams) {
    std::ranges::for_each(diagrams.all, std::ref(*this));
  }

  void operator()(const Diagram& grid) {
    begin(Kind::set_apart);
    const bool is_numbered = grid.caption.find_first_of("0123456789") == 0;
    if (!grid.caption.empty()) {
      wrap({grid.caption, Tone::strong}, 0, is_numbered ? 3 : 0);
      line({});
    }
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

  void set_tone(Tone tone) {
    constexpr std::array codes{0, 1, 32, 31, 33, 2, 7, 0};  // ANSI, in the order of Tone
    if (!has_colour_ || tone == tone_) return;
    if (std::exchange(tone_, tone) != Tone::plain) out += "\x1b[0m";
    if (tone != Tone::plain)
      out += fmt::format("\x1b[{}m", codes.at(static_cast<std::size_t>(tone)));
  }

  void put(const Text& text) {
    for (const Span& span : text.spans) {
      set_tone(span.tone);
      out += printable(span.text);
    }
    set_tone(Tone::plain);
  }

  void end_line() { out.erase(out.find_last_not_of(' ') + 1) += '\n'; }

  void table_row(const Table& table, const Row& row, const std::vector<std::size_t>& widths) {
    const std::size_t indent = table.is_indented ? 2 : 0;
    std::vector<Texts> parts(row.size());  // only of the cells that do not fit
    std::size_t height = 1;
    for (std::size_t c = 0; c < row.size(); ++c) {
      if (printed_width(row[c]) <= widths[c]) continue;
      if (c == 0) wrap(row[c], indent);
      parts[c] = c == 0 ? Texts(1) : wrapped(row[c], widths[c], widths[c]);
      height = std::max(height, parts[c].size());
    }
    for (std::size_t k = 0; k < height; ++k) {
      out.append(indent, ' ');
      for (std::size_t c = 0; c < row.size(); ++c) {
        static const Text blank;
        const Text& part = k < parts[c].size() ? parts[c][k] : k == 0 ? row[c] : blank;
        const std::size_t padding = widths[c] - std::min(widths[c], printed_width(part));
        const std::size_t before = table.columns[c].is_numeric ? padding : 0;
        out.append(before, ' ');
        put(part);
        out.append(padding - before + column_gap, ' ');
      }
      end_line();
    }
  }

  void wrap(const Text& text, std::size_t indent, std::size_t hanging = 2) {
    const std::size_t room = terminal_width - margin_ - indent;
    for (std::size_t extra = 0; const Text& part : wrapped(text, room, room - hanging))
      line(spaces(indent + std::exchange(extra, hanging)) + part);
  }

  void command(const std::string& words) {
    if (words.empty()) return;
    line({"  $ " + words, Tone::faint});
    last_ = Kind::set_apart;
  }

  bool has_colour_;
  std::size_t margin_ = 0;
  Tone tone_ = Tone::plain;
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

// The text formats differ only in the strings that go round and between the numbers.
#include "write/text.hpp"

#include <fmt/format.h>

#include <charconv>
#include <utility>

namespace loshu {
namespace {

void encode_cells(std::span<const u64> cells, bool is_signed, const Style& style,
                  std::string& out) {
  constexpr std::size_t longest = 20;
  const std::size_t start = out.size(), width = style.width;
  const std::string_view between = style.between;
  out.resize(start + cells.size() * (std::max(longest, width) + between.size()), ' ');
  char* next = out.data() + start;
  for (const u64 cell : cells) {
    char* end = is_signed ? std::to_chars(next, next + longest, static_cast<i64>(cell)).ptr
                          : std::to_chars(next, next + longest, cell).ptr;
    if (end < next + width) {
      std::rotate(next, end, next + width);  // moves the spaces before the digits
      end = next + width;
    }
    for (const char c : between) *end++ = c;
    next = end;
  }
  out.resize(static_cast<std::size_t>(next - out.data()) - between.size());
}

void encode_fractions(std::span<const u64> cells, const Grid& grid, const Style& style,
                      std::string& out) {
  for (std::string_view before; const u64 cell : cells)
    out += fmt::format("{}{:>{}}", std::exchange(before, style.between),
                       grid.text(grid.square.value_of(cell)), style.width);
}

// More rows of the grid: the column sums, then each diagonal's in the last column.
std::string rows_of_sums(const Grid& grid, const Style& style) {
  std::string rows = fmt::format("{}{}{}", column_sums(grid, style), style.between, style.row_end);
  for (const auto& [line, sum] : grid.diagonal_sums())
    rows += fmt::format("{}{} sum{}{}{}", style.row_start, line,
                        repeated(style.between, grid.area.cols), grid.text(sum), style.row_end);
  return rows;
}

// What goes between this row of the sheet and the one above.
void add_row_separator(u64 row, Shape shape, const Style& style, std::string& out) {
  u64 axes = 0;
  for (; axes + 2 < shape.dimensions() && row % shape.side() == 0; ++axes) row /= shape.side();
  if (axes > 0)
    out += style.between_layers(axes);
  else
    out += style.between_rows;
}

void write_separated(const Output& output, std::string_view separator) {
  const Style style{.between = separator};
  for (const Grid& grid : output.grids) {
    if (!grid.title.empty()) output.sink(fmt::format("\n{}\n", grid.title));
    write_rows(grid, style, output);
    if (grid.sums != nullptr) output.sink(rows_of_sums(grid, style));
  }
}

}  // namespace

std::string repeated(std::string_view text, u64 times) {
  std::string result;
  for (u64 i = 0; i < times; ++i) result += text;
  return result;
}

std::size_t widest_number(const Grid& grid) {
  std::size_t width = grid.widest_fraction;
  const auto widen = [&](Wide value) { width = std::max(width, grid.scale.text(value).size()); };
  widen(grid.least);
  widen(grid.greatest);
  if (grid.sums == nullptr) return width;
  std::ranges::for_each(grid.sums->rows, widen);
  std::ranges::for_each(grid.sums->cols, widen);
  return width;
}

void write_rows(const Grid& grid, const Style& style, const Output& output) {
  write_pieces(grid, output, [&, area = grid.area](Tile tile, std::string& out) {
    for (u64 r = 0; r < tile.rows; ++r) {
      const u64 row = tile.row + r;
      if (tile.col == area.col && row > area.row)
        add_row_separator(row, grid.square.shape(), style, out);
      out += tile.col == area.col ? style.row_start : style.between;
      const std::span<const u64> cells(tile.line(r), tile.cols);
      grid.scale.is_whole() ? encode_cells(cells, grid.square.is_signed(), style, out)
                            : encode_fractions(cells, grid, style, out);
      if (tile.col + tile.cols < area.col + area.cols) continue;
      if (grid.sums != nullptr)
        out +=
            fmt::format("{}{:>{}}", style.before_sum, grid.text(grid.sums->rows[row]), style.width);
      out += style.row_end;
    }
  });
}

std::string column_sums(const Grid& grid, const Style& style) {
  const LineSums& sums = *grid.sums;
  std::string out(style.row_start);
  for (std::size_t c = 0; c < sums.cols.size(); ++c)
    out +=
        fmt::format("{}{:>{}}", c > 0 ? style.between : "", grid.text(sums.cols[c]), style.width);
  return out;
}

void write_csv(const Output& output) {
  write_separated(output, output.options.values.scale.csv_separator());
}
void write_tsv(const Output& output) { write_separated(output, "\t"); }

void write_table(const Output& output) {
  for (const Grid& grid : output.grids) {
    // A mixed number has a space in it.
    const bool is_mixed = grid.scale.notation.form == Notation::Form::mixed;
    const Style style{
        .between = is_mixed ? " | " : " ", .before_sum = " | ", .width = widest_number(grid)};
    if (!grid.title.empty()) output.sink(fmt::format("\n{}\n", grid.title));
    write_rows(grid, style, output);
    if (grid.sums == nullptr) continue;
    const std::string rule(style.width + 1, '-'), sums = column_sums(grid, style);
    output.sink(fmt::format("{}+{}\n{}\n", std::string(sums.size() + 1, '-'), rule, sums));
    for (const auto& [line, sum] : grid.diagonal_sums())
      output.sink(fmt::format("{} sum: {}\n", line, grid.text(sum)));
  }
}

void write_markdown(const Output& output) {
  for (const Grid& grid : output.grids) {
    Style style{
        .row_start = "| ", .between = " | ", .row_end = " |\n", .width = widest_number(grid)};
    const u64 columns = grid.area.cols + (grid.sums != nullptr ? 1 : 0);
    if (!grid.title.empty()) output.sink(fmt::format("\n{}\n\n", grid.title));
    const std::string heading =
        fmt::format("|{}\n|{}\n", repeated(repeated(" ", style.width + 2) + "|", columns),
                    repeated(repeated("-", style.width + 1) + ":|", columns));
    style.between_layers = [&](u64 /*axes*/) { return "\n" + heading; };
    output.sink(heading);
    write_rows(grid, style, output);
    if (grid.sums != nullptr) output.sink(rows_of_sums(grid, style));
  }
}

void write_html(const Output& output) {
  const std::string start =
      R"(<table border="1" cellpadding="6" style="border-collapse:collapse;text-align:right">)"
      "\n";
  const Style style{
      .row_start = "<tr><td>",
      .between = "</td><td>",
      .row_end = "</td></tr>\n",
      .between_layers = [&](u64 axes) { return "</table>\n" + repeated("<br>\n", axes) + start; }};
  for (const Grid& grid : output.grids) {
    output.sink(start);
    if (!grid.title.empty()) output.sink(fmt::format("<caption>{}</caption>\n", grid.title));
    write_rows(grid, style, output);
    if (grid.sums != nullptr) output.sink(rows_of_sums(grid, style));
    output.sink("</table>\n");
  }
}

void write_json(const Output& output) {
  const Style style{.row_start = "  [",
                    .between = ", ",
                    .row_end = "]",
                    .between_rows = ",\n",
                    .between_layers = [](u64 axes) {
                      return fmt::format("\n{}, {}\n", repeated("]", axes), repeated("[", axes));
                    }};
  const u64 depth = output.grids.front().extents().size() - 1;
  const LineSums* sums = output.grids.front().sums;
  const bool object = output.grids.size() > 1 || sums != nullptr;
  for (char before = '{'; Grid grid : output.grids) {
    if (object) output.sink(fmt::format("{}\n\"{}\": ", std::exchange(before, ','), grid.key));
    grid.sums = nullptr;  // they get keys of their own
    output.sink(repeated("[", depth) + "\n");
    write_rows(grid, style, output);
    output.sink("\n" + repeated("]", depth));
  }
  if (sums != nullptr) {
    const auto& text = output.grids.front().text;
    const auto list = [&](const std::vector<Wide>& numbers) {
      std::string all;
      for (const Wide number : numbers) all += (all.empty() ? "" : ", ") + text(number);
      return all;
    };
    output.sink(fmt::format(",\n\"row_sums\": [{}],\n\"column_sums\": [{}]", list(sums->rows),
                            list(sums->cols)));
    for (const auto& [line, sum] : output.grids.front().diagonal_sums())
      output.sink(fmt::format(",\n\"{}_sum\": {}", line, text(sum)));
  }
  output.sink(object ? "\n}\n" : "\n");
}

}  // namespace loshu

#include "display/puzzle_sheet.hpp"

#include <loshu/read.hpp>

#include "document/render.hpp"
#include "json/writer.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

struct PuzzleJson {
  u64 order, sum;
  std::vector<std::vector<std::optional<i64>>> puzzle{}, answer{};
};

void fields(PuzzleJson& sheet, auto& field) {
  field("order", sheet.order);
  field("sum", sheet.sum);
  field("puzzle", sheet.puzzle);
  field("answer", sheet.answer);
}

bool reads_back(std::string_view text, u64 order) {
  const auto source = [&](std::span<char> buffer) {
    const std::size_t count = text.copy(buffer.data(), buffer.size());
    text.remove_prefix(count);
    return count;
  };
  bool is_same = true;
  read_blocks(source, {}, [&](const ReadBlock& block) {
    const auto* square = std::get_if<IncompleteSquare>(&block.content);
    is_same &= square != nullptr && square->order == order;
  });
  return is_same;
}

// Blanks are empty fields. If empty lines at the edge could be taken for margins, each is a _.
std::string separated(const Diagram& puzzle, Format format) {
  const u64 n = puzzle.order;
  const auto with_blank = [&](const std::string& blank) {
    std::string text;
    const char separator = format == Format::csv ? ',' : '\t';
    for (u64 k = 0; k < n * n; ++k) {
      text += puzzle.cells[k].text.empty() ? blank : puzzle.cells[k].text;
      text += k % n == n - 1 ? '\n' : separator;
    }
    return text;
  };
  const std::string plain = with_blank("");
  return reads_back(plain, n) ? plain : with_blank("_");
}

}  // namespace

void check_puzzle_format(Format format) {
  if (!format_info(format).is_text())
    throw Error(fmt::format("a puzzle cannot be written as {}; choose another format, such as svg",
                            format_info(format).name));
}

std::string puzzle_sheet(const Puzzle& puzzle, Format format) {
  const u64 n = puzzle.question.order, sum = static_cast<u64>(normal_sum(n));
  Diagram asked{fmt::format("Fill the blanks so that each number from 1 to {} appears once, and "
                            "every row, column and main diagonal sums to {}.",
                            n * n, sum),
                n};
  Diagram answer{"Answer", n};
  PuzzleJson json{n, sum};
  json.puzzle.resize(n);
  json.answer.resize(n);
  for (u64 cell = 0; cell < n * n; ++cell) {
    const bool is_blank = puzzle.question.is_blank[cell];
    const i64 value = puzzle.answer[cell];
    asked.cells.push_back({is_blank ? "" : std::to_string(value)});
    // A star would keep other programs from reading the table.
    answer.cells.push_back({std::to_string(value), is_blank && format != Format::table});
    json.puzzle[cell / n].push_back(is_blank ? std::nullopt : std::optional(value));
    json.answer[cell / n].emplace_back(value);
  }
  if (format == Format::csv || format == Format::tsv) return separated(asked, format);
  if (format == Format::json) return json_of(json) + '\n';
  return to_format({{Grid{asked}, PageBreak(), Grid{answer}}}, format,
                   {.is_ruled = true, .is_whole_file = true});
}

}  // namespace loshu::host

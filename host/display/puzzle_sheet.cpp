#include "display/puzzle_sheet.hpp"

#include <loshu/read.hpp>

#include "document/render.hpp"
#include "model/hash.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

using Puzzles = std::span<const Puzzle>;

Wide magic_sum_on(const Progression& values, u64 order) {
  return values.first * order + values.step * (normal_sum(order) - order);
}

// A few values are all listed, for pupils to tick off.
Text describe_values(const Progression& values, u64 order) {
  constexpr u64 most_listed = 16;
  const auto number = [&](Wide value) { return Text(values.scale.text(value), Tone::number); };
  const Wide least = values.least(order), step = std::max(values.step, -values.step);
  const Text greatest = number(values.greatest(order));
  if (values.scale.is_whole() && step == 1)
    return "number from " + number(least) + " to " + greatest;
  const bool lists_all = order * order <= most_listed;
  Texts texts(lists_all ? order * order - 1 : 3);
  for (u64 k = 0; k < texts.size(); ++k) texts[k] = number(least + step * k);
  return "of the numbers " + join(texts, values.scale.separator()) +
         (lists_all ? " and " : " and so on up to ") + greatest;
}

// A code that matches an answer key to its sheet. It has no letter that looks like a digit.
std::string code_of(const Diagrams& puzzles) {
  constexpr std::string_view alphabet = "ACDEFHJKLMNPRTUVWXY34679";
  u64 hash = 0;
  for (const Diagram& puzzle : puzzles.all)
    for (const Diagram::Cell& cell : puzzle.cells)
      hash = hash_combine(hash, hash_of_text(cell.text));
  std::string code;
  for (; code.size() < 4; hash /= alphabet.size()) code += alphabet[hash % alphabet.size()];
  return code;
}

// The puzzles, or their answers with the cells that were blank marked.
Diagrams diagrams_of(Puzzles puzzles, const PuzzleSheet& sheet, Diagrams::Use use) {
  Diagrams diagrams{{}, use};
  for (const Puzzle& puzzle : puzzles) {
    Diagram diagram{puzzles.size() > 1 ? fmt::format("{}.", diagrams.all.size() + 1) : "",
                    puzzle.question.order};
    for (std::size_t k = 0; k < puzzle.answer.size(); ++k) {
      const bool is_blank = puzzle.question.is_blank[k],
                 is_shown = !is_blank || use == Diagrams::Use::to_check;
      // A star would keep other programs from reading the table.
      diagram.cells.push_back(
          {is_shown ? sheet.values.scale.text(sheet.values.in_place_of(puzzle.answer[k])) : "",
           is_blank && is_shown && sheet.format != Format::table});
    }
    diagrams.all.push_back(std::move(diagram));
  }
  return diagrams;
}

Document document_of(Puzzles puzzles, const PuzzleSheet& sheet) {
  const u64 n = puzzles[0].question.order;
  const Paragraph instructions{
      (puzzles.size() > 1 ? "Fill the blanks in each square" : "Fill the blanks") +
      Text(" so that each ") + describe_values(sheet.values, n) +
      " appears once, and every row, column and main diagonal sums to " +
      Text(sheet.values.scale.text(magic_sum_on(sheet.values, n)), Tone::number) + "."};
  const Diagrams questions = diagrams_of(puzzles, sheet, Diagrams::Use::to_fill),
                 answers = diagrams_of(puzzles, sheet, Diagrams::Use::to_check);
  const std::string heading = puzzles.size() > 1 ? "Answers" : "Answer";
  if (sheet.format == Format::svg) return {{instructions, questions}};
  if (sheet.format != Format::html && sheet.format != Format::latex)
    return {{instructions, questions, Paragraph{{heading, Tone::strong}}, answers}};

  const std::string name = "sheet " + code_of(questions);
  const Paragraph name_and_date{fmt::format("Name: {:_<30}  Date: {:_<12}", "", "")};
  Blocks blocks{name_and_date, instructions, questions, PageBreak(),
                Section{heading + " to " + name, {answers}}};
  if (sheet.is_fragment) blocks.add(PageBreak());  // what follows it is no part of the key
  return {
      std::move(blocks), {}, fmt::format("{} ({})", sheet.title.value_or("Magic squares"), name)};
}

std::string json_line(const Puzzle& puzzle, const Progression& values) {
  const u64 n = puzzle.question.order;
  const auto rows = [&](bool has_blanks) {
    std::string text;
    for (u64 k = 0; k < n * n; ++k) {
      text += k == 0 ? "" : k % n == 0 ? "],[" : ",";
      text += has_blanks && puzzle.question.is_blank[k]
                  ? "null"
                  : json_number(values.in_place_of(puzzle.answer[k]), values.scale);
    }
    return text;
  };
  return fmt::format(R"({{"order":{},"sum":{},"puzzle":[[{}]],"answer":[[{}]]}})"
                     "\n",
                     n, json_number(magic_sum_on(values, n), values.scale), rows(true),
                     rows(false));
}

bool reads_back(std::string_view text, u64 order) {
  const auto source = [&](std::span<char> buffer) {
    const std::size_t count = text.copy(buffer.data(), buffer.size());
    text.remove_prefix(count);
    return count;
  };
  bool is_same = true;
  read_blocks(source, {.allows_fractions = true}, [&](const ReadBlock& block) {
    const auto* square = std::get_if<IncompleteSquare>(&block.content);
    is_same &= square != nullptr && square->order == order;
  });
  return is_same;
}

// Blanks are empty fields. If empty lines at the edge could be taken for margins, each is a _.
std::string delimited_text(const Diagrams& puzzles, const char* separator) {
  const u64 n = puzzles.all[0].order;
  const auto with_blank = [&](const std::string& blank) {
    std::string text;
    for (const Diagram& puzzle : puzzles.all) {
      if (!text.empty()) text += '\n';
      for (u64 k = 0; k < n * n; ++k) {
        text += puzzle.cells[k].text.empty() ? blank : puzzle.cells[k].text;
        text += k % n == n - 1 ? "\n" : separator;
      }
    }
    return text;
  };
  const std::string plain = with_blank("");
  return puzzles.all.size() == 1 && reads_back(plain, n) ? plain : with_blank("_");
}

}  // namespace

void PuzzleSheet::check(u64 order) const {
  if (!format_info(format).is_text())
    throw Error(fmt::format("a puzzle cannot be written as {}; choose another format, such as html",
                            format_info(format).name));
  if (is_fragment && format != Format::latex) throw Error("--fragment needs the latex format");
  if (title && format != Format::latex && format != Format::html)
    throw Error("--title needs the html or the latex format");
  values.check(order);
}

std::string PuzzleSheet::text_of(Puzzles puzzles) const {
  if (format == Format::csv || format == Format::tsv)
    return delimited_text(diagrams_of(puzzles, *this, Diagrams::Use::to_fill),
                          format == Format::csv ? values.scale.csv_separator() : "\t");
  if (format != Format::json)
    return to_format(document_of(puzzles, *this), format,
                     {.is_ruled = true, .is_whole_file = !is_fragment});
  std::string lines;
  for (const Puzzle& puzzle : puzzles) lines += json_line(puzzle, values);
  return lines;
}

}  // namespace loshu::host

#include "commands/questions.hpp"

#include <loshu/annealing.hpp>
#include <loshu/orders.hpp>

#include "commands/assumptions.hpp"
#include "commands/value_lists.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <regex>

namespace loshu::host {
namespace {

void set_sum(Question& question, const Fraction& sum) {
  question.sum.reset();
  refine_scale(question, sum.scale);
  question.sum = sum.on(question.scale);
}

Question initial_question(std::optional<Question> clues, const Options& given) {
  const u64 memory = given.settings().memory;
  const auto order = given.parsed("order", std::optional<u64>(), parse_order);
  if (given.has("top-row")) {
    if (clues) throw Error("give a square or --top-row, not both");
    clues = given.parsed("top-row", clues, [&](auto& text) { return parse_top_row(text, memory); });
  }
  if (!clues && !order) throw Error("give a square with blanks, or --order, or --top-row");
  if (!clues) return Question::blank(*order, memory);
  if (order.value_or(clues->order) != clues->order)
    throw Error(fmt::format("--order is {}, but the clues are for order {}", *order, clues->order));
  return std::move(*clues);
}

void blank_out_zeros(Question& question, const FrontEnd& front_end) {
  u64 zeros = 0;
  for (u64 cell = 0; cell < question.cells.size(); ++cell) {
    if (question.is_blank[cell] || question.cells[cell] != 0) continue;
    question.is_blank[cell] = true;
    ++zeros;
  }
  // Several zeros can only be blanks. A single one may be a mistake, so it gets a warning.
  if (zeros > 0)
    front_end.say(
        (zeros == 1 ? "warning: " : "") +
        fmt::format("took {} as {}, since 0 is not among the values; --values can include it",
                    pluralize(zeros, "zero"), zeros == 1 ? "a blank" : "blanks"));
}

// Where a file's puzzles are.
struct PuzzleRanges {
  void add(const ReadBlock& block) {
    constexpr std::size_t max_listed = 12;
    ++count;
    if (block.range && ranges.size() < max_listed) ranges.push_back(block.range->name());
  }
  std::string listed() const {
    if (ranges.empty()) return "";
    return fmt::format(": {}{}", fmt::join(ranges, ", "),
                       count > ranges.size() ? ", and more" : "");
  }

  u64 count = 0;
  std::vector<std::string> ranges;
};

// The number in a phrase such as "adds up to 18" or "sum: 18", unless it is the normal sum.
std::optional<std::string> unusual_sum_in(const Strings& lines, const Question& question) {
  // The last alternative matches the UTF-8 of the other fraction characters, such as ⅓.
  static const std::string fraction_sign = "(?:½|¼|¾|\xe2\x85.)";
  static const std::regex phrase(
      R"(\b(?:sums?|totals?|constant|magic number|adds?(?: up)?)(?: is| of| to)?([ :=,;]{1,4}))"
      R"((-?(?:\d{0,19}\.\d{1,19}|(?:\d{1,19} )?\d{1,19}/\d{1,19}|(?:\d{1,19} ?)?)" +
          fraction_sign + R"(|\d{1,19}(,\d{1,19})?))(?!\w))",
      std::regex::icase);
  std::smatch match;
  for (const std::string& line : lines) {
    if (!std::regex_search(line, match, phrase)) continue;
    std::string sum = match.str(2);
    if (match.str(1).find(',') != std::string::npos)  // commas separate this line's fields
      sum.resize(sum.size() - match.str(3).size());
    if (!question.scale.is_whole() || sum != to_string(normal_sum(question.order))) return sum;
  }
  return std::nullopt;
}

}  // namespace

Question clues_of(const Square& square, const std::vector<bool>* is_blank, u64 memory) {
  Question question = Question::blank(square.order(), memory);
  square.fill({reinterpret_cast<u64*>(question.cells.data()), square.order(), square.whole()});
  if (!square.is_signed() && std::ranges::min(question.cells) < 0)
    throw Error("a cell is outside signed 64 bits, which is the limit for a search");
  question.is_blank = is_blank != nullptr ? *is_blank : std::vector<bool>(square.cell_count());
  return question;
}

Question read_clues(const ByteSource& bytes, const ReadOptions& options, bool has_sum,
                    const FrontEnd& front_end) {
  const std::string& name = options.name;
  std::optional<Question> clues;
  std::optional<Error> unreadable;
  std::string wrong_sum;
  Strings remarks;
  u64 squares = 0;
  PuzzleRanges puzzles;
  const auto take = [&](const ReadBlock& block) {
    if (const auto* error = std::get_if<Error>(&block.content)) {
      if (!unreadable) unreadable = *error;
      return;
    }
    ++squares;
    const auto* part = std::get_if<IncompleteSquare>(&block.content);
    if (part != nullptr) puzzles.add(block);
    if (part != nullptr ? puzzles.count > 1 : clues.has_value()) return;
    clues = part != nullptr
                ? clues_of(Matrix(part->order, part->cells), &part->is_blank, options.memory)
                : clues_of(std::get<Matrix>(block.content), nullptr, options.memory);
    clues->scale = block.scale;
    if (block.stated_sum) set_sum(*clues, *block.stated_sum);
    remarks = block.remarks;
    remarks.push_back(block.title.value_or(""));  // its copy among the remarks may be cut short
    wrong_sum = block.stated_sum || block.wrong_sums.empty() ? "" : block.wrong_sums[0].message;
  };
  const std::vector<ReadNote> notes = read_blocks(bytes, options, take);
  if (unreadable && puzzles.ranges.empty()) throw Error(*unreadable);
  if (unreadable)
    throw Error(fmt::format("{}; to solve a puzzle elsewhere in the file, choose it with --range{}",
                            unreadable->what(), puzzles.listed()));
  for (const auto& [note, remedy] : notes) front_end.say(fmt::format("{}, {}", name, note));
  if (squares > 1 && puzzles.count != 1)
    throw Error(fmt::format("{} holds {}; give one at a time, or choose one with --range{}", name,
                            puzzles.count > 0 ? pluralize(puzzles.count, "square") + " with blanks"
                                              : pluralize(squares, "square"),
                            puzzles.listed()));
  if (squares > 1)
    front_end.say(
        fmt::format("{}: set aside {} with no blanks", name, pluralize(squares - 1, "square")));
  if (!wrong_sum.empty() && !has_sum)
    throw Error(fmt::format("{}: {}; mend that, or give --sum", name, wrong_sum));
  Question question = std::move(clues).value();
  if (question.sum && !has_sum)
    front_end.say(fmt::format("{}: took the sum, {}, from its margin", name,
                              question.scale.text(*question.sum)));
  if (question.sum || has_sum) return question;
  if (const auto stated = unusual_sum_in(remarks, question))
    throw Error(
        fmt::format("{0}: the text near the puzzle seems to give the sum {1}; confirm that "
                    "with --sum {1}, or give another",
                    name, shell_word(*stated)));
  return question;
}

Question question_to_solve(std::optional<Question> clues, const Options& given,
                           const FrontEnd& front_end) {
  Question question = initial_question(std::move(clues), given);
  question.required = given.parsed("require", Properties{}, parse_properties);
  if (const auto sum = given.value("sum"))
    with_context("--sum",
                 [&] { set_sum(question, parse_number(*sum, notation_sample(question.scale))); });
  if (const auto values = given.value("values"))
    with_context("--values", [&] { set_values(question, *values); });
  question.allows_repeats = given.has("allow-repeats");
  // Beside other blanks 0 is a clue, and in a top row it is more likely a year.
  if (!question.values.contains(0) && question.blanks() == 0 && !given.has("top-row"))
    blank_out_zeros(question, front_end);
  fit_assumptions(question, given, front_end);
  return question;
}

Question question_for_order(std::string_view order_text, const Options& given) {
  const u64 order = parse_order(order_text);
  const bool anneals = given.has("estimate") || given.has("sample");
  if (order > (anneals ? largest_annealed_order : largest_listed_order))
    throw Error(fmt::format(
        "squares are listed and counted up to order {}, and count --estimate and "
        "enumerate --sample go to {}; for one of order {}, use solve --order or generate",
        largest_listed_order, largest_annealed_order, order));
  if (given.has("seed") && !anneals)
    throw Error(
        "--seed goes with count --estimate or enumerate --sample; nothing else here is random");
  Question question = Question::blank(order);
  question.required = given.parsed("require", Properties{}, parse_properties);
  return question;
}

}  // namespace loshu::host

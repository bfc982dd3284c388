// The reader. Each source makes tables: rows of fields, each a number, a blank or text, in the
// place where it was written. One rule then finds the squares: a square is the n x n window that
// leaves no other number unexplained. docs/verify.md states that for users.
//
//   Text       text.cpp, clean.cpp, wrapped.hpp, brackets.cpp
//              Strips decoration, joins wrapped columns and opens brackets, a line at a time.
//   Workbooks  workbook.cpp, core/workbook/
//              Gives each sheet's cells.
//   Rows       rows.cpp, words.cpp, token.cpp, table.cpp
//              Splits a line into fields.
//   Frames     frame.cpp, sums.cpp, choose.cpp
//              Tries each window of a region, keeps those whose margins explain the other numbers,
//              and chooses among them.
//   Blocks     blocks.cpp, cuts.cpp, leftover.cpp, rectangles.cpp, scores.cpp
//              Cuts a region that is not one square, and frames each piece.
//   Titles     titles.cpp, answers.cpp
//              Names each square, and finds a class's half-done and blank answers.
//   Results    table_reader.cpp, refusal.cpp, notes.cpp
//              Emits each square or says why it cannot, and notes what was set aside.
//   Cubes      layers.cpp
//              Holds squares back while they share no value, and joins them if they make a cube.
//
// A .npy file has no margins, so npy.cpp skips the tables and reads it directly.
#include "read/layers.hpp"

#include <fmt/format.h>

#include <utility>

namespace loshu {
namespace {

std::vector<ReadNote> read_any_format(const ByteSource& source, const ReadOptions& options,
                                      const BlockSink& sink) {
  read::Input input(source, options);
  constexpr std::size_t head_size = 4096;
  const std::string_view head = input.peek(head_size).substr(0, head_size);
  const auto has = [&](std::string_view text) { return head.find(text) != head.npos; };
  if (head.starts_with("\x93NUMPY")) {
    read::read_npy(input, sink);
    return {};
  }
  if (head.starts_with("PK\3\4")) return read::read_workbook(input, sink);
  if (head.starts_with("\xd0\xcf\x11\xe0"))
    input.fail("this is an .xls workbook, or one with a password; save it as .xlsx, .ods or CSV");
  if (has({"\0", 1})) input.fail("this is UTF-16 text or a binary file; save it as UTF-8 text");
  if (head.starts_with('{') && has("\"cells\"") && (has("\"cell_type\"") || has("\"outputs\"")))
    input.fail("this is a Jupyter notebook; copy the output into a text file");
  return read::read_text(input, sink);
}

}  // namespace

std::vector<std::string> read_squares(const ByteSource& source, const ReadOptions& options,
                                      const SquareSink& sink) {
  std::vector<std::string> texts;
  bool has_title = false, has_wrong_sum = false;
  const auto pass_on = [&](const ReadBlock& block) {
    if (const auto* unreadable = std::get_if<Error>(&block.content)) throw Error(*unreadable);
    const u64 line = block.line.value_or(1);
    if (std::holds_alternative<IncompleteSquare>(block.content))
      throw Error(fmt::format("{}:{}: the square that starts here has blanks", options.name, line));
    if (block.title && !std::exchange(has_title, true))
      texts.push_back(fmt::format("line {}: skipped the title above, and any more", line));
    if (!block.wrong_sums.empty() && !std::exchange(has_wrong_sum, true))
      texts.push_back(fmt::format("line {}: {}", line, block.wrong_sums[0].message));
    sink(std::get<Matrix>(block.content));
  };
  ReadOptions only_integers = options;
  only_integers.allows_fractions = false;
  for (ReadNote& note : read_blocks(source, only_integers, pass_on))
    texts.push_back(std::move(note.text));
  return texts;
}

std::vector<ReadNote> read_blocks(const ByteSource& source, const ReadOptions& options,
                                  const BlockSink& sink) {
  if (!options.allows_shapes || options.dimensions == 2U)
    return read_any_format(source, options, sink);
  read::LayerJoiner joiner(options, sink);
  std::vector<ReadNote> notes;
  try {
    notes = read_any_format(source, options, [&](const ReadBlock& block) { joiner.add(block); });
  } catch (const Error&) {
    if (!options.dimensions) joiner.finish();  // what was read before the fault is still passed on
    throw;
  }
  if (auto note = joiner.finish()) notes.push_back(std::move(*note));
  return notes;
}

std::optional<Fraction> read_cell(std::string_view word, std::span<const std::string> neighbours) {
  const read::Token token = read::token_of(word);
  if (word.empty() || token.field == read::Field::blank) return std::nullopt;
  const auto settles_it = [&](const std::string& neighbour) {
    const read::Token other = read::token_of(neighbour);
    return !other.is_ambiguous &&
           read::decimal_mark_of(other.scale) == read::decimal_mark_of(token.scale);
  };
  if (token.field != read::Field::number ||
      (token.is_ambiguous && std::ranges::none_of(neighbours, settles_it)))
    throw Error(fmt::format("'{}' {}", word, token.fault));
  return Fraction{token.value, token.scale};
}

Fraction fraction_of(double value) {
  const read::Token token = read::token_of_float(value, 0x1p53);
  if (token.field != read::Field::number) throw Error(std::string(token.fault));
  return {token.value, token.scale};
}

}  // namespace loshu

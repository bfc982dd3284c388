// Each sheet of a workbook is a table.
#include "module.hpp"
#include "read/rows.hpp"
#include "read/sheet.hpp"

#include <fmt/format.h>

#include <charconv>
#include <map>
#include <set>
#include <utility>

namespace loshu::read {
namespace {

Piece piece_of(const SheetCell& cell) {
  using enum SheetCell::Kind;
  if (cell.kind == text) return {cell.text};
  if (cell.kind == boxed) return {"", 0, Token{Field::boxed}};
  if (cell.kind == date) return {cell.text, 0, Token{Field::text, 0, "is a date"}};
  if (cell.kind == unsaved_formula)
    return {
        cell.text, 0,
        Token{
            Field::bad, 0,
            "is a formula with no stored value; open the workbook in a spreadsheet, and save it"}};
  constexpr double inexact = 1e15;  // a spreadsheet keeps 15 digits
  double value = 0;
  const char* const end = cell.text.data() + cell.text.size();
  const bool is_number =
      std::from_chars(cell.text.data(), end, value) == std::from_chars_result{end, {}};
  return {cell.text, 0, is_number ? token_of_float(value, inexact) : Token{}};
}

void add_rows(const Sheet& sheet, TableReader& reader) {
  RowWriter rows(reader);
  auto cell = sheet.cells.begin();
  for (u64 r = 0; r < sheet.rows; ++r) {
    std::vector<Piece> pieces;
    std::string source;
    for (; cell != sheet.cells.end() && cell->row == r; ++cell) {
      if (source.size() < 200)
        source.append(cell->column + 1 - std::max<u64>(pieces.size(), 1), ',').append(cell->text);
      pieces.resize(cell->column);
      pieces.push_back(piece_of(*cell));
    }
    rows.line = r + 1;
    rows.add_pieces(pieces, source, sheet.columns);
  }
  reader.end_table();
}

}  // namespace

std::vector<ReadNote> read_workbook(Input& input, const BlockSink& sink) {
  const ReadOptions& options = input.options();
  std::string_view bytes = input.peek(1);
  for (std::size_t size = 0; size < bytes.size() && size <= most_unzipped_bytes;
       bytes = input.peek(2 * size))
    size = bytes.size();
  std::vector<Sheet> sheets;
  try {
    static const auto read_sheets = LOSHU_MODULE_FUNCTION("workbook", loshu_read_sheets);
    read_sheets(bytes, options.memory, sheets);
  } catch (const Error& error) {
    throw Error(input.error(error.what()).what(), error.remedy);
  }
  if (const auto& range = options.range; range && !range->sheet.empty()) {
    std::erase_if(sheets, [&](const Sheet& sheet) { return sheet.name != range->sheet; });
    if (sheets.empty()) input.fail(fmt::format("it has no sheet named '{}'", range->sheet));
  }

  // With a sheet for each pupil, its name is the title, and an empty one, or a copy of their
  // template, is a blank answer.
  std::map<std::string_view, std::set<const Sheet*>> uses;
  for (const Sheet& sheet : sheets)
    for (const SheetCell& cell : sheet.cells)
      if (cell.kind == SheetCell::Kind::text) uses[cell.text].insert(&sheet);
  const auto is_on_several_sheets = [&](std::string_view text) {
    return uses.contains(text) && uses[text].size() > 1;
  };
  std::string sheet_name;
  std::vector<std::string> blank_sheets;
  u64 order = 0;
  const auto give_blank_sheets = [&] {
    const std::vector<i64> zeros(blank_sheets.empty() ? 0 : order * order);
    for (const std::string& name : std::exchange(blank_sheets, {}))
      sink({IncompleteSquare{order, zeros, std::vector(zeros.size(), true)}, 1, name});
  };
  const BlockSink with_title = [&](ReadBlock block) {
    if (const auto* square = std::get_if<Matrix>(&block.content)) order = square->order();
    if (const auto* square = std::get_if<IncompleteSquare>(&block.content)) order = square->order;
    if (order > 0) give_blank_sheets();
    if (sheets.size() > 1 && (!block.title || is_on_several_sheets(*block.title)))
      block.title = sheet_name;
    sink(block);
  };
  TableReader reader(options, with_title);
  for (const Sheet& sheet : sheets) {
    reader.table.sheet = sheet_name = sheet.name;
    const u64 before = reader.answers;
    add_rows(sheet, reader);
    // An unused sheet still has a name such as "Sheet2".
    const bool is_unnamed = sheet.name == "Sheet" || (is_digit(sheet.name.back()) &&
                                                      sheet.name.find(' ') == std::string::npos);
    if (reader.answers == before && !is_unnamed &&
        (sheet.cells.empty() || is_on_several_sheets(sheet.cells[0].text)))
      blank_sheets.push_back(sheet.name);
    else if (reader.answers == before)
      reader.notes.add("sheet " + sheet.name, [&]() -> ReadNote {
        return {fmt::format("sheet {}: it holds no square", sheet.name)};
      });
  }
  if (order > 0) give_blank_sheets();
  return reader.finish();
}

}  // namespace loshu::read

// Each sheet of a workbook is a table, even a hidden one. A formula gives the value that was stored
// with it. Empty cells with a border on all four sides show where a puzzle with blank edges is.
#include "module.hpp"
#include "read/rows.hpp"
#include "read/sheet.hpp"

#include <fmt/format.h>

#include <charconv>
#include <map>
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
  // A spreadsheet keeps 15 digits. A float need only agree to 14, so that =0.1+0.2 is 0.3.
  constexpr double inexact = 1e15;
  double value = 0;
  const char* const end = cell.text.data() + cell.text.size();
  const bool is_number =
      std::from_chars(cell.text.data(), end, value) == std::from_chars_result{end, {}};
  return {cell.text, 0, is_number ? token_of_float(value, inexact, 10 / inexact) : Token{}};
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

// The sheet that the range names, or else all of them.
std::vector<Sheet> sheets_in(Input& input) {
  const ReadOptions& options = input.options();
  std::string_view bytes = input.peek(1);
  for (std::size_t size = 0; size < bytes.size() && size <= max_unzipped_bytes;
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
  return sheets;
}

// As a spreadsheet names a new one, such as "Sheet2".
bool has_default_name(const std::string& name) {
  return name == "Sheet" || (is_digit(name.back()) && name.find(' ') == std::string::npos);
}

// There may be a sheet for each pupil. So if several are in use, each title holds its sheet's name,
// and a sheet with no square may be a blank answer.
class PupilSheets {
 public:
  PupilSheets(std::span<const Sheet> sheets, const BlockSink& sink) : sink_(sink) {
    for (const Sheet& sheet : sheets) {
      if (!sheet.cells.empty()) ++first_cells_[sheet.cells[0].text];
      used_sheets_ += sheet.cells.empty() && has_default_name(sheet.name) ? 0 : 1;
    }
  }

  void add_block(ReadBlock block, const std::string& sheet_name) {
    if (const auto* square = std::get_if<Matrix>(&block.content);
        square != nullptr && square->shape().is_square())
      order_ = square->order();
    if (const auto* square = std::get_if<IncompleteSquare>(&block.content)) order_ = square->order;
    emit_blank_answers();
    if (used_sheets_ > 1 && !block.title) block.title = sheet_name;
    if (used_sheets_ > 1 && !has_default_name(sheet_name) &&
        block.title->find(sheet_name) == std::string::npos)
      block.title = sheet_name + ", " + *block.title;
    sink_(block);
  }

  // Takes a sheet with no square for a blank answer, if it is empty or starts as another does, and
  // has no default name. Returns whether it did.
  bool add_blank(const Sheet& sheet) {
    if (has_default_name(sheet.name) ||
        (!sheet.cells.empty() && first_cells_[sheet.cells[0].text] == 1))
      return false;
    waiting_.push_back(sheet.name);
    emit_blank_answers();
    return true;
  }

 private:
  // They wait until some square has shown the order.
  void emit_blank_answers() {
    if (order_ == 0 || waiting_.empty()) return;
    const std::vector<i64> zeros(order_ * order_);
    for (const std::string& name : std::exchange(waiting_, {}))
      sink_({IncompleteSquare{order_, zeros, std::vector(zeros.size(), true)}, 1, name});
  }

  const BlockSink& sink_;
  std::map<std::string_view, u64> first_cells_;  // how many sheets start with each
  std::vector<std::string> waiting_;
  u64 used_sheets_ = 0, order_ = 0;
};

}  // namespace

std::vector<ReadNote> read_workbook(Input& input, const BlockSink& sink) {
  const std::vector<Sheet> sheets = sheets_in(input);
  PupilSheets pupils(sheets, sink);
  BlockSink to_pupils;
  TableReader reader(input.options(), to_pupils);
  to_pupils = [&](const ReadBlock& block) { pupils.add_block(block, reader.table.sheet); };
  for (const Sheet& sheet : sheets) {
    const u64 before = reader.blocks_emitted;
    reader.table.sheet = sheet.name;
    add_rows(sheet, reader);
    if (reader.blocks_emitted == before && !pupils.add_blank(sheet))
      reader.notes.add("sheet " + sheet.name, [&]() -> ReadNote {
        return {fmt::format("sheet {}: it holds no square", sheet.name)};
      });
  }
  return reader.finish();
}

}  // namespace loshu::read

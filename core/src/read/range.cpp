#include "read/sheet.hpp"
#include "read/table.hpp"

#include <fmt/format.h>

#include <regex>

namespace loshu {

std::string read::cell_name(u64 row, u64 column) {
  std::string name = std::to_string(row + 1);
  for (++column; column > 0; column = (column - 1) / 26)
    name.insert(0, 1, static_cast<char>('A' + (column - 1) % 26));
  return name;
}

std::string CellRange::name() const {
  return (sheet.empty() ? "" : sheet + '!') + read::cell_name(cells.row, cells.col) + ':' +
         read::cell_name(cells.row + cells.rows - 1, cells.col + cells.cols - 1);
}

CellRange CellRange::parse(std::string_view text) {
  const std::regex form(
      R"((?:'?(.{1,99}?)'?!)?([A-Z]{1,3})([1-9]\d{0,8}):([A-Z]{1,3})([1-9]\d{0,8}))",
      std::regex::icase);
  if (std::cmatch part; std::regex_match(text.begin(), text.end(), part, form)) {
    const u64 left = read::column_number(part.str(2)), right = read::column_number(part.str(4));
    const u64 top = std::stoull(part[3]), bottom = std::stoull(part[5]);
    if (top <= bottom && left <= right)
      return {{top - 1, left - 1, bottom - top + 1, right - left + 1}, part[1]};
  }
  throw Error(fmt::format(
      "'{}' is no range; give its top left and bottom right cells, as in B2:E5 or Sheet1!B2:E5",
      text));
}

}  // namespace loshu

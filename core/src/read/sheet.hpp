// What lib/loshu/workbook.so gives. Only that library links to the zip and XML libraries.
#pragma once

#include <loshu/tile.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace loshu::read {

struct SheetCell {
  enum class Kind { number, text, date, unsaved_formula, boxed };

  u64 row, column;  // from 0
  Kind kind;
  std::string text{};
};

struct Sheet {
  std::string name;
  std::vector<SheetCell> cells{};  // in reading order; an empty one is here only if it is boxed
  u64 rows = 0, columns = 0;       // that they reach
};

// 1 for "A", 27 for "AA".
inline u64 column_number(std::string_view letters) {
  u64 number = 0;
  for (const char letter : letters) number = 26 * number + static_cast<u64>(letter & 31);
  return number;
}

// Of all the sheets together, from A1 to the last cell of each.
inline constexpr u64 max_workbook_cells = 4'000'000;
inline constexpr u64 max_unzipped_bytes = u64{256} << 20;

}  // namespace loshu::read

// Reads an .xlsx or .ods file. Throws Error.
LOSHU_EXPORT void loshu_read_sheets(std::string_view bytes, loshu::u64 memory,
                                    std::vector<loshu::read::Sheet>& sheets);

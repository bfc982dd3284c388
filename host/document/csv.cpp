#include "document/render.hpp"
#include "support/escape.hpp"

namespace loshu::host {

std::string to_csv(const Table& table, TablePart part) {
  std::string text;
  const auto add_line = [&](const auto& items, auto text_of) {
    Strings fields;
    for (const auto& item : items) fields.push_back(csv_value(std::invoke(text_of, item).plain()));
    text += join(fields, ",") + '\n';
  };
  if (part.is_first) add_line(table.columns, &Column::heading);
  for (const Row& row : table.rows) add_line(row, std::identity());
  return text;
}

}  // namespace loshu::host

#include "document/table_writer.hpp"

#include "support/escape.hpp"

namespace loshu::host {

TableWriter::TableWriter(const std::vector<Column>& columns, const Strings& chosen, Format format,
                         ByteSink sink, bool has_colour)
    : format_(format), sink_(std::move(sink)), has_colour_(has_colour) {
  Strings headings;
  for (const Column& column : columns) headings.push_back(column.heading.plain());
  for (std::size_t c = 0; c < (chosen.empty() ? columns.size() : chosen.size()); ++c) {
    const std::size_t index = chosen.empty() ? c : index_among("column", chosen[c], headings);
    if (std::ranges::count(column_indexes_, index) > 0)
      throw Error("the column '" + headings[index] + "' is given twice; give it once");
    column_indexes_.push_back(index);
    part_.columns.emplace_back(columns[index]).least_width = width_of(headings[index]);
  }
}

// A column never narrows, so the parts line up unless a later cell is wider.
void TableWriter::add(Row cells) {
  constexpr std::size_t rows_in_part = 2000;
  Row& row = part_.rows.emplace_back();
  row.reserve(column_indexes_.size());
  for (std::size_t c = 0; c < column_indexes_.size(); ++c) {
    std::size_t& width = part_.columns[c].least_width;
    width =
        std::max(width, width_of(row.emplace_back(std::move(cells[column_indexes_[c]])).plain()));
  }
  if (part_.rows.size() == rows_in_part) write_part(false);
}

void TableWriter::write_part(bool is_last) {
  const TablePart position{std::exchange(is_first_, false), is_last};
  switch (format_) {
    case Format::csv: sink_(to_csv(part_, position)); break;
    case Format::markdown: sink_(to_markdown(part_, position)); break;
    case Format::latex: sink_(to_latex(part_, position)); break;
    default: sink_(to_text(part_, position, has_colour_));
  }
  part_.rows.clear();
}

}  // namespace loshu::host

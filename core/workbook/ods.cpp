// OpenDocument, as LibreOffice writes it.
#include "workbook.hpp"

#include <map>
#include <optional>
#include <set>

namespace loshu::read {
namespace {

using StyleNames = std::set<std::string_view>;

StyleNames boxed_styles(const pugi::xml_node styles) {
  StyleNames names;
  for (const pugi::xml_node style : styles.children("style")) {
    const auto is_drawn = [&](const char* side) {
      return std::string_view(
                 style.child("table-cell-properties").attribute(side).as_string("none")) != "none";
    };
    if (is_drawn("fo:border") || (is_drawn("fo:border-left") && is_drawn("fo:border-right") &&
                                  is_drawn("fo:border-top") && is_drawn("fo:border-bottom")))
      names.insert(style.attribute("style:name").value());
  }
  return names;
}

// How many rows or columns it stands for.
u64 repeats(const pugi::xml_node node, const char* attribute) {
  return std::clamp<u64>(node.attribute(attribute).as_ullong(1), 1, max_workbook_cells + 1);
}

// Its paragraphs, but not those of a comment on it.
std::string text_of(const pugi::xml_node cell) {
  struct Collector : pugi::xml_tree_walker {
    bool for_each(pugi::xml_node& node) override {
      const std::string_view name = node.name();
      text += name == "s" || name == "tab" || name == "line-break" ? " " : node.value();
      return true;
    }
    std::string text;
  } collector;
  for (pugi::xml_node paragraph : cell.children("p")) {
    if (!collector.text.empty()) collector.text += ' ';
    paragraph.traverse(collector);
  }
  return collector.text;
}

std::optional<SheetCell> content_of(const pugi::xml_node cell) {
  using enum SheetCell::Kind;
  const std::string_view type = cell.attribute("office:value-type").value();
  const bool is_error = std::string_view(cell.attribute("calcext:value-type").value()) == "error";
  if (!is_error && cell.attribute("office:value") &&
      (type == "float" || type == "percentage" || type == "currency"))
    return SheetCell{0, 0, number, cell.attribute("office:value").value()};
  if (std::string shown = text_of(cell); !shown.empty())
    return SheetCell{0, 0, type == "date" || type == "time" ? date : text, std::move(shown)};
  if (cell.attribute("table:formula") && !cell.child("p") && type != "string")
    return SheetCell{0, 0, unsaved_formula, cell.attribute("table:formula").value()};
  return std::nullopt;
}

// Rows and columns may be in groups, to any depth.
class SheetWalker : public pugi::xml_tree_walker {
 public:
  SheetWalker(Workbook& workbook, const StyleNames& boxed) : workbook_(workbook), boxed_(boxed) {}

  bool for_each(pugi::xml_node& node) override {
    const std::string_view name = node.name();
    if (name == "table-row") add_rows(node);
    if (name == "table-column") {
      columns_ += repeats(node, "table:number-columns-repeated");
      column_styles_[columns_ - 1] = node.attribute("table:default-cell-style-name").value();
    }
    return true;
  }

 private:
  // Borders that run on for longer are those of a whole row or column, and mark no grid.
  static constexpr u64 longest_box = 100;

  void add_rows(const pugi::xml_node row) {
    const u64 height = repeats(row, "table:number-rows-repeated");
    std::vector<std::pair<SheetCell, u64>> runs;
    u64 c = 0;
    for (const pugi::xml_node cell : row) {
      if (!std::string_view(cell.name()).ends_with("table-cell")) continue;
      const u64 width = repeats(cell, "table:number-columns-repeated");
      if (auto content = content_of(cell)) {
        content->column = c;
        runs.emplace_back(std::move(*content), width);
      } else {
        for (u64 k = c; k < c + std::min(width, longest_box) && height <= longest_box; ++k)
          if (is_boxed(cell, k, width))
            runs.emplace_back(SheetCell{0, k, SheetCell::Kind::boxed}, 1);
      }
      c += width;
    }
    for (u64 r = rows_; r < rows_ + height && !runs.empty(); ++r)
      for (const auto& [cell, width] : runs)
        for (u64 k = 0; k < width; ++k)
          workbook_.add_cell({r, cell.column + k, cell.kind, cell.text});
    rows_ += height;
  }

  bool is_boxed(const pugi::xml_node cell, u64 column, u64 width) const {
    if (const pugi::xml_attribute own = cell.attribute("table:style-name"))
      return width <= longest_box && boxed_.contains(own.value());
    const auto found = column_styles_.lower_bound(column);
    return found != column_styles_.end() && found->first < column + longest_box &&
           boxed_.contains(found->second);
  }

  Workbook& workbook_;
  const StyleNames& boxed_;
  std::map<u64, std::string_view> column_styles_;  // by the last column that has each
  u64 rows_ = 0, columns_ = 0;
};

}  // namespace

void read_ods(Workbook& workbook) {
  const pugi::xml_document content = workbook.xml("content.xml");
  const pugi::xml_node root = content.document_element();
  const StyleNames boxed = boxed_styles(root.child("automatic-styles"));
  for (pugi::xml_node sheet : root.child("body").child("spreadsheet").children("table")) {
    workbook.add_sheet(sheet.attribute("table:name").value());
    SheetWalker walker(workbook, boxed);
    sheet.traverse(walker);
  }
}

}  // namespace loshu::read

// Office Open XML, as Excel writes it.
#include "workbook.hpp"

#include <cmath>
#include <ctime>
#include <map>

namespace loshu::read {
namespace {

struct CellStyle {
  bool is_date = false, is_boxed = false;
};

std::vector<CellStyle> cell_styles(const pugi::xml_node styles) {
  std::map<unsigned, std::string> formats;
  for (const pugi::xml_node format : styles.child("numFmts"))
    formats[format.attribute("numFmtId").as_uint()] = format.attribute("formatCode").value();
  std::vector<bool> boxes;
  for (const pugi::xml_node border : styles.child("borders").children("border")) {
    const auto is_drawn = [&](const char* side) {
      return std::string_view(border.child(side).attribute("style").as_string("none")) != "none";
    };
    boxes.push_back(is_drawn("left") && is_drawn("right") && is_drawn("top") && is_drawn("bottom"));
  }
  std::vector<CellStyle> found;
  for (const pugi::xml_node style : styles.child("cellXfs").children("xf")) {
    const unsigned format = style.attribute("numFmtId").as_uint(),
                   border = style.attribute("borderId").as_uint();
    const auto has = [&](const char* code) {
      return formats[format].find(code) != std::string::npos;
    };
    // Formats 14 to 22 are the built-in dates and times.
    found.push_back(
        {(format >= 14 && format <= 22) || has("yy") || has("YY") || has("mm") || has("MM"),
         border < boxes.size() && boxes[border]});
  }
  return found;
}

// A string is one <t>, or runs of them in several fonts.
std::string string_in(const pugi::xml_node item) {
  std::string text = item.child_value("t");
  for (const pugi::xml_node run : item.children("r")) text += run.child_value("t");
  return text;
}

// A date is stored as the days since the end of 1899.
std::string date_of(double days) {
  constexpr double days_to_1970 = 25'569, seconds_in_day = 86'400, year_9999 = 2'958'465;
  const auto seconds = static_cast<std::time_t>(
      (std::clamp(std::isnan(days) ? 0 : days, 0.0, year_9999) - days_to_1970) * seconds_in_day);
  std::tm date{};
  std::string text(10, ' ');
  std::strftime(text.data(), text.size() + 1, "%F", gmtime_r(&seconds, &date));
  return text;
}

// Of a reference such as "AB12". A cell that has none follows the one before.
u64 column_of(std::string_view reference, u64 otherwise) {
  const u64 number =
      column_number(reference.substr(0, reference.find_first_of("0123456789")).substr(0, 4));
  return number > 0 ? number - 1 : otherwise;
}

void read_sheet(Workbook& workbook, const pugi::xml_node rows,
                const std::vector<std::string>& strings, const std::vector<CellStyle>& styles) {
  using enum SheetCell::Kind;
  u64 r = 0;
  for (const pugi::xml_node row : rows.children("row")) {
    r = row.attribute("r").as_ullong(r + 1);
    u64 next = 0;
    for (const pugi::xml_node cell : row.children("c")) {
      const u64 c = column_of(cell.attribute("r").value(), next),
                style_index = cell.attribute("s").as_uint();
      next = c + 1;
      const CellStyle style = style_index < styles.size() ? styles[style_index] : CellStyle{};
      const std::string_view type = cell.attribute("t").as_string("n");
      std::string value = type == "inlineStr" ? string_in(cell.child("is")) : cell.child_value("v");
      if (type == "s" && !value.empty()) {
        const u64 index = cell.child("v").text().as_ullong();
        if (index >= strings.size()) throw damaged("a cell's text is missing");
        value = strings[index];
      }
      if (type == "n" && style.is_date && !value.empty())
        value = date_of(cell.child("v").text().as_double());
      if (type == "b") value = value == "1" ? "TRUE" : "FALSE";

      if (!value.empty())
        workbook.add_cell({r - 1, c, type != "n" ? text : style.is_date ? date : number, value});
      else if (cell.child("f") && type != "str")
        workbook.add_cell({r - 1, c, unsaved_formula, std::string("=") + cell.child_value("f")});
      else if (style.is_boxed)
        workbook.add_cell({r - 1, c, boxed});
    }
  }
}

}  // namespace

void read_xlsx(Workbook& workbook) {
  std::map<std::string, std::string> paths;  // by id, and by kind
  const pugi::xml_document links = workbook.xml("xl/_rels/workbook.xml.rels");
  for (const pugi::xml_node link : links.document_element()) {
    const std::string target = link.attribute("Target").value(),
                      type = link.attribute("Type").value();
    paths[link.attribute("Id").value()] = paths[type.substr(type.rfind('/') + 1)] =
        target.starts_with('/') ? target.substr(1) : "xl/" + target;
  }
  std::vector<std::string> strings;
  const pugi::xml_document shared = workbook.xml(paths["sharedStrings"]);
  for (const pugi::xml_node item : shared.document_element().children("si"))
    strings.push_back(string_in(item));
  const std::vector<CellStyle> styles =
      cell_styles(workbook.xml(paths["styles"]).document_element());

  const pugi::xml_document book = workbook.xml("xl/workbook.xml");
  for (const pugi::xml_node sheet : book.document_element().child("sheets").children("sheet")) {
    const auto is_id = [](pugi::xml_attribute attribute) {
      return std::string_view(attribute.name()).ends_with(":id");
    };
    const pugi::xml_document content = workbook.xml(paths[sheet.find_attribute(is_id).value()]);
    workbook.add_sheet(sheet.attribute("name").value());
    if (!content.document_element()) throw damaged("a sheet is missing");
    read_sheet(workbook, content.document_element().child("sheetData"), strings, styles);
  }
}

}  // namespace loshu::read

#include "workbook.hpp"

#include <cstring>

namespace loshu::read {
namespace {

Error too_large(const std::string& limit) {
  return Error("the workbook " + limit + ", which is the limit; save the squares as CSV or .npy");
}

// Writers choose their own prefixes, as in <x:row>.
struct PrefixRemover : pugi::xml_tree_walker {
  bool for_each(pugi::xml_node& node) override {
    if (const char* colon = std::strchr(node.name(), ':'))
      node.set_name(std::string(colon + 1).c_str());
    return true;
  }
};

}  // namespace

Workbook::Workbook(std::string_view bytes, u64 memory, std::vector<Sheet>& sheets)
    : sheets_(sheets), memory_(memory) {
  if (bytes.size() > max_unzipped_bytes) count_bytes(bytes.size());
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  zip_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
  if (zip_) return;
  zip_source_free(source);
  throw damaged("it is no whole zip archive");
}

bool Workbook::has_file(const std::string& name) const {
  return zip_name_locate(zip_.get(), name.c_str(), ZIP_FL_NOCASE) >= 0;
}

void Workbook::count_bytes(u64 more) {
  constexpr u64 memory_per_byte = 8;  // as XML nodes and cells
  bytes_ += std::min(more, max_unzipped_bytes + 1);
  if (bytes_ > max_unzipped_bytes)
    throw too_large("expands past " + std::to_string(max_unzipped_bytes >> 20) + " MiB");
  if (bytes_ * memory_per_byte > memory_)
    throw Error("reading the workbook would pass the memory limit", Remedy::more_memory);
}

pugi::xml_document Workbook::xml(const std::string& name) {
  pugi::xml_document document;
  zip_stat_t stat{};
  if (zip_stat(zip_.get(), name.c_str(), ZIP_FL_NOCASE, &stat) != 0) return document;
  count_bytes(stat.size);

  // Asking for one byte more makes libzip verify the CRC, and shows if the stated size was false.
  std::string text(stat.size + 1, '\0');
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
      zip_fopen_index(zip_.get(), stat.index, 0), zip_fclose);
  if (!file || zip_fread(file.get(), text.data(), text.size()) != static_cast<i64>(stat.size) ||
      zip_fread(file.get(), &text.back(), 1) != 0)
    throw damaged(name + " cannot be unzipped");
  if (!document.load_buffer(text.data(), stat.size,
                            pugi::parse_default | pugi::parse_ws_pcdata_single))
    throw Error("the workbook is damaged, or has a password: " + name + " is not XML");
  PrefixRemover remover;
  document.traverse(remover);
  return document;
}

void Workbook::add_sheet(std::string name) {
  if (!sheets_.empty()) cells_before_ += sheets_.back().rows * sheets_.back().columns;
  sheets_.push_back({name.empty() ? "Sheet" : std::move(name)});
}

void Workbook::add_cell(SheetCell cell) {
  Sheet& sheet = sheets_.back();
  if (!sheet.cells.empty() && std::pair{cell.row, cell.column} <=
                                  std::pair{sheet.cells.back().row, sheet.cells.back().column})
    throw damaged("the cells of sheet " + sheet.name + " are out of order");
  sheet.rows = std::min(cell.row, max_workbook_cells) + 1;
  sheet.columns = std::max(sheet.columns, std::min(cell.column, max_workbook_cells) + 1);
  if (cells_before_ + sheet.rows * sheet.columns > max_workbook_cells)
    throw too_large("spans over " + std::to_string(max_workbook_cells / 1'000'000) +
                    " million cells");
  count_bytes(cell.text.size() + sizeof cell / 8);  // one text may be used many times
  sheet.cells.push_back(std::move(cell));
}

}  // namespace loshu::read

void loshu_read_sheets(std::string_view bytes, loshu::u64 memory,
                       std::vector<loshu::read::Sheet>& sheets) {
  loshu::read::Workbook workbook(bytes, memory, sheets);
  if (workbook.has_file("xl/workbook.xml"))
    read_xlsx(workbook);
  else if (workbook.has_file("content.xml"))
    read_ods(workbook);
  if (sheets.empty())
    throw loshu::Error(
        "this is a zip archive, but no .xlsx or .ods workbook; save the squares as one of those, "
        "CSV or .npy");
}

// A workbook is a zip archive of XML files. All of these throw Error.
//
// They use libzip and pugixml, and not liborcus: its version 0.17 moves the cells that follow a
// merged one in an .ods file.
#pragma once

#include <loshu/error.hpp>

#include "read/sheet.hpp"

#include <zip.h>
#include <pugixml.hpp>

#include <memory>

namespace loshu::read {

// It counts what is unzipped and what is added, and refuses a workbook that passes the limits.
class Workbook {
 public:
  Workbook(std::string_view bytes, u64 memory, std::vector<Sheet>& sheets);

  bool has_file(const std::string& name) const;
  // Parses a file, and drops the namespace prefixes of its elements. A missing file gives an empty
  // document.
  pugi::xml_document xml(const std::string& name);

  void add_sheet(std::string name);
  // To the latest sheet, in reading order.
  void add_cell(SheetCell cell);

 private:
  void count_bytes(u64 more);

  std::unique_ptr<zip_t, decltype(&zip_discard)> zip_{nullptr, zip_discard};
  std::vector<Sheet>& sheets_;
  u64 memory_, bytes_ = 0, cells_before_ = 0;
};

inline Error damaged(const std::string& cause) {
  return Error("the workbook is damaged: " + cause);
}

void read_xlsx(Workbook& workbook);
void read_ods(Workbook& workbook);

}  // namespace loshu::read

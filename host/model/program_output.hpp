// What a method's program printed. A record keeps it only if the job failed.
#pragma once

#include "model/fields.hpp"
#include "support/strings.hpp"

namespace loshu::host {

struct ProgramOutput {
  static constexpr u64 largest_order = 24;  // of a square whose cells are kept

  // Keeps the first few lines of the text, or those round the faulty one. 0 stands for none.
  static ProgramOutput of(std::string_view text, u64 faulty_line);

  Strings lines{};
  u64 first_line = 1;
  bool has_more = false;  // other lines follow these
  std::optional<u64> faulty_line{};
  std::vector<i64> cells{};  // of the square that was read from it, if there is one
};

void fields(ProgramOutput& output, auto& field) {
  field("lines", output.lines);
  field("first_line", output.first_line);
  field("has_more", output.has_more);
  field("faulty_line", output.faulty_line);
  field("cells", output.cells, null_if_empty);
}

}  // namespace loshu::host

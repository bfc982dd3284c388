// A file of squares, one after another. These throw Error.
#pragma once

#include <loshu/write.hpp>

#include "support/front_end.hpp"
#include "support/replacement.hpp"

namespace loshu::host {

class SquareFile {
 public:
  // With no path, it is the front end's output. In JSON, a list is an array of its squares.
  SquareFile(const FrontEnd& front_end, const std::optional<std::string>& path, Format format,
             bool is_list);

  const File& file() const { return replacement_ ? replacement_->file() : output_; }
  // Counts a square, and gives what must be written before it.
  std::string_view next_separator();
  // Until then the file is as it was. With no square, it stays so.
  void finish();
  u64 count() const { return count_; }

 private:
  std::optional<Replacement> replacement_;
  File output_;
  bool is_array_;
  u64 count_ = 0;
};

inline bool holds_several_squares(Format format) {
  return format_info(format).kind == FormatInfo::Kind::text_numbers;
}

}  // namespace loshu::host

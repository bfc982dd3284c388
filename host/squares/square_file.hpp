// A file of squares, one after another. These throw Error.
#pragma once

#include <loshu/write.hpp>

#include "support/atomic_file.hpp"
#include "support/front_end.hpp"

namespace loshu::host {

class SquareFile {
 public:
  // With no path, it writes to the front end's output. If `is_list`, JSON squares go inside one
  // array.
  SquareFile(const FrontEnd& front_end, const std::optional<std::string>& path, Format format,
             bool is_list);

  const File& file() const { return replacement_ ? replacement_->file() : output_; }
  // For a list in .npy, call this first. The squares must then have omit_header set. Unless their
  // count is known now, the output must be a regular file.
  void begin_stack(Shape shape, std::optional<u64> count);
  // Call this before each square. It counts the square, and returns the text that must come before
  // it.
  std::string_view next_separator();
  // Replaces the file at the path, unless there was no square.
  void finish();
  u64 count() const { return count_; }

 private:
  void write_stack_header(u64 count) const;

  std::optional<AtomicFile> replacement_;
  File output_;
  bool is_array_, is_latex_;
  std::optional<Shape> stack_shape_;
  u64 count_ = 0, count_in_header_ = 0;
};

inline bool holds_several_squares(Format format) { return !format_info(format).is_picture(); }

}  // namespace loshu::host

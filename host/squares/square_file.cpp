#include "squares/square_file.hpp"

#include <loshu/orders.hpp>

#include "support/strings.hpp"

#include <unistd.h>

namespace loshu::host {

SquareFile::SquareFile(const FrontEnd& front_end, const std::optional<std::string>& path,
                       Format format, bool is_list)
    : is_array_(is_list && format == Format::json), is_latex_(format == Format::latex) {
  if (path) replacement_.emplace(*path);
  if (!path) output_ = File::duplicate(front_end.output, "standard output");
  if (is_array_) file().write("[\n");
}

void SquareFile::begin_stack(Shape shape, std::optional<u64> count) {
  if (!count && !(replacement_ && S_ISREG(file().status().st_mode)))
    throw Error(
        "a .npy file starts with its count of squares, which is not known yet; give -o FILE");
  stack_shape_ = shape;
  write_stack_header(count_in_header_ = count.value_or(0));
}

void SquareFile::write_stack_header(u64 count) const {
  const std::vector<u64> extents = extents_of(stack_shape_.value());
  file().write(npy_header(count == 1 ? extents : std::vector{count} + extents));
}

std::string_view SquareFile::next_separator() {
  if (count_++ == 0 || stack_shape_) return "";
  // The whole file goes between \[ and \], as one square's does.
  return is_latex_ ? "\\]\n\n\\[\n" : is_array_ ? ",\n" : "\n";
}

void SquareFile::finish() {
  if (is_array_) file().write("]\n");
  if (stack_shape_ && count_ != count_in_header_) {
    if (lseek(file().descriptor(), 0, SEEK_SET) != 0)
      throw FileError("cannot finish the .npy file");
    write_stack_header(count_);
  }
  if (replacement_ && count_ > 0) replacement_->commit();
}

}  // namespace loshu::host

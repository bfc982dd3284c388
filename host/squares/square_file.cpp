#include "squares/square_file.hpp"

namespace loshu::host {

SquareFile::SquareFile(const FrontEnd& front_end, const std::optional<std::string>& path,
                       Format format, bool is_list)
    : is_array_(is_list && format == Format::json) {
  if (path) replacement_.emplace(*path);
  if (!path) output_ = File::duplicate(front_end.output, "standard output");
  if (is_array_) file().write("[\n");
}

std::string_view SquareFile::next_separator() {
  return count_++ == 0 ? "" : is_array_ ? ",\n" : "\n";
}

void SquareFile::finish() {
  if (is_array_) file().write("]\n");
  if (replacement_ && count_ > 0) replacement_->commit();
}

}  // namespace loshu::host

// Writing a file so that, whatever goes wrong, it is either as it was or new and whole.
#pragma once

#include "support/files.hpp"

namespace loshu::host {

// A new file that takes the place of `path` only on commit. A device, a pipe or an open descriptor
// such as /dev/fd/1 is written directly. Opening a pipe waits for its reader.
class Replacement {
 public:
  explicit Replacement(const fs::path& path);
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;
  ~Replacement();

  const File& file() const { return file_; }
  void commit();

 private:
  std::string name_;
  fs::path target_, temporary_;  // both are empty if it is written directly
  File file_;
};

void replace_file(const fs::path& path, std::string_view bytes);

// Renaming would replace a file that its owner has protected. Throws Error.
void refuse_read_only(const fs::path& path);

}  // namespace loshu::host

// Writing a file so that, whatever goes wrong, it is either as it was or new and whole.
#pragma once

#include "support/files.hpp"

namespace loshu::host {

// A temporary file that takes the place of `path` only on commit, once it has reached the disk and
// closed without an error. A link is followed, and a read-only file is refused. The new file keeps
// the old one's group, permissions and access list, and under root its owner too.
//
// A device, a pipe or an open descriptor such as /dev/fd/1 is written directly, so `>> log`
// appends. Opening a pipe waits for its reader.
class AtomicFile {
 public:
  explicit AtomicFile(const fs::path& path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  const File& file() const { return file_; }
  void commit();

 private:
  std::string name_;
  fs::path target_;     // empty if it is written directly
  fs::path temporary_;  // empty while the temporary file has no name
  File file_;
};

// Writes the bytes through an AtomicFile.
void replace_file(const fs::path& path, std::string_view bytes);

// Throws Error if the file is read-only. A rename would replace it all the same.
void refuse_read_only(const fs::path& path);

}  // namespace loshu::host

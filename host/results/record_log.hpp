// Appends records to a file, which is valid at every moment but for a last line torn by kill -9.
#pragma once

#include "json/writer.hpp"
#include "support/files.hpp"

namespace loshu::host {

// Its members throw Error.
class RecordLog {
 public:
  // Creates the file if there is none.
  explicit RecordLog(fs::path path);

  // These only buffer the line, until the buffer is large or is flushed.
  void append(const Record& record);
  void append_line(std::string_view line);
  void flush();
  // Returns once every line has reached the disk.
  void close();

 private:
  void refuse_if_moved() const;

  fs::path path_;
  File file_;
  JsonWriter buffer_;
};

}  // namespace loshu::host

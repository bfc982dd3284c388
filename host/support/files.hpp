// Descriptors and files. Every failure throws Error, naming the file.
#pragma once

#include <loshu/error.hpp>

#include <sys/stat.h>

#include <cerrno>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <utility>

namespace loshu::host {

namespace fs = std::filesystem;

// An Error with its errno.
struct FileError : Error {
  explicit FileError(const std::string& what, int error_code = errno);
  int code;
};

// Owns a file descriptor. Its name is used in messages.
class File {
 public:
  File() = default;
  File(int descriptor, std::string name) : descriptor_(descriptor), name_(std::move(name)) {}
  File(const fs::path& path, int flags);
  File(File&& other) noexcept
      : descriptor_(std::exchange(other.descriptor_, -1)), name_(std::move(other.name_)) {}
  File& operator=(File&& other) noexcept;
  ~File();

  // A File of its own for a descriptor that someone else owns.
  static File duplicate(int descriptor, std::string name);

  // Both give an empty file with no name, for reading and writing.
  static File scratch(const fs::path& folder);
  static File in_memory(const std::string& name);

  // A path by which this process can open the file again.
  std::string proc_path() const { return "/proc/self/fd/" + std::to_string(descriptor_); }
  int descriptor() const { return descriptor_; }
  struct stat status() const;
  // Returns how many bytes it read; 0 at the end.
  std::size_t read_some(std::span<char> buffer) const;
  std::string read_at(std::uint64_t offset, std::size_t size) const;
  void write(std::string_view bytes) const;

  // A network disk or a quota may report a failed write only in these two. The destructor closes
  // the file silently.
  void sync() const;
  void close();

 private:
  int descriptor_ = -1;
  std::string name_;
};

// Gathers small writes into large ones. What is not flushed is lost.
class BufferedWriter {
 public:
  explicit BufferedWriter(const File& file) : file_(file) {}
  void write(std::string_view bytes) {
    if ((buffer_ += bytes).size() >= 1 << 17) flush();
  }
  void write_line(std::string_view line) {
    buffer_ += line;
    write("\n");
  }
  void flush() {
    file_.write(buffer_);
    buffer_.clear();
  }

 private:
  const File& file_;
  std::string buffer_;
};

// Reads the whole file, or its first `limit` bytes.
std::string read_file(const fs::path& path, std::size_t limit = std::string::npos);

// Metadata that differs whenever a file has been written, replaced or deleted.
struct FileVersion {
  static FileVersion of(const fs::path& path);  // all zero if there is no such file
  bool operator==(const FileVersion&) const = default;

  std::uint64_t inode = 0;
  std::int64_t size = 0;
  // Since 1970. Unlike the time of modification, this cannot be set by a program.
  std::chrono::nanoseconds changed_at{};
};

// The CRC-64/XZ of a file's bytes, in hexadecimal.
std::string hash_of_file(const fs::path& path);

// Whether the path starts with the folder's. It does not look at the disk.
bool is_within(const fs::path& path, const fs::path& folder);

}  // namespace loshu::host

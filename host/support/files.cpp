#include "support/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>
#include <boost/crc.hpp>

#include <algorithm>
#include <array>
#include <cstring>

namespace loshu::host {

FileError::FileError(const std::string& what, int error_code)
    : Error(fmt::format("{}: {}", what, std::strerror(error_code))), code(error_code) {}

File::File(const fs::path& path, int flags)
    : descriptor_(open(path.c_str(), flags | O_CLOEXEC, 0666)), name_(path) {
  if (descriptor_ < 0) throw FileError("cannot open " + name_);
}

File& File::operator=(File&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  std::swap(name_, other.name_);
  return *this;
}

File::~File() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

File File::duplicate(int descriptor, std::string name) {
  const int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  if (copy < 0) throw FileError("cannot use " + name);
  return {copy, std::move(name)};
}

File File::in_memory(const std::string& name) {
  File file(memfd_create("loshu", MFD_CLOEXEC), name);
  if (file.descriptor() < 0) throw FileError("cannot make room for " + name);
  return file;
}

File File::scratch(const fs::path& folder) {
  std::string name = folder / "loshu-XXXXXX";
  File file(mkostemp(name.data(), O_CLOEXEC), "a temporary file in " + folder.string());
  if (file.descriptor_ < 0) throw FileError("cannot write " + file.name_);
  unlink(name.c_str());
  return file;
}

struct stat File::status() const {
  struct stat found {};
  if (fstat(descriptor_, &found) != 0) throw FileError("cannot use " + name_);
  return found;
}

std::size_t File::read_some(std::span<char> buffer) const {
  const ssize_t count = TEMP_FAILURE_RETRY(read(descriptor_, buffer.data(), buffer.size()));
  if (count < 0) throw FileError("cannot read " + name_);
  return static_cast<std::size_t>(count);
}

std::string File::read_at(std::uint64_t offset, std::size_t size) const {
  std::string bytes(size, '\0');
  const ssize_t count =
      TEMP_FAILURE_RETRY(pread(descriptor_, bytes.data(), size, static_cast<off_t>(offset)));
  if (count < 0) throw FileError("cannot read " + name_);
  if (std::cmp_less(count, size)) throw Error(name_ + " was cut short while it was being read");
  return bytes;
}

void File::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = TEMP_FAILURE_RETRY(::write(descriptor_, bytes.data(), bytes.size()));
    if (count < 0) throw FileError("cannot write " + name_);
    bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

void File::sync() const {
  const std::array nothing_to_sync{EINVAL, ENOTSUP, ENOSYS};
  if (fsync(descriptor_) != 0 && std::ranges::count(nothing_to_sync, errno) == 0)
    throw FileError("cannot write " + name_);
}

void File::close() {
  if (::close(std::exchange(descriptor_, -1)) != 0) throw FileError("cannot write " + name_);
}

std::string read_file(const fs::path& path, std::size_t limit) {
  const File file(path, O_RDONLY);
  std::string bytes;
  std::array<char, 1 << 16> buffer;
  while (const std::size_t count =
             file.read_some(std::span(buffer).first(std::min(buffer.size(), limit - bytes.size()))))
    bytes.append(buffer.data(), count);
  return bytes;
}

FileVersion FileVersion::of(const fs::path& path) {
  struct stat file {};
  if (stat(path.c_str(), &file) != 0) return {};
  return {
      file.st_ino, file.st_size,
      std::chrono::seconds(file.st_ctim.tv_sec) + std::chrono::nanoseconds(file.st_ctim.tv_nsec)};
}

std::string hash_of_file(const fs::path& path) {
  boost::crc_optimal<64, 0x42f0'e1eb'a9ea'3693, ~0ULL, ~0ULL, true, true> crc64_xz;
  const File file(path, O_RDONLY);
  std::array<char, 1 << 16> buffer;
  while (const std::size_t count = file.read_some(buffer))
    crc64_xz.process_bytes(buffer.data(), count);
  return fmt::format("{:016x}", crc64_xz.checksum());
}

bool is_within(const fs::path& path, const fs::path& folder) {
  return path.native().starts_with((folder / "").native());
}

}  // namespace loshu::host

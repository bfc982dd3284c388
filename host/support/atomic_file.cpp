#include "support/atomic_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <array>
#include <random>

namespace loshu::host {
namespace {

bool names_a_descriptor(const fs::path& path) {
  return path.string().starts_with("/proc/") && path.parent_path().filename() == "fd";
}

// Follows links, to a file that need not exist yet, but stops at a descriptor.
fs::path destination(fs::path path) {
  while (true) {
    path = fs::weakly_canonical(fs::absolute(path).parent_path()) / path.filename();
    if (names_a_descriptor(path) || !fs::is_symlink(path)) return path;
    path = path.parent_path() / fs::read_symlink(path);
  }
}

// Our own descriptor is duplicated, as opening it anew would write from the file's start.
File open_descriptor(const fs::path& path, const std::string& name) {
  if (!fs::equivalent(path.parent_path(), "/proc/self/fd")) return {path, O_WRONLY | O_APPEND};
  // One that closes on exec is this program's own, and was not handed to it.
  const int descriptor = fs::is_symlink(path) ? std::stoi(path.filename()) : -1;
  if (fcntl(descriptor, F_GETFD) != 0) throw FileError("cannot write " + name, EBADF);
  return File::duplicate(descriptor, name);
}

fs::path temporary_beside(const fs::path& target) {
  return target.parent_path() / fmt::format("loshu-{:08x}.partial", std::random_device()());
}

// Each step may fail alone. Only root may give a file away, but any member of a group may give it
// that group. And not every disk has permissions.
void copy_permissions(const fs::path& from, const File& to) {
  struct stat earlier {};
  if (stat(from.c_str(), &earlier) != 0) return;
  std::ignore = fchown(to.descriptor(), static_cast<uid_t>(-1), earlier.st_gid);
  fchmod(to.descriptor(), earlier.st_mode & 0777);
  constexpr const char* access_list = "system.posix_acl_access";
  std::array<char, 4096> entries;
  if (const ssize_t size = getxattr(from.c_str(), access_list, entries.data(), entries.size());
      size > 0)
    fsetxattr(to.descriptor(), access_list, entries.data(), static_cast<std::size_t>(size), 0);
  std::ignore = fchown(to.descriptor(), earlier.st_uid, static_cast<gid_t>(-1));
}

}  // namespace

void refuse_read_only(const fs::path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return;
  if ((status.st_mode & 0222) == 0 || (access(path.c_str(), W_OK) != 0 && errno == EACCES))
    throw Error(
        fmt::format("{} is read-only, and was left as it is; make it writable, or write "
                    "somewhere else",
                    path.string()));
}

AtomicFile::AtomicFile(const fs::path& path) : name_(path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (!fs::status_known(status)) throw FileError("cannot write " + name_, error.value());
  const fs::path target = destination(path);
  if (names_a_descriptor(target)) {
    file_ = open_descriptor(target, name_);
    return;
  }
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    file_ = File(path, O_WRONLY);
    return;
  }
  refuse_read_only(path);
  target_ = target;
  // A file with no name vanishes however this process ends. NFS and some other file systems have no
  // such files, and there kill -9 leaves a .partial file behind.
  int descriptor = open(target.parent_path().c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666);
  if (descriptor < 0) {
    temporary_ = temporary_beside(target);
    descriptor = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  }
  if (descriptor < 0) throw FileError("cannot write " + name_);
  file_ = File(descriptor, name_);
}

AtomicFile::~AtomicFile() {
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void AtomicFile::commit() {
  if (target_.empty()) return file_.close();
  copy_permissions(target_, file_);
  file_.sync();
  if (temporary_.empty()) {
    const fs::path named = temporary_beside(target_);
    const std::string nameless = file_.proc_path();
    if (linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, named.c_str(), AT_SYMLINK_FOLLOW) != 0)
      throw FileError("cannot write " + name_);
    temporary_ = named;
  }
  file_.close();
  if (rename(temporary_.c_str(), target_.c_str()) != 0) throw FileError("cannot write " + name_);
  temporary_.clear();
}

void replace_file(const fs::path& path, std::string_view bytes) {
  AtomicFile replacement(path);
  replacement.file().write(bytes);
  replacement.commit();
}

}  // namespace loshu::host

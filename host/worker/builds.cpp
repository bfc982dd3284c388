#include "worker/builds.hpp"

#include "support/files.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <boost/crc.hpp>

#include <thread>

namespace loshu::host {

// No program can set the time of a file's last change, so it is never carried over to a new build.
Builds::Stamp Builds::stamp_of(const std::string& path) {
  struct stat file {};
  if (stat(path.c_str(), &file) != 0) return {};
  return {static_cast<i64>(file.st_ino), file.st_size, file.st_ctim.tv_sec, file.st_ctim.tv_nsec};
}

void Builds::note(const std::string& path) { by_path_[path] = {stamp_of(path)}; }

bool Builds::has_changed(const std::string& path) {
  Build& build = by_path_.at(path);
  if (std::exchange(build.looked_at, moment_) != moment_)
    build.has_changed = build.stamp != stamp_of(path);
  return build.has_changed;
}

void Builds::note_when_settled(const std::string& path) {
  constexpr int most_waits = 10;
  for (int waits = 0; waits < most_waits; ++waits) {
    note(path);
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    if (std::error_code missing; !has_changed(path) && fs::file_size(path, missing) > 0 && !missing)
      return;
  }
}

std::string Builds::hash_of(const std::string& path) try {
  std::string& hash = by_path_.at(path).hash;
  if (hash.empty()) {
    boost::crc_optimal<64, 0x42f0'e1eb'a9ea'3693, ~u64{0}, ~u64{0}, true, true> crc64_xz;
    const std::string bytes = read_file(path);
    crc64_xz.process_bytes(bytes.data(), bytes.size());
    hash = fmt::format("{:016x}", crc64_xz.checksum());
    look_again();
  }
  return has_changed(path) ? unknown_hash : hash;
} catch (const FileError&) {
  return unknown_hash;
}

}  // namespace loshu::host

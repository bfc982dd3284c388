#include "scheduler/plugin_hashes.hpp"

#include "support/files.hpp"

#include <fmt/format.h>
#include <boost/crc.hpp>

namespace loshu::host {

// Unlike the time of modification, the time of the last change cannot be set by a program.
PluginHashes::Metadata PluginHashes::metadata_of(const std::string& path) {
  struct stat file {};
  if (stat(path.c_str(), &file) != 0) return {};
  return {static_cast<i64>(file.st_ino), file.st_size, file.st_ctim.tv_sec, file.st_ctim.tv_nsec};
}

void PluginHashes::watch(const std::string& path) { files_[path] = {metadata_of(path)}; }

void PluginHashes::check_unchanged(const std::string& path) const {
  if (files_.at(path).metadata != metadata_of(path))
    throw PluginChanged(
        path +
        " was rewritten or touched after this run began, so the run ends here; run it again");
}

const std::string& PluginHashes::hash_of(const std::string& path) {
  check_unchanged(path);
  std::string& hash = files_.at(path).hash;
  if (!hash.empty()) return hash;
  boost::crc_optimal<64, 0x42f0'e1eb'a9ea'3693, ~u64{0}, ~u64{0}, true, true> crc64_xz;
  const std::string bytes = read_file(path);
  crc64_xz.process_bytes(bytes.data(), bytes.size());
  check_unchanged(path);
  hash = fmt::format("{:016x}", crc64_xz.checksum());
  return hash;
}

}  // namespace loshu::host

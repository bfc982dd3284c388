#include "scheduler/plugin_hashes.hpp"

namespace loshu::host {

void PluginHashes::watch(const std::string& path) { files_[path] = {FileVersion::of(path)}; }

void PluginHashes::check_unchanged(const std::string& path) const {
  if (files_.at(path).version != FileVersion::of(path))
    throw PluginChanged(
        path +
        " was rewritten or touched after this run began, so the run ends here; run it again");
}

const std::string& PluginHashes::hash_of(const std::string& path) {
  check_unchanged(path);
  std::string& hash = files_.at(path).hash;
  if (!hash.empty()) return hash;
  hash = hash_of_file(path);
  check_unchanged(path);
  return hash;
}

}  // namespace loshu::host

// Which build of each plugin a job ran on.
//
// A file's metadata is noted before any worker loads it. While that is unchanged, every worker has
// loaded the same bytes, so the file's hash is the hash of what ran. A worker cannot be asked, as
// one that crashes sends nothing. Loading a private copy would break a plugin that finds files
// beside itself.
#pragma once

#include "support/files.hpp"

#include <map>

namespace loshu::host {

// A plugin's file was rebuilt, edited or deleted while it was in use. This stops the run, at the
// next job that uses the plugin or that ends with no verdict. --resume can then go on from there.
struct PluginChanged : Error {
  using Error::Error;
};

class PluginHashes {
 public:
  // Call this for a file before it is loaded. The others take only such a path, and throw
  // PluginChanged if the file has changed since.
  void watch(const std::string& path);
  void check_unchanged(const std::string& path) const;
  // Its CRC-64/XZ, in hexadecimal.
  const std::string& hash_of(const std::string& path);

 private:
  struct WatchedFile {
    FileVersion version;
    std::string hash{};  // empty until it is first wanted
  };
  std::map<std::string, WatchedFile> files_;
};

}  // namespace loshu::host

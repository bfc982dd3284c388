// Which version of each local file a job used: a module that it imported, or a script that it ran.
//
// A worker may have read the file at any time since the run began. So its hash is the hash of what
// was used only if it has not changed since then.
#pragma once

#include "model/catalogue.hpp"
#include "model/record.hpp"
#include "support/files.hpp"

#include <map>

namespace loshu::host {

class UsedFiles {
 public:
  // Adds to a job's `files`, which stay sorted. The paths are absolute, and `plugins` used them.
  void add_entries(const Strings& paths, const fs::path& job_folder,
                   const std::vector<const PluginInfo*>& plugins, std::vector<UsedFile>& files);

  // Nothing if the file cannot be read, or has changed since this object was made.
  std::optional<std::string> hash_of(const fs::path& path);

 private:
  struct HashedFile {
    FileVersion version;
    std::optional<std::string> hash{};
  };
  std::chrono::nanoseconds started_at_ = std::chrono::system_clock::now().time_since_epoch();
  std::map<std::string, HashedFile> files_;
};

}  // namespace loshu::host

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
  // For a job's record. The paths are absolute, and `methods` are the job's method and its bases.
  std::vector<UsedFile> describe(const Strings& paths, const fs::path& job_folder,
                                 const std::vector<const MethodInfo*>& methods);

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

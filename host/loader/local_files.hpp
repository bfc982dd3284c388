// Which files belong to the user's own work, and not to the software that is installed.
#pragma once

#include "support/files.hpp"
#include "support/strings.hpp"

namespace loshu::host {

// Whether it is a regular file that lies in one of `own_folders`, or else outside the system's
// folders and hidden ones such as ~/.cache. All the paths are absolute.
bool is_local_file(const fs::path& path, std::initializer_list<fs::path> own_folders);

// The files of the shared libraries that this process has loaded.
Strings loaded_libraries();

}  // namespace loshu::host

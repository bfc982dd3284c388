#include "loader/local_files.hpp"

#include <link.h>

#include <algorithm>
#include <array>

namespace loshu::host {

bool is_local_file(const fs::path& path, std::initializer_list<fs::path> own_folders) {
  constexpr std::array system_folders{"/bin", "/dev",  "/etc", "/lib",  "/lib32", "/lib64", "/nix",
                                      "/opt", "/proc", "/run", "/sbin", "/snap",  "/sys",   "/usr"};
  if (std::error_code missing; !fs::is_regular_file(path, missing)) return false;
  const fs::path normal = path.lexically_normal();
  const auto holds_it = [&](const fs::path& folder) {
    return folder.has_relative_path() && is_within(normal, folder);
  };
  const auto is_hidden = [](const fs::path& part) { return part.native().starts_with('.'); };
  return std::ranges::any_of(own_folders, holds_it) ||
         (std::ranges::none_of(system_folders, holds_it) &&
          std::none_of(normal.begin(), normal.end(), is_hidden));
}

Strings loaded_libraries() {
  Strings paths;
  const auto add = [](dl_phdr_info* library, std::size_t /*size*/, void* list) {
    static_cast<Strings*>(list)->emplace_back(library->dlpi_name);
    return 0;
  };
  dl_iterate_phdr(add, &paths);
  return paths;
}

}  // namespace loshu::host

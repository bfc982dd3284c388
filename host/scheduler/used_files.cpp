#include "scheduler/used_files.hpp"

namespace loshu::host {

// A path is stored relative to the nearest folder that another run will know too. So it still finds
// the file when a project is moved, or a plugin is loaded from somewhere else.
void UsedFiles::add_entries(const Strings& paths, const fs::path& job_folder,
                            const std::vector<const PluginInfo*>& plugins,
                            std::vector<UsedFile>& files) {
  for (const fs::path path : paths) {
    UsedFile file{.hash = hash_of(path)};
    fs::path start = is_within(path, job_folder) ? job_folder : "";
    for (const PluginInfo* plugin : plugins) {
      const fs::path folder = fs::path(plugin->path).parent_path();
      if (!is_within(path, folder) || is_within(start, folder)) continue;
      start = folder;
      file.beside = plugin->name;
    }
    file.path = start.empty() ? fs::relative(path.parent_path(), job_folder) / path.filename()
                              : path.lexically_relative(start);
    file.path = fs::path(file.path).lexically_normal();
    files.push_back(std::move(file));
  }
  std::ranges::sort(files, {},
                    [](const UsedFile& file) { return std::tie(file.beside, file.path); });
  files.erase(std::unique(files.begin(), files.end()), files.end());
}

std::optional<std::string> UsedFiles::hash_of(const fs::path& path) {
  const FileVersion version = FileVersion::of(path);
  const auto [entry, is_new] = files_.try_emplace(path, HashedFile{version});
  HashedFile& file = entry->second;
  // A time in the future comes from a file server whose clock is ahead, and proves no change.
  const bool is_recent = version.changed_at >= started_at_ &&
                         version.changed_at <= std::chrono::system_clock::now().time_since_epoch();
  if (is_new && !is_recent) {
    try {
      file.hash = hash_of_file(path);
    } catch (const FileError&) {
      return std::nullopt;
    }
  }
  if (file.version != (is_new ? FileVersion::of(path) : version)) file.hash.reset();
  return file.hash;
}

}  // namespace loshu::host

#include "scheduler/discovery.hpp"

#include <fmt/format.h>

#include <limits>
#include <map>
#include <set>

namespace loshu::host {
namespace {

struct PluginFolders {
  std::optional<std::string> bridge_for(const fs::path& file) const {
    const std::string extension = lower_case(file.extension().string());
    if (extension.size() < 2 || extension == ".so") return std::nullopt;
    for (const std::string& folder : paths)
      if (const auto bridge = fs::path(folder) / "bridges" / extension.substr(1) / "bridge.so";
          fs::exists(bridge))
        return fs::canonical(bridge);
    return std::nullopt;
  }

  // Editors and archivers leave hidden files with such names, like .#NAME.loshu.py.
  std::optional<Describe> as_plugin(const fs::path& file) const {
    if (file.extension() == ".so") return Describe{file};
    if (!is_source_file(file) || file.filename().string().starts_with('.')) return std::nullopt;
    const auto bridge = bridge_for(file);
    return bridge ? std::optional(Describe{file, bridge}) : std::nullopt;
  }

  // A library that is named may have any name.
  Describe named_plugin(const fs::path& file) const {
    if (auto plugin = as_plugin(file)) return *plugin;
    if (!bridge_for(file)) return {file};
    throw Error(fmt::format("{0}{2} is not named as a plugin's file is; rename it to {0}{1}{2}",
                            file.stem().string(), source_mark, file.extension().string()));
  }

  Strings paths;
};

// Each file once, in the order of precedence.
std::vector<Describe> plugin_files(const FrontEnd& front_end, const PluginOptions& options) {
  PluginFolders folders{options.plugin_dirs + options.fallback_dirs};
  if (const char* variable = std::getenv("LOSHU_PLUGIN_PATH"))
    folders.paths = folders.paths + split(variable, ':');
  folders.paths.push_back(front_end.bundled_plugins);
  if (options.with_bundled_measures)
    folders.paths.push_back(front_end.bundled_plugins / "measures");
  std::erase_if(folders.paths, [](const std::string& path) { return !fs::is_directory(path); });

  const auto is_plugin = [&](const fs::path& file) { return folders.as_plugin(file).has_value(); };
  for (const std::string& folder : options.plugin_dirs) {
    if (!fs::exists(folder)) throw Error("the plugin folder " + folder + " does not exist");
    if (!fs::is_directory(folder))
      throw Error(folder + " is a file; name the folder that it is in");
    if (std::none_of(fs::directory_iterator(folder), {}, is_plugin))
      front_end.say(
          fmt::format("warning: {} has no .so file and no NAME.loshu.py; name the folder that the "
                      "plugin was built or saved in",
                      folder));
  }

  std::vector<Describe> plugins;
  std::set<std::string> found;
  if (options.library)
    found.insert(plugins.emplace_back(folders.named_plugin(*options.library)).path);
  for (const std::string& folder : folders.paths) {
    const std::set<fs::directory_entry> files(fs::directory_iterator(fs::canonical(folder)), {});
    for (const fs::directory_entry& file : files) {
      const auto plugin = folders.as_plugin(file);
      if (!plugin || (file.is_symlink() && found.contains(fs::weakly_canonical(file)))) continue;
      if (found.insert(plugin->path).second) plugins.push_back(*plugin);
    }
  }
  return plugins;
}

// In the order in which `generate` tries them.
void sort_by_priority(std::vector<MethodInfo>& methods) {
  std::ranges::sort(methods, {}, [](const MethodInfo& method) {
    return std::pair(-i64{method.priority.value_or(std::numeric_limits<int>::min())},
                     std::string_view(method.name));
  });
}

}  // namespace

Catalogue discover_plugins(const FrontEnd& front_end, const PluginOptions& options,
                           const DescribePlugin& describe) {
  constexpr double max_load_seconds = 10;
  const fs::path bundled = fs::weakly_canonical(front_end.bundled_plugins);
  std::vector<MethodInfo> methods;
  std::vector<MeasureInfo> measures;
  std::map<std::string, std::string> paths;  // by name, in lower case
  std::vector<BrokenLibrary> broken;
  for (Describe& file : plugin_files(front_end, options)) {
    file.job.settings.timeout =
        std::clamp(options.load_timeout.value_or(max_load_seconds), 1.0, max_load_seconds);
    ReplyTo<Describe> reply = describe(file);
    if (!reply.passed()) {
      if (reply.status == Status::crash && !is_source_file(file.path))
        reply.reason.insert(0, "it is truncated, damaged or faulty; while loading, ");
      broken.push_back({file.path, reply.reason});
      front_end.say(fmt::format("warning: cannot load {}: {}", file.path, reply.reason));
      continue;
    }
    auto* method = std::get_if<MethodInfo>(&reply.answer);
    if (method != nullptr && fs::path(file.path).parent_path() != bundled) method->priority.reset();
    const std::string name = std::visit([](auto& plugin) { return plugin.name; }, reply.answer);
    const auto [first, is_new] = paths.emplace(lower_case(name), file.path);
    if (is_new && method != nullptr) methods.push_back(std::move(*method));
    if (is_new && method == nullptr) measures.push_back(std::get<MeasureInfo>(reply.answer));
    if (is_new) continue;
    if (std::ranges::count(options.fallback_dirs, fs::path(file.path).parent_path().string()) == 0)
      front_end.say(fmt::format("warning: two plugins are named '{}'; using {} and not {}", name,
                                first->second, file.path));
    // A method stands in for the bundled one that it hides.
    const auto earlier = std::ranges::find(methods, first->second, &MethodInfo::path);
    if (method != nullptr && earlier != methods.end() && !earlier->priority)
      earlier->priority = method->priority;
  }
  sort_by_priority(methods);
  return Catalogue(std::move(methods), std::move(measures), std::move(broken));
}

}  // namespace loshu::host

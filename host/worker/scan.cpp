#include "worker/workers.hpp"

#include <fmt/format.h>

#include <limits>
#include <set>

namespace loshu::host {
namespace {

bool is_library(const fs::path& file) { return file.extension() == ".so"; }

// Each once, in the order of precedence.
std::vector<fs::path> libraries_in(const FrontEnd& front_end, const WorkerOptions& options) {
  for (const std::string& folder : options.plugin_dirs) {
    if (!fs::is_directory(folder))
      throw Error(fmt::format("the plugin folder {} does not exist", folder));
    if (std::none_of(fs::directory_iterator(folder), {}, is_library))
      front_end.say(fmt::format(
          "warning: {} has no .so file; name the folder that the plugin was built in", folder));
  }
  Words folders = options.plugin_dirs;
  if (const char* variable = std::getenv("LOSHU_PLUGIN_PATH"))
    for (const std::string& folder : split(variable, ':')) folders.push_back(folder);
  folders.push_back(front_end.bundled_plugins);

  std::vector<fs::path> paths;
  if (options.library) paths.push_back(fs::canonical(*options.library));
  std::set<fs::path> found(paths.begin(), paths.end());
  for (const std::string& folder : folders) {
    if (!fs::is_directory(folder)) continue;
    const std::set<fs::path> files(fs::directory_iterator(fs::canonical(folder)), {});
    for (const fs::path& file : files) {
      if (!is_library(file) || (fs::is_symlink(file) && found.contains(fs::weakly_canonical(file))))
        continue;
      if (found.insert(file).second) paths.push_back(file);
    }
  }
  return paths;
}

// By their names in lower case.
using MethodsFound = std::map<std::string, MethodInfo>;

void add_method(MethodsFound& methods, const MethodInfo& method, const FrontEnd& front_end) {
  const auto [place, is_new] = methods.try_emplace(lower_case(method.name), method);
  if (is_new) return;
  MethodInfo& earlier = place->second;
  front_end.say(fmt::format("warning: two methods are named '{}'; using {} and not {}", method.name,
                            earlier.path, method.path));
  if (!earlier.priority) earlier.priority = method.priority;  // it stands in for the bundled one
}

}  // namespace

void Workers::scan_plugins() {
  constexpr double longest_load_seconds = 10;
  Job limits;
  limits.settings.timeout =
      std::clamp(options_.load_timeout.value_or(longest_load_seconds), 1.0, longest_load_seconds);
  const fs::path bundled = fs::weakly_canonical(front_end_.bundled_plugins);
  const std::vector<fs::path> paths = libraries_in(front_end_, options_);
  for (const fs::path& path : paths) builds_.note(path);

  MethodsFound methods;
  std::vector<BrokenLibrary> broken;
  auto next = paths.begin();
  const auto take = [&](RawReply raw) {
    const fs::path& path = *next++;
    auto reply = checked(Describe{path}, std::move(raw));
    if (reply.passed()) {
      MethodInfo& method = reply.answer;
      if (path.parent_path() != bundled) method.priority.reset();
      return add_method(methods, method, front_end_);
    }
    if (reply.status == Status::crash)
      reply.reason.insert(0, "it is truncated, damaged or faulty; while loading, ");
    broken.push_back({path, reply.reason});
    front_end_.say(fmt::format("warning: cannot load {}: {}", path.string(), reply.reason));
  };
  // A library that will not load ends the batch, and a new worker goes on with the rest.
  while (next != paths.end()) {
    std::vector<AnyRequest> requests;
    for (const fs::path& path : std::span(next, paths.end())) requests.emplace_back(Describe{path});
    send(requests, shared_worker, limits, take);
  }

  std::vector<MethodInfo> preferred;
  for (auto& [name, method] : methods) preferred.push_back(std::move(method));
  std::ranges::sort(preferred, {}, [](const MethodInfo& method) {
    return std::pair(-i64{method.priority.value_or(std::numeric_limits<int>::min())},
                     std::string_view(method.name));
  });
  catalogue_ = Catalogue(std::move(preferred), std::move(broken));
}

}  // namespace loshu::host

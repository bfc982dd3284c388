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
  for (const std::string& folder : folders) {
    if (!fs::is_directory(folder)) continue;
    const std::set<fs::path> files(fs::directory_iterator(fs::canonical(folder)), {});
    for (const fs::path& file : files) {
      const auto same = [&](const fs::path& other) {
        return other == file || (fs::is_symlink(file) && other == fs::weakly_canonical(file));
      };
      if (is_library(file) && std::none_of(paths.begin(), paths.end(), same)) paths.push_back(file);
    }
  }
  return paths;
}

void add_method(Catalogue& catalogue, MethodInfo method, const FrontEnd& front_end) {
  for (MethodInfo& earlier : catalogue.methods) {
    if (!same_name(earlier.name, method.name)) continue;
    front_end.say(fmt::format("warning: two methods are named '{}'; using {} and not {}",
                              method.name, earlier.path, method.path));
    if (!earlier.priority) earlier.priority = method.priority;  // it stands in for the bundled one
    return;
  }
  catalogue.methods.push_back(std::move(method));
}

}  // namespace

Catalogue scan_plugins(const FrontEnd& front_end, const WorkerOptions& options) {
  constexpr double longest_load_seconds = 10;
  const Limits limits{
      std::clamp(options.load_timeout.value_or(longest_load_seconds), 1.0, longest_load_seconds)};
  const fs::path bundled = fs::weakly_canonical(front_end.bundled_plugins);
  std::optional<WorkerProcess> scanner(front_end);
  const std::vector<fs::path> paths = libraries_in(front_end, options);

  Catalogue catalogue;
  auto next = paths.begin();
  const auto take = [&](const RawReply& reply) {
    const fs::path& path = *next++;
    if (reply.passed()) {
      auto method = decode<MethodInfo>(reply.answer);
      if (path.parent_path() != bundled) method.priority.reset();
      return add_method(catalogue, std::move(method), front_end);
    }
    const std::string reason =
        (reply.status == Status::crash ? "it is truncated, damaged or faulty; while loading, "
                                       : "") +
        reply.reason;
    catalogue.broken.push_back({path, reason});
    front_end.say(fmt::format("warning: cannot load {}: {}", path.string(), reason));
  };
  // A library that will not load ends the batch, and a new scanner goes on with the rest.
  for (; next != paths.end(); scanner.reset()) {
    std::vector<AnyRequest> requests;
    for (const fs::path& path : std::span(next, paths.end())) requests.emplace_back(Describe{path});
    (scanner ? *scanner : scanner.emplace(front_end)).run(std::move(requests), limits, take);
  }

  const auto rank = [](const MethodInfo& method) {
    return std::tuple(-i64{method.priority.value_or(std::numeric_limits<int>::min())}, method.name);
  };
  std::sort(catalogue.methods.begin(), catalogue.methods.end(),
            [&](const MethodInfo& a, const MethodInfo& b) { return rank(a) < rank(b); });
  return catalogue;
}

}  // namespace loshu::host

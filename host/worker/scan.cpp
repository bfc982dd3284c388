#include "support/installation.hpp"
#include "support/interrupt.hpp"
#include "support/terminal.hpp"
#include "worker/workers.hpp"

#include <fmt/format.h>

#include <limits>
#include <set>

namespace loshu::host {
namespace {

constexpr double longest_load_seconds = 10;

bool is_library(const fs::path& file) { return file.extension() == ".so"; }

// Each once, in the order of precedence.
std::vector<fs::path> libraries_in(const PluginSearch& search) {
  for (const std::string& folder : search.folders) {
    if (!fs::is_directory(folder))
      throw Error(fmt::format("the plugin folder {} does not exist", folder));
    if (std::none_of(fs::directory_iterator(folder), {}, is_library))
      say(fmt::format("warning: {} has no .so file; name the folder that the plugin was built in",
                      folder));
  }
  Words folders = search.folders;
  if (const char* variable = std::getenv("LOSHU_PLUGIN_PATH"))
    for (const std::string& folder : split(variable, ':')) folders.push_back(folder);
  folders.push_back(bundled_plugin_folder());

  std::vector<fs::path> paths;
  if (search.library) paths.push_back(fs::canonical(*search.library));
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

void add_method(Catalogue& catalogue, MethodInfo method, bool bundled) {
  if (!bundled) method.priority.reset();
  for (MethodInfo& earlier : catalogue.methods) {
    if (lower_case(earlier.name) != lower_case(method.name)) continue;
    say(fmt::format("warning: two methods are named '{}'; using {} and not {}", method.name,
                    earlier.path, method.path));
    if (!earlier.priority) earlier.priority = method.priority;  // it stands in for the bundled one
    return;
  }
  catalogue.methods.push_back(std::move(method));
}

}  // namespace

Catalogue scan_plugins(const PluginSearch& search) {
  const InterruptGuard guard;
  Job job{Task::describe};
  job.settings.timeout =
      std::clamp(search.timeout.value_or(longest_load_seconds), 1.0, longest_load_seconds);

  Catalogue catalogue;
  std::optional<WorkerProcess> scanner(std::in_place);
  const fs::path own_folder = fs::weakly_canonical(bundled_plugin_folder());
  for (const fs::path& path : libraries_in(search)) {
    if (!scanner) scanner.emplace();
    job.path = path;
    const Reply reply = scanner->run(job, {});
    if (reply.record.status == Status::pass) {
      add_method(catalogue, reply.detail.get<MethodInfo>(), path.parent_path() == own_folder);
      continue;
    }
    scanner.reset();
    const bool crashed = reply.record.status == Status::crash;
    catalogue.broken.push_back(
        {path, crashed ? "it is truncated, damaged or faulty; while loading, " + reply.record.reason
                       : reply.record.reason});
    say(fmt::format("warning: cannot load {}: {}", path.string(), catalogue.broken.back().reason));
  }

  const auto rank = [](const MethodInfo& method) {
    return std::tuple(-i64{method.priority.value_or(std::numeric_limits<int>::min())}, method.name);
  };
  std::sort(catalogue.methods.begin(), catalogue.methods.end(),
            [&](const MethodInfo& a, const MethodInfo& b) { return rank(a) < rank(b); });
  return catalogue;
}

}  // namespace loshu::host

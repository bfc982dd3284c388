#include "files_used.hpp"

#include "common/command_files.hpp"

#include <mutex>

namespace loshu {
namespace {

struct FilesUsed {
  bool add(const Request& request, const std::string& path) {
    const bool is_local = request.use_file(path);
    if (is_local) paths.insert(path);
    return is_local;
  }

  std::mutex mutex;
  std::set<std::string> paths;
  CommandFiles of_commands;
};
FilesUsed& files_used = *new FilesUsed;

}  // namespace

void use_file(const Request& request, const std::string& path) {
  const std::lock_guard lock(files_used.mutex);
  files_used.add(request, path);
}

void use_files_of_command(const Request& request, const std::vector<std::string>& command,
                          const std::string& folder, std::chrono::nanoseconds started_at) {
  const std::lock_guard lock(files_used.mutex);
  const auto use = [&](const std::string& path) { return files_used.add(request, path); };
  CommandFiles& files = files_used.of_commands;
  files.use_inputs(files.use_sources(command, folder, use), started_at, use);
}

void use_earlier_files(const Request& request) {
  const std::lock_guard lock(files_used.mutex);
  for (const std::string& path : files_used.paths) request.use_file(path);
}

}  // namespace loshu

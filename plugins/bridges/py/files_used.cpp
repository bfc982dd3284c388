#include "files_used.hpp"

#include "common/command_files.hpp"

#include <mutex>

namespace loshu {
namespace {

struct FilesUsed {
  std::mutex mutex;
  std::set<std::string> paths;
  CommandFiles of_commands;
};
FilesUsed& files_used = *new FilesUsed;

}  // namespace

bool use_files_in(const Message& message, const UseFile& use) {
  if (message[0] != "file" && message[0] != "command") return false;
  const std::lock_guard lock(files_used.mutex);
  const auto use_and_remember = [&](const std::string& path) {
    const bool is_local = use(path);
    if (is_local) files_used.paths.insert(path);
    return is_local;
  };
  if (message[0] == "file") {
    use_and_remember(message.at(1));
    return true;
  }
  // The message has a time from before the command started, its folder, and then its arguments.
  const std::chrono::nanoseconds started_at(std::stoll(message.at(1)));
  const std::string& folder = message.at(2);
  CommandFiles& files = files_used.of_commands;
  files.use_inputs(
      files.use_sources({message.begin() + 3, message.end()}, folder, use_and_remember), started_at,
      use_and_remember);
  return true;
}

void use_earlier_files(const UseFile& use) {
  const std::lock_guard lock(files_used.mutex);
  for (const std::string& path : files_used.paths) use(path);
}

}  // namespace loshu

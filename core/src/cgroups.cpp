#include "cgroups.hpp"

#include "parallel.hpp"

#include <fstream>

namespace loshu {
namespace {

// With no limit, version 2 of control groups has "max" for the quota, and version 1 has -1.
std::optional<u64> quota_in(const std::string& folder) {
  i64 quota = 0, period = 0;
  if (!(std::ifstream(folder + "/cpu.max") >> quota >> period)) {
    std::ifstream(folder + "/cpu.cfs_quota_us") >> quota;
    std::ifstream(folder + "/cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return divide_up(quota, period);
}

// With no limit, version 2 of control groups has "max", and version 1 a huge number.
std::optional<u64> memory_in(const std::string& folder) {
  for (const char* name : {"/memory.max", "/memory.limit_in_bytes"})
    if (u64 bytes = 0; std::ifstream(folder + name) >> bytes) return bytes;
  return std::nullopt;
}

// The least limit that `limit_in` finds in this process's group, or in any group above it.
std::optional<u64> least_limit(const std::string& root, const std::string& controller,
                               std::optional<u64> (*limit_in)(const std::string& folder)) {
  std::optional<u64> least;
  std::ifstream memberships(root + "/proc/self/cgroup");
  // Each line is ID:CONTROLLERS:GROUP. Version 2 names no controllers.
  for (std::string id, controllers, group; std::getline(memberships, id, ':') &&
                                           std::getline(memberships, controllers, ':') &&
                                           std::getline(memberships, group);) {
    if (!controllers.empty() &&
        (',' + controllers + ',').find(',' + controller + ',') == std::string::npos)
      continue;
    // A container may see its own group as the topmost.
    const std::string top = root + "/sys/fs/cgroup" + (controllers.empty() ? "" : '/' + controller);
    if (!group.ends_with('/')) group += '/';
    while (group.find('/') != std::string::npos) {
      group.erase(group.rfind('/'));
      if (const auto limit = limit_in(top + group); limit && (!least || limit < least))
        least = limit;
    }
  }
  return least;
}

}  // namespace

std::optional<u64> cgroup_cpu_quota(const std::string& root) {
  return least_limit(root, "cpu", quota_in);
}

std::optional<u64> cgroup_memory_limit(const std::string& root) {
  return least_limit(root, "memory", memory_in);
}

}  // namespace loshu

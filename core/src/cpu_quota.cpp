#include "cpu_quota.hpp"

#include "parallel.hpp"

#include <fstream>

namespace loshu {
namespace {

// With no limit, version 2 of control groups has "max" for the quota, and version 1 has -1.
std::optional<unsigned> quota_in(const std::string& folder) {
  i64 quota = 0, period = 0;
  if (!(std::ifstream(folder + "/cpu.max") >> quota >> period)) {
    std::ifstream(folder + "/cpu.cfs_quota_us") >> quota;
    std::ifstream(folder + "/cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<unsigned>(divide_up(quota, period));
}

}  // namespace

std::optional<unsigned> cpu_quota(const std::string& root) {
  std::optional<unsigned> least;
  std::ifstream memberships(root + "/proc/self/cgroup");
  // Each line is ID:CONTROLLERS:GROUP. Version 2 names no controllers.
  for (std::string id, controllers, group; std::getline(memberships, id, ':') &&
                                           std::getline(memberships, controllers, ':') &&
                                           std::getline(memberships, group);) {
    if (!controllers.empty() && (',' + controllers + ',').find(",cpu,") == std::string::npos)
      continue;
    // The groups above it limit it too. A container may see its own group as the topmost.
    const std::string top = root + (controllers.empty() ? "/sys/fs/cgroup" : "/sys/fs/cgroup/cpu");
    if (!group.ends_with('/')) group += '/';
    while (group.find('/') != std::string::npos) {
      group.erase(group.rfind('/'));
      if (const auto quota = quota_in(top + group); quota && (!least || quota < least))
        least = quota;
    }
  }
  return least;
}

}  // namespace loshu

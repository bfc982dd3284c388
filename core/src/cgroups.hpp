// The limits that a container or a cluster's scheduler sets through control groups. Each function
// gives nothing if no limit is set. `root` stands for the root folder.
#pragma once

#include <loshu/tile.hpp>

#include <optional>
#include <string>

namespace loshu {

// How many cores' worth of time this process may use, rounded up.
std::optional<u64> cgroup_cpu_quota(const std::string& root = "");
// In bytes.
std::optional<u64> cgroup_memory_limit(const std::string& root = "");

}  // namespace loshu

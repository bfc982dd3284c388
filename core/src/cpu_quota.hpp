// A container is often given a share of the machine's time, and not cores of its own.
#pragma once

#include <optional>
#include <string>

namespace loshu {

// How many cores' worth of time this process's control groups allow, rounded up. Nothing if they
// set no limit. `root` stands for the root folder.
std::optional<unsigned> cpu_quota(const std::string& root = "");

}  // namespace loshu

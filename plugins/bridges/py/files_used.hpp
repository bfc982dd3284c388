// Tells the host of the files that Python has used. It reads a module only once, and a method may
// keep what it has read. So a request depends on every file that any interpreter has used so far.
#pragma once

#include <loshu/plugin/request.hpp>

#include <chrono>

namespace loshu {

void use_file(const Request& request, const std::string& path);

// For a command that a method has run in `folder`. The time, since 1970, is from before it started.
void use_files_of_command(const Request& request, const std::vector<std::string>& command,
                          const std::string& folder, std::chrono::nanoseconds started_at);

// Call this once for each request.
void use_earlier_files(const Request& request);

}  // namespace loshu

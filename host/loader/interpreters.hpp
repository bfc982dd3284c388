// The child processes in which bridges run methods' code. Their memory counts as this process's.
#pragma once

#include <sys/types.h>

#include <functional>
#include <vector>

namespace loshu::host {

// add_interpreter registers a process, and interpreters lists them. Both are thread-safe.
void add_interpreter(pid_t pid);
std::vector<pid_t> interpreters();

// Sets the function that add_interpreter calls. Do so before any plugin is loaded.
void on_new_interpreter(std::function<void(pid_t)> listener);

}  // namespace loshu::host

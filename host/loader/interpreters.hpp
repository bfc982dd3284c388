// The child processes in which bridges run methods' code. Their memory counts as this process's.
#pragma once

#include <sys/types.h>

#include <functional>
#include <vector>

namespace loshu::host {

// Records one, and lists them. Both may be called from any thread.
void add_interpreter(pid_t pid);
std::vector<pid_t> interpreters();

// Sets the function that add_interpreter calls. Do so before any plugin is loaded.
void on_new_interpreter(std::function<void(pid_t)> listener);

}  // namespace loshu::host

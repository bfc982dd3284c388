// Tells the host of the files that Python has used. It reads a module only once, and a method may
// keep what it has read. So a request depends on every file that any interpreter has used so far.
#pragma once

#include "interpreter.hpp"

#include <functional>

namespace loshu {

// The use_file of a method's request, or of a measure's.
using UseFile = std::function<bool(const std::string& path)>;

// If Python's message is about a file that it has read or a command that it has run, this passes
// the files on and returns true.
bool use_files_in(const Message& message, const UseFile& use);

// Passes on every file that was used before. Call this once for each request.
void use_earlier_files(const UseFile& use);

}  // namespace loshu

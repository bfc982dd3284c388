// One call of a Python plugin: the question, and all that Python asks of the host before it
// answers.
#pragma once

#include "interpreter.hpp"

namespace loshu {

// `question` names a method of Call, in loshu_bridge/calls.py. Any cells go to `tile`.
loshu_status ask_python(const char* question, const std::string& path, const loshu_request* request,
                        const loshu_tile& tile);

// For a measure.
loshu_status ask_python(const std::string& path, const loshu_measure_request* request);

}  // namespace loshu

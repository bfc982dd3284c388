#pragma once

#include "config/plan.hpp"

namespace loshu::host {

// A shell command that runs just this job: `compare`, or `generate` if it is given flags.
std::string reproduce_command(const Record& job, const Plan& plan,
                              const Strings& generate_flags = {});

}  // namespace loshu::host

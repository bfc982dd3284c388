// What `generate` is asked for.
#pragma once

#include "commands/options.hpp"

namespace loshu::host {

// With no method yet. Throws Error.
Write write_request(std::string_view order, const Options& options);

}  // namespace loshu::host

// What `generate` is asked for.
#pragma once

#include "commands/options.hpp"

namespace loshu::host {

// With no method yet. Throws Error.
Write write_request(std::string_view order_text, const Options& given);

}  // namespace loshu::host

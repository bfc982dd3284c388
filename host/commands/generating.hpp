// Turns `generate`'s options into a request.
#pragma once

#include "commands/options.hpp"

namespace loshu::host {

// The request's job has no method yet: pick_method chooses it. Throws Error.
Write write_request(std::string_view order_text, const Options& given);

}  // namespace loshu::host

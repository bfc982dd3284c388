// Turns `generate`'s options into a request, and takes its measures.
#pragma once

#include "commands/options.hpp"

namespace loshu::host {

// The request's job has no method yet: pick_method chooses it. Throws Error.
Write write_request(std::string_view shape_text, const Options& given);

// Of the square that the request wrote, on its values. The verdict is of the method's own square,
// and unset if that was only sampled.
MeasureResults measure_written(Plugins& plugins, const Write& request,
                               const std::optional<Verdict>& verdict);

}  // namespace loshu::host

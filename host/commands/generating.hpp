// Turns `generate`'s options into a request, and takes its measures.
#pragma once

#include "commands/options.hpp"

namespace loshu::host {

// The request's job has no method until set_method is called. These two throw Error.
Write write_request(std::string_view shape_text, const Options& given);
// Gives the job the method that is named, or else the preferred one for the request.
void set_method(Write& request, Plugins& plugins, const std::optional<std::string>& named);

// Measures the square that the request wrote, with --from and --by applied. The verdict is of the
// method's own square, and unset if that was only sampled.
MeasureResults measure_written(Plugins& plugins, const Write& request,
                               const std::optional<Verdict>& verdict);

}  // namespace loshu::host

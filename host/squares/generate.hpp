// One square, built, verified and written. These throw Error.
#pragma once

#include "scheduler/plugins.hpp"

namespace loshu::host {

// The method that is named, or else the preferred one that claims what the request requires.
Variant pick_method(Plugins& plugins, const Write& request,
                    const std::optional<std::string>& named);

// Writes the square to `file`, which is replaced only if the square passes. With no file, it goes
// to the front end's output.
ReplyTo<Write> generate(Plugins& plugins, Write request, const std::optional<std::string>& file,
                        const OnProgress& on_progress = {});

// Gets the stages of its construction.
ReplyTo<Explain> explain(Plugins& plugins, const Explain& request);

}  // namespace loshu::host

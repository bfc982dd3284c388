// One square, built, verified and written. These throw Error.
#pragma once

#include "worker/workers.hpp"

namespace loshu::host {

// The method that is named, or else the preferred one that claims what the request requires.
Choice pick_method(Workers& workers, const Write& request, const std::optional<std::string>& named);

// The file is replaced only by a whole square that passed. With none, it goes to the front end.
ReplyTo<Write> generate(Workers& workers, Write request, const std::optional<std::string>& file,
                        const OnProgress& on_progress = {});

ReplyTo<Explain> explain(Workers& workers, const Explain& request);

}  // namespace loshu::host

#pragma once

#include "model/json.hpp"

#include <map>

namespace loshu::host {

// Names for {{> name}}, and the resources they stand for.
using Partials = std::map<std::string, std::string>;

// Renders a Mustache template from host/resources. {{name}} is escaped for HTML, {{{name}}} is not.
std::string render(std::string_view resource_name, const Json& values,
                   const Partials& partials = {});

}  // namespace loshu::host

// The files in host/resources, which are compiled into the program.
#pragma once

#include <nlohmann/json.hpp>

#include <string>

namespace loshu::host {

using Json = nlohmann::ordered_json;

// The text of a file in host/resources.
const std::string& resource(const std::string& name);

// Renders a Mustache template from host/resources. {{name}} is escaped for HTML, {{{name}}} is not,
// and {{> name}} is another resource.
std::string render(const std::string& resource_name, const Json& values);

}  // namespace loshu::host

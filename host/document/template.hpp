// The files in host/resources, which are compiled into the program.
#pragma once

#include <kainjow/mustache.hpp>

#include <string>

namespace loshu::host {

// By name. A value is a text, a bool, a TemplateList or TemplateValues.
using TemplateValues = kainjow::mustache::object;
using TemplateList = kainjow::mustache::list;

// The text of a file in host/resources.
const std::string& resource(const std::string& name);

// Renders a Mustache template from host/resources. {{name}} is escaped for HTML, {{{name}}} is not,
// and {{> name}} is another resource.
std::string render(const std::string& resource_name, const TemplateValues& values);

}  // namespace loshu::host

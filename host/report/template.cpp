#include "report/template.hpp"

#include "support/escape.hpp"

#include <kainjow/mustache.hpp>

namespace loshu::host {
namespace {

using kainjow::mustache::data;

std::string resource(std::string_view name) {
  static const std::map<std::string_view, std::string_view> resources{
#include "resources.inc"
  };
  return std::string(resources.at(name));
}

data data_from(const Json& json) {
  if (json.is_null()) return false;
  if (json.is_boolean()) return json.get<bool>();
  if (json.is_string()) return json.get<std::string>();
  if (json.is_number()) return json_text(json);
  data result(json.is_array() ? data::type::list : data::type::object);
  for (const auto& [key, value] : json.items()) {
    if (json.is_array()) {
      result.push_back(data_from(value));
    } else {
      result.set(key, data_from(value));
    }
  }
  return result;
}

}  // namespace

std::string render(std::string_view resource_name, const Json& values, const Partials& partials) {
  kainjow::mustache::mustache page{resource(resource_name)};
  page.set_custom_escape([](const std::string& text) { return xml_text(text); });
  data context = data_from(values);
  for (const auto& [name, file] : partials)
    context.set(name, kainjow::mustache::partial([text = resource(file)] { return text; }));
  std::string text = page.render(context);
  if (!page.is_valid()) throw Error(page.error_message());
  return text;
}

}  // namespace loshu::host

#include "document/template.hpp"

#include <loshu/error.hpp>

#include "support/escape.hpp"

#include <kainjow/mustache.hpp>

#include <map>

namespace loshu::host {
namespace {

using kainjow::mustache::data;

data data_from(const Json& json) {
  if (json.is_null()) return false;
  if (json.is_boolean()) return json.get<bool>();
  if (json.is_string()) return json.get<std::string>();
  if (json.is_number()) return json.dump();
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

const std::map<std::string, std::string>& resources() {
  static const std::map<std::string, std::string> by_name{
#include "resources.inc"
  };
  return by_name;
}

}  // namespace

const std::string& resource(const std::string& name) { return resources().at(name); }

std::string render(const std::string& resource_name, const Json& values) {
  kainjow::mustache::mustache page{resource(resource_name)};
  page.set_custom_escape([](const std::string& text) { return xml_text(text); });
  data context = data_from(values);
  for (const auto& [name, text] : resources())
    context.set(name, kainjow::mustache::partial([&text = text] { return text; }));
  std::string text = page.render(context);
  if (!page.is_valid()) throw Error(page.error_message());
  return text;
}

}  // namespace loshu::host

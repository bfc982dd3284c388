#include "document/template.hpp"

#include <loshu/error.hpp>

#include "support/escape.hpp"

#include <map>

namespace loshu::host {
namespace {

const std::map<std::string, std::string>& resources() {
  static const std::map<std::string, std::string> by_name{
#include "resources.inc"
  };
  return by_name;
}

}  // namespace

const std::string& resource(const std::string& name) { return resources().at(name); }

std::string render(const std::string& resource_name, const TemplateValues& values) {
  kainjow::mustache::mustache page{resource(resource_name)};
  page.set_custom_escape([](const std::string& text) { return xml_text(text); });
  kainjow::mustache::data context(values);
  for (const auto& [name, text] : resources())
    context.set(name, kainjow::mustache::partial([&text = text] { return text; }));
  std::string text = page.render(context);
  if (!page.is_valid()) throw Error(page.error_message());
  return text;
}

}  // namespace loshu::host

#include "json/writer.hpp"

#include <fmt/compile.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace loshu::host {

std::string indented(std::string_view json) {
  return nlohmann::ordered_json::parse(json).dump(2, ' ', true);
}

void JsonWriter::begin(char bracket) {
  text += bracket;
  is_first_item_ = true;
}

void JsonWriter::end(char bracket) {
  text += bracket;
  is_first_item_ = false;
}

void JsonWriter::separate() {
  if (!is_first_item_) text += ',';
  is_first_item_ = false;
}

void JsonWriter::write_key(std::string_view name) {
  separate();
  text.append("\"").append(name).append("\":");
}

void JsonWriter::write_null(std::string_view name, unsigned style) {
  if ((style & omitted_if_null) != 0) return;
  write_key(name);
  text += "null";
}

void JsonWriter::write_string(std::string_view value) {
  if (needs_json_escapes(value)) {
    text += json_string(value);
    return;
  }
  text += '"';
  text += value;
  text += '"';
}

void JsonWriter::write_integer(u64 number, unsigned style) {
  if ((style & as_hex) != 0) return write_string(fmt::format(FMT_COMPILE("{:016x}"), number));
  if ((style & as_text) != 0) return write_string(std::to_string(number));
  if ((style & as_shape_names) == 0) return write(number);
  Strings names;
  for (ShapeKinds kind = LOSHU_SQUARES; kind <= LOSHU_HYPERCUBES; kind *= 2)
    if ((number & kind) != 0) names.push_back(noun_for(kind));
  write(names);
}

void JsonWriter::write(Shape shape) {
  begin('[');
  for (unsigned axis = 0; axis < shape.dimensions(); ++axis) write_item(shape.extent(axis));
  end(']');
}

// A whole number gets ".0", so that a field has one type in every record.
void JsonWriter::write(double number) {
  if (!std::isfinite(number)) return write(std::monostate());
  const std::string digits = fmt::format(FMT_COMPILE("{}"), number);
  text += digits;
  if (std::ranges::none_of(digits, [](char c) { return c == '.' || c == 'e'; })) text += ".0";
}

void JsonWriter::write(Wide number) { write_string(to_string(number)); }

void JsonWriter::write(Properties properties) {
  begin('[');
  properties.for_each([&](Property member) {
    separate();
    text.append("\"").append(name_of(member)).append("\"");
  });
  end(']');
}

void JsonWriter::write(const Params& params) {
  begin('{');
  for (const auto& [key, value] : params) entry(key, value);
  end('}');
}

void JsonWriter::write(const Settings& settings) {
  begin('{');
  for (const auto& [setting, value] : settings.as_typed()) (*this)(setting->name, value);
  end('}');
}

}  // namespace loshu::host

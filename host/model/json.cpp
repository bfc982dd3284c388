#include "model/json.hpp"

#include "model/hash.hpp"

#include <fmt/compile.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace loshu::host {
namespace {

std::string dumped(const nlohmann::ordered_json& json, int indent = -1) {
  return json.dump(indent, ' ', true, nlohmann::json::error_handler_t::replace);
}

bool needs_escapes(std::string_view text) {
  static constexpr PlainBytes plain("\"\\");
  return !plain.make_up(text);
}

}  // namespace

std::string indented(std::string_view json) {
  return dumped(nlohmann::ordered_json::parse(json), 2);
}

std::string line_of(const Record& record) {
  return record.stored_line.empty() ? json_of(record) : record.stored_line;
}

u64 hash_of_text(std::string_view text) {
  const std::hash<std::string_view> hash;
  return needs_escapes(text) ? hash(dumped(text)) : hash(text);
}

void JsonWriter::write_text(std::string_view text) {
  if (needs_escapes(text)) return put(dumped(text));
  put('"'), put(text), put('"');
}

void JsonWriter::write(double number) {
  if (!std::isfinite(number)) return put("null");
  std::array<char, 32> room{};
  const std::string_view digits(room.data(),
                                fmt::format_to(room.data(), FMT_COMPILE("{}"), number));
  put(digits);
  if (std::ranges::none_of(digits, [](char c) { return c == '.' || c == 'e'; })) put(".0");
}

void JsonWriter::write(Wide number) { write_text(to_string(number)); }

void JsonWriter::write(Properties properties) {
  put('[');
  properties.for_each([&](Property member) { put('"'), put(name_of(member)), put("\","); });
  close('[', ']');
}

void JsonWriter::write(const Params& params) {
  put('{');
  for (const auto& [key, value] : params) write(key), put(':'), write(value), put(',');
  close('{', '}');
}

void JsonWriter::write(const Settings& settings) {
  put('{');
  for (const auto& [name, text] : settings.as_typed()) (*this)(name, text);
  close('{', '}');
}

void JsonWriter::restyle(std::size_t name_start, std::size_t value_start, unsigned style) {
  const std::string_view value = text().substr(value_start);
  const bool is_empty = value == "\"\"," || value == "[]," || value == "0.0,";
  if (value == "null," || (is_empty && (style & null_if_empty) != 0)) {
    const bool is_omitted = (style & omitted_if_null) != 0;
    cut_to(is_omitted ? name_start : value_start);
    if (!is_omitted) put("null,");
  } else if ((style & as_text) != 0) {
    const std::string digits(value.substr(0, value.size() - 1));
    cut_to(value_start);
    write_text(digits), put(',');
  }
}

std::string JsonWriter::cut_at_null(std::string_view name) {
  const std::size_t start = text().rfind(fmt::format("\"{}\":null", name)) + name.size() + 3;
  std::string rest(text().substr(start + 4));
  cut_to(start);
  return rest;
}

}  // namespace loshu::host

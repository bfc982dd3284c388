// Reads back what json/writer.hpp wrote. This header is slow to compile, so only the files that
// read JSON include it. Everything here throws std::exception for JSON of the wrong form.
#pragma once

#include "model/record.hpp"
#include "support/files.hpp"

#include <simdjson.h>

namespace loshu::host {

using JsonValue = simdjson::dom::element;

// Reuses its buffers from one call to the next.
class JsonParser {
 public:
  // Parses an object whose `schema` is at most `newest_schema`. It is valid until the next call.
  JsonValue parse(std::string_view text, int newest_schema = other_schema);
  // Parses a line of records.jsonl, and upgrades it if it has an older schema.
  Record parse_record(std::string line);
  bool is_json(std::string_view text);

 private:
  simdjson::dom::parser parser_;
};

// Fills a struct from one object, by its list of fields. A field that is absent counts as null, and
// unknown ones are ignored.
class JsonReader {
 public:
  // The fields in `optional_names` may be null even if their members are not optional.
  explicit JsonReader(JsonValue object, std::span<const std::string_view> optional_names = {})
      : object_(object), next_(object_.begin()), optional_names_(optional_names) {}

  template <class T>
  void operator()(std::string_view name, T& value, unsigned style = 0) try {
    auto json = find(name);
    if (!json && std::is_same_v<T, Shape>) json = find("order");  // a square's may be absent
    if (!json) {
      const bool may_be_null = is_a<T, std::optional> || is_a<T, ByName> ||
                               (style & null_if_empty) != 0 ||
                               std::ranges::count(optional_names_, name) > 0;
      if (!may_be_null) refuse(name, "missing");
    } else if constexpr (std::is_same_v<T, u64> || std::is_same_v<T, std::optional<u64>>) {
      value = (style & (as_hex | as_text)) != 0 ? number_in(*json, style)
                                                : static_cast<u64>(integer_in(*json));
    } else {
      read(*json, value);
    }
  } catch (const simdjson::simdjson_error&) {
    refuse(name, "of the wrong type");
  }
  void derived(const auto&... /*unused*/) {}
  void part(std::string_view name, auto& value) {
    const auto place = next_;
    const bool is_set = find(name).has_value();
    next_ = place;
    if (is_set) fields(value.emplace(), *this);
  }

  // Nothing if it is absent or null.
  std::optional<JsonValue> find(std::string_view name);

 private:
  [[noreturn]] static void refuse(std::string_view name, std::string_view fault);
  static u64 number_in(JsonValue text, unsigned style);

  template <class T>
  static void read(JsonValue json, T& value) {
    if constexpr (HasFields<T>) {
      JsonReader reader(json);
      fields(value, reader);
    } else if constexpr (is_a<T, ByName>) {
      for (const auto [name, item] : simdjson::dom::object(json))
        read(item, value[std::string(name)]);
    } else if constexpr (is_a<T, std::vector>) {
      for (const JsonValue item : simdjson::dom::array(json)) read(item, value.emplace_back());
    } else if constexpr (requires { std::tuple_size<T>::value; }) {
      for (std::size_t k = 0; k < value.size(); ++k) read(json.at(k).value(), value[k]);
    } else if constexpr (is_a<T, std::optional>) {
      if (!json.is_null()) read(json, value.emplace());
    } else if constexpr (std::is_same_v<T, std::string>) {
      value = std::string_view(json);
    } else if constexpr (std::is_same_v<T, bool> || std::is_floating_point_v<T>) {
      value = T(json);
    } else {
      value = static_cast<T>(integer_in(json));
    }
  }
  static Wide integer_in(JsonValue json);
  static void read(JsonValue json, Wide& number);
  static void read(JsonValue json, Number& number);
  static void read(JsonValue json, Shape& shape);
  static void read(JsonValue json, Status& status);
  static void read(JsonValue json, ParameterType& type);
  static void read(JsonValue json, Properties& properties);
  static void read(JsonValue json, Params& params);
  static void read(JsonValue json, Settings& settings);

  simdjson::dom::object object_;
  simdjson::dom::object::iterator next_;  // fields mostly come in the order of their list
  std::span<const std::string_view> optional_names_;
};

// Returns read(JsonReader&) for the object in a file. Any failure is an Error that names the file.
template <class Read>
auto read_json_file(const fs::path& path, Read read) {
  try {
    JsonParser parser;
    JsonReader field(parser.parse(read_file(path)));
    return read(field);
  } catch (const std::exception& error) {
    throw Error(path.string() + " cannot be read: " + error.what());
  }
}

}  // namespace loshu::host

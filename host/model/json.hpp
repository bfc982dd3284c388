// Values as JSON, by their lists of fields. This header is slow to compile, so only the files that
// read or write JSON include it.
#pragma once

#include "model/record.hpp"

#include <nlohmann/json.hpp>

namespace loshu::host {

using Json = nlohmann::ordered_json;

// ASCII only, so that no text in it can drive a terminal.
std::string json_text(const Json& json, int indent = -1);

// These throw std::exception, as for a file from a later release.
Json parse_stored(std::string_view text);
Record parse_record(std::string line);

Json json_of(Wide number);
Json json_of(Properties properties);
Json json_of(const Params& params);
Json json_of(const Settings& settings);
template <class T>
Json json_of(const T& value);

struct JsonWriter {
  void operator()(const char* name, const auto& value, unsigned style = 0) {
    if (!for_csv || (style & no_column) == 0) add(name, all_null ? Json() : json_of(value), style);
  }
  void derived(const auto&... arguments) { (*this)(arguments...); }
  void replace(const char* name, const auto& value) { object[name] = json_of(value); }
  template <class T>
  void part(const char* /*name*/, std::optional<T>& value) {
    T unset;
    const bool outer = std::exchange(all_null, !value);
    fields(value ? *value : unset, *this);
    all_null = outer;
  }
  void add(const char* name, Json value, unsigned style);

  bool for_csv = false, all_null = false;
  Json object = Json::object();
};

template <class T>
Json json_of(const T& value) {
  if constexpr (HasFields<T>) {
    JsonWriter writer;
    fields(const_cast<T&>(value), writer);
    return std::move(writer.object);
  } else if constexpr (is_a<T, std::vector>) {
    Json array = Json::array();
    for (const auto& item : value) array.push_back(json_of(item));
    return array;
  } else if constexpr (is_a<T, std::optional>) {
    return value ? json_of(*value) : Json();
  } else if constexpr (is_a<T, std::variant>) {
    return std::visit([](const auto& held) { return json_of(held); }, value);
  } else if constexpr (std::is_enum_v<T>) {
    return name_of(value);
  } else if constexpr (std::is_same_v<T, std::monostate>) {
    return nullptr;
  } else {
    return value;
  }
}

// Reads the fields of one object. Absent and null are alike, and unknown fields are ignored.
struct JsonReader {
  template <class T>
  void operator()(const char* name, T& value, unsigned style = 0) const {
    const Json* json = find(name, !is_a<T, std::optional> && (style & null_if_empty) == 0);
    if (json == nullptr) return;
    (style & (as_hex | as_text)) != 0 ? read(number_in(*json, style), value) : read(*json, value);
  }
  void derived(const auto&... /*unused*/) const {}
  void part(const char* name, auto& value) const {
    if (find(name, false) != nullptr) read(object, value);
  }

  const Json* find(const char* name, bool required) const;
  static Json number_in(const Json& text, unsigned style);

  template <class T>
  static void read(const Json& json, T& value) {
    if constexpr (const JsonReader reader{json}; HasFields<T>) {
      fields(value, reader);
    } else if constexpr (is_a<T, std::vector>) {
      for (const Json& item : json.get_ref<const Json::array_t&>())
        read(item, value.emplace_back());
    } else if constexpr (is_a<T, std::optional>) {
      read(json, value.emplace());
    } else {
      json.get_to(value);
    }
  }
  static void read(const Json& json, Wide& number);
  static void read(const Json& json, Status& status);
  static void read(const Json& json, Properties& properties);
  static void read(const Json& json, Params& params);
  static void read(const Json& json, Settings& settings);

  const Json& object;
};

}  // namespace loshu::host

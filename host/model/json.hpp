// Values as JSON, by their lists of fields. This header is slow to compile, so only the few files
// that read or write JSON include it.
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
bool is_json(std::string_view text);

class JsonWriter {
 public:
  template <class T>
  static Json of(const T& value, unsigned /*style*/ = 0) {
    if constexpr (HasFields<T>) {
      JsonWriter writer;
      fields(const_cast<T&>(value), writer);
      return std::move(writer.object_);
    } else if constexpr (std::is_enum_v<T>) {
      return name_of(value);
    } else {
      return value;
    }
  }
  template <class T>
  static Json of(const std::optional<T>& value, unsigned style = 0) {
    return value ? of(*value, style) : Json();
  }
  template <class T>
  static Json of(const std::vector<T>& items, unsigned style = 0) {
    Json array = Json::array();
    for (const T& item : items) array.push_back(of(item));
    return items.empty() && (style & null_if_empty) != 0 ? Json() : std::move(array);
  }
  template <class... Types>
  static Json of(const std::variant<Types...>& value, unsigned /*style*/ = 0) {
    return std::visit([](const auto& held) { return of(held); }, value);
  }
  static Json of(std::monostate /*unset*/, unsigned /*style*/ = 0) { return {}; }
  static Json of(const std::string& text, unsigned style = 0);
  static Json of(double number, unsigned style = 0);
  static Json of(u64 number, unsigned style = 0);
  static Json of(Wide number, unsigned style = 0);
  static Json of(Properties properties, unsigned style = 0);
  static Json of(const Params& params, unsigned style = 0);
  static Json of(const Settings& settings, unsigned style = 0);

  void operator()(const char* name, const auto& value, unsigned style = 0) {
    add(name, all_null_ ? Json() : of(value, style), style);
  }
  void derived(const char* name, const auto& value, unsigned style = 0) {
    (*this)(name, value, style);
  }
  template <class T>
  void part(const char* /*name*/, std::optional<T>& value) {
    T unset;
    all_null_ = !value;
    fields(value ? *value : unset, *this);
    all_null_ = false;
  }

 private:
  void add(const char* name, Json value, unsigned style);

  Json object_ = Json::object();
  bool all_null_ = false;
};

template <class T>
Json json_of(const T& value) {
  return JsonWriter::of(value);
}

// Reads the fields of one object. Absent and null are alike, and unknown fields are ignored.
class JsonReader {
 public:
  explicit JsonReader(const Json& object) : object_(object) {}

  template <class T>
  void operator()(const char* name, T& value, unsigned style = 0) const {
    if (const Json* json = find(name, (style & null_if_empty) == 0)) read(*json, value, style);
  }
  template <class T>
  void operator()(const char* name, std::optional<T>& value, unsigned style = 0) const {
    if (const Json* json = find(name, false)) read(*json, value.emplace(), style);
  }
  void derived(const auto&... /*unused*/) const {}
  void part(const char* name, auto& value) const {
    if (find(name, false) != nullptr) read(object_, value.emplace(), 0);
  }

 private:
  const Json* find(const char* name, bool required) const;

  template <class T>
  static void read(const Json& json, T& value, unsigned /*style*/) {
    if constexpr (const JsonReader reader(json); HasFields<T>) {
      fields(value, reader);
    } else {
      json.get_to(value);
    }
  }
  template <class T>
  static void read(const Json& json, std::vector<T>& items, unsigned style) {
    for (const Json& item : json.get_ref<const Json::array_t&>())
      read(item, items.emplace_back(), style);
  }
  static void read(const Json& json, u64& number, unsigned style);
  static void read(const Json& json, Wide& number, unsigned style);
  static void read(const Json& json, Status& status, unsigned style);
  static void read(const Json& json, Properties& properties, unsigned style);
  static void read(const Json& json, Params& params, unsigned style);
  static void read(const Json& json, Settings& settings, unsigned style);

  const Json& object_;
};

}  // namespace loshu::host

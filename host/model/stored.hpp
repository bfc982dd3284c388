// Reading back what model/json.hpp wrote, in this release or an earlier one. This header is slow to
// compile, so only the files that read JSON include it.
#pragma once

#include "model/record.hpp"

#include <simdjson.h>

namespace loshu::host {

using Stored = simdjson::dom::element;

// These throw std::exception, as for a file from a later release.
class StoredParser {
 public:
  // It lasts until the next call.
  Stored parse(std::string_view text);
  Record parse_record(std::string line);
  bool is_json(std::string_view text);

 private:
  simdjson::dom::parser parser_;
};

// Reads the fields of one object. Absent and null are alike, and unknown fields are ignored.
class JsonReader {
 public:
  explicit JsonReader(Stored object) : object_(object), next_(object_.begin()) {}

  template <class T>
  void operator()(std::string_view name, T& value, unsigned style = 0) try {
    const auto json = find(name);
    if (!json && !is_a<T, std::optional> && (style & null_if_empty) == 0) refuse(name, "missing");
    if (!json) return;
    if constexpr (std::is_same_v<T, u64> || std::is_same_v<T, std::optional<u64>>)
      if ((style & (as_hex | as_text)) != 0) return void(value = number_in(*json, style));
    read(*json, value);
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

  std::optional<Stored> find(std::string_view name);

 private:
  [[noreturn]] static void refuse(std::string_view name, std::string_view fault);
  static u64 number_in(Stored text, unsigned style);

  template <class T>
  static void read(Stored json, T& value) {
    if constexpr (HasFields<T>) {
      JsonReader reader(json);
      fields(value, reader);
    } else if constexpr (is_a<T, std::vector>) {
      for (const Stored item : simdjson::dom::array(json)) read(item, value.emplace_back());
    } else if constexpr (requires { std::tuple_size<T>::value; }) {
      for (std::size_t k = 0; k < value.size(); ++k) read(json.at(k).value(), value[k]);
    } else if constexpr (is_a<T, std::optional>) {
      read(json, value.emplace());
    } else if constexpr (std::is_same_v<T, std::string>) {
      value = std::string_view(json);
    } else if constexpr (std::is_same_v<T, bool> || std::is_floating_point_v<T>) {
      value = T(json);
    } else {
      value = static_cast<T>(integer_in(json));
    }
  }
  static Wide integer_in(Stored json);
  static void read(Stored json, Wide& number);
  static void read(Stored json, Status& status);
  static void read(Stored json, ParameterType& type);
  static void read(Stored json, Properties& properties);
  static void read(Stored json, Params& params);
  static void read(Stored json, Settings& settings);

  simdjson::dom::object object_;
  simdjson::dom::object::iterator next_;  // fields mostly come in the order of their list
};

}  // namespace loshu::host

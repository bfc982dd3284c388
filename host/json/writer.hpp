// Writes values as JSON, by their lists of fields (model/fields.hpp). The text is ASCII only, so
// that nothing in it can drive a terminal.
#pragma once

#include "model/record.hpp"

#include <fmt/format.h>

namespace loshu::host {

// It appends text as it goes. Building a tree first would take longer than a small job does.
class JsonWriter {
 public:
  template <class T>
  void write(const T& value) {
    if constexpr (HasFields<T>) {
      begin('{');
      fields(const_cast<T&>(value), *this);
      end('}');
    } else if constexpr (is_a<T, ByName>) {
      begin('{');
      for (const auto& item : value) entry(item.name, item.value);
      end('}');
    } else if constexpr (is_a<T, std::vector> || requires { std::tuple_size<T>::value; }) {
      begin('[');
      for (const auto& item : value) write_item(item);
      end(']');
    } else if constexpr (is_a<T, std::optional>) {
      if (value) return write(*value);
      text += "null";
    } else if constexpr (is_a<T, std::variant>) {
      std::visit([&](const auto& held) { write(held); }, value);
    } else if constexpr (std::is_enum_v<T>) {
      write_string(name_of(value));
    } else if constexpr (std::is_same_v<T, std::monostate>) {
      text += "null";
    } else if constexpr (std::is_same_v<T, bool>) {
      text += value ? "true" : "false";
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
      write_string(value);
    } else if (is_too_large_for_json(value)) {
      write(Wide{value});
    } else {
      const fmt::format_int digits(value);
      text.append(digits.data(), digits.size());
    }
  }
  void write(double number);
  void write(Wide number);
  void write(const Number& number) { write(number.value); }
  void write(Shape shape);
  void write(Properties properties);
  void write(const Params& params);
  void write(const Settings& settings);

  // The three kinds of line in a list of fields.
  template <class T>
  void operator()(std::string_view name, const T& value, unsigned style = 0) {
    if constexpr (is_a<T, std::optional>) {
      return value ? (*this)(name, *value, style) : write_null(name, style);
    } else {
      if ((style & null_if_empty) != 0 && is_empty(value)) return write_null(name, style);
      write_key(name);
      if constexpr (std::is_same_v<T, u64>) return write_integer(value, style);
      write(value);
    }
  }
  void derived(const auto&... arguments) { (*this)(arguments...); }
  template <class T>
  void part(const char* /*name*/, std::optional<T>& value) {
    value ? fields(*value, *this) : write_nulls<T>();
  }

  // A field whose name comes from a user, and so may need escapes.
  void entry(std::string_view key, const auto& value) {
    write_item(key);
    text += ':';
    write(value);
  }

  // Writes null for each field of a T, but for the one named `skipped`.
  template <class T>
  void write_nulls(std::string_view skipped = {}) {
    T unset;
    NullWriter nulls{*this, skipped};
    fields(unset, nulls);
  }

  std::string text;

 private:
  struct NullWriter {
    void operator()(std::string_view name, const auto& /*value*/, unsigned style = 0) {
      if (name != skipped) writer.write_null(name, style);
    }
    void derived(const auto&... arguments) { (*this)(arguments...); }
    template <class T>
    void part(const char* /*name*/, std::optional<T>& /*value*/) {
      writer.write_nulls<T>(skipped);
    }
    JsonWriter& writer;
    std::string_view skipped;
  };

  template <class T>
  static bool is_empty(const T& value) {
    if constexpr (requires { value.empty(); }) return value.empty();
    if constexpr (std::is_floating_point_v<T>) return value == 0;
    return false;
  }

  void begin(char bracket);
  void end(char bracket);
  void separate();
  void write_item(const auto& item) {
    separate();
    write(item);
  }
  void write_key(std::string_view name);
  void write_null(std::string_view name, unsigned style);
  void write_string(std::string_view value);
  void write_integer(u64 number, unsigned style);

  bool is_first_item_ = true;  // of the innermost open list or object
};

std::string json_of(const auto& value) {
  JsonWriter writer;
  writer.write(value);
  return std::move(writer.text);
}

// The same JSON on many lines, for people.
std::string indented(std::string_view json);

// A record as one line of JSON, with no line end.
inline std::string line_of(const Record& record) {
  return record.stored_line.empty() ? json_of(record) : record.stored_line;
}

}  // namespace loshu::host

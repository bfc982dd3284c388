// Values as JSON text, by their lists of fields. It is ASCII only, so that no text in it can drive
// a terminal. model/stored.hpp reads it back.
#pragma once

#include "model/record.hpp"
#include "support/text_buffer.hpp"

#include <fmt/format.h>

#include <utility>

namespace loshu::host {

// It writes as it goes. Building a tree first would take longer than a small job does.
class JsonWriter : TextBuffer {
 public:
  using TextBuffer::clear;
  using TextBuffer::text;

  template <class T>
  void write(const T& value) {
    if constexpr (HasFields<T>) {
      put('{');
      fields(const_cast<T&>(value), *this);
      close('{', '}');
    } else if constexpr (is_a<T, std::vector> || requires { std::tuple_size<T>::value; }) {
      put('[');
      for (const auto& item : value) write(item), put(',');
      close('[', ']');
    } else if constexpr (is_a<T, std::optional>) {
      value ? write(*value) : put("null");
    } else if constexpr (is_a<T, std::variant>) {
      std::visit([&](const auto& held) { write(held); }, value);
    } else if constexpr (std::is_enum_v<T>) {
      write_text(name_of(value));
    } else if constexpr (std::is_same_v<T, std::monostate>) {
      put("null");
    } else if constexpr (std::is_same_v<T, bool>) {
      put(value ? "true" : "false");
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
      write_text(value);
    } else {
      const fmt::format_int digits(value);
      put({digits.data(), digits.size()});
    }
  }
  void write_line(const auto& value) { write(value), put('\n'); }
  void write(double number);
  void write(Wide number);
  void write(Properties properties);
  void write(const Params& params);
  void write(const Settings& settings);

  // The kinds of line that model/fields.hpp describes. `replace` is for a field that was null.
  template <class T>
  [[gnu::always_inline]] void operator()(std::string_view name, const T& value,
                                         unsigned style = 0) {
    const std::size_t before = size();
    put('"'), put(name), put("\":");
    all_null_ && (style & omitted_if_null) == 0 ? put("null,") : write_field(before, value, style);
  }
  void derived(const auto&... arguments) { (*this)(arguments...); }
  template <class T>
  void part(const char* /*name*/, std::optional<T>& value) {
    static T unset;
    const bool outer = std::exchange(all_null_, !value);
    fields(value ? *value : unset, *this);
    all_null_ = outer;
  }
  void replace(std::string_view name, const auto& value) {
    const std::string rest = cut_at_null(name);
    write(value);
    put(rest);
  }

 private:
  // Each item has a comma after it, and the bracket takes the place of the last.
  void close(char opening, char closing) {
    back() == opening ? put(closing) : void(back() = closing);
  }
  template <class T>
  void write_field(std::size_t name_start, const T& value, unsigned style) {
    const std::size_t start = size();
    if (all_null_) {
      put("null");
    } else if constexpr (std::is_same_v<T, u64>) {
      (style & as_hex) != 0 ? write_hex(value) : write(value);
    } else {
      write(value);
    }
    put(',');
    if ((style & (as_text | null_if_empty | omitted_if_null)) != 0)
      restyle(name_start, start, style);
  }
  void write_text(std::string_view text);
  void write_hex(u64 number) { put('"'), put_hex(number), put('"'); }
  void restyle(std::size_t name_start, std::size_t value_start, unsigned style);
  std::string cut_at_null(std::string_view name);

  bool all_null_ = false;
};

std::string json_of(const auto& value) {
  JsonWriter writer;
  writer.write(value);
  return std::string(writer.text());
}

// The same JSON on many lines, for people.
std::string indented(std::string_view json);

// As it is stored in records.jsonl, without the line's end.
std::string line_of(const Record& record);

}  // namespace loshu::host

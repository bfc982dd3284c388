// A struct that is stored or printed lists its fields once, a line each:
//
//   void fields(Timing& timing, auto& field) { field("wall_seconds", timing.wall.median); ... }
//
// The JSON writer and reader, summary.csv and workers' messages all follow that list. Each passes
// its own `field` object, which takes three kinds of line:
//
//   field(name, member, style)         a member, which is written and read back
//   field.derived(name, value, style)  a computed value, which is only written
//   field.part(name, optional)         an optional struct, whose fields are listed in this place.
//                                      If it is unset they are all null. If it is set, its field
//                                      called `name` is never null, so a reader can tell
#pragma once

#include <loshu/square.hpp>

#include <optional>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

namespace loshu::host {

// Flags that say how a field is written.
enum FieldStyle : unsigned {
  as_hex = 1,
  as_text = 2,        // always a string, for a number that is usually too large for JSON
  null_if_empty = 4,  // an empty value, or 0.0, is written as null
  omitted_if_null = 8,
  no_column = 16,       // left out of summary.csv
  as_shape_names = 32,  // ShapeKinds, as a list such as ["cube", "hypercube"]
};

template <class T>
struct Named {
  std::string name;
  T value{};

  auto members() { return std::tie(name, value); }
};

// A small map that keeps its order. In JSON it is an object, which may be absent if it is empty.
template <class T>
struct ByName : std::vector<Named<T>> {
  // Null if there is none.
  const T* find(std::string_view name) const {
    const auto found = std::ranges::find(*this, name, &Named<T>::name);
    return found != this->end() ? &found->value : nullptr;
  }
  // Adds one if there is none.
  T& operator[](const std::string& name) {
    const auto found = std::ranges::find(*this, name, &Named<T>::name);
    return found != this->end() ? found->value : this->emplace_back(Named<T>{name}).value;
  }
};

// The `order` field, which is null for a rectangle.
inline std::optional<u64> order_of(std::optional<Shape> shape) {
  return shape && !shape->is_rectangle() ? std::optional(shape->side()) : std::nullopt;
}

// Many readers of JSON would round such an integer, so it is written as a string.
constexpr bool is_too_large_for_json(Wide number) {
  return number > Wide{1} << 53 || number < -(Wide{1} << 53);
}

template <class T>
concept HasFields = requires(T value, int field) {
  fields(value, field);
};

// is_a<T, std::vector> is whether T is some std::vector.
template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <template <class...> class Template, class... Types>
inline constexpr bool is_a<Template<Types...>, Template> = true;

// The `schema` field: of a job's record or a verified square, and of all other JSON.
inline constexpr int record_schema = 2, other_schema = 1;
inline constexpr std::string_view loshu_version = LOSHU_VERSION;

}  // namespace loshu::host

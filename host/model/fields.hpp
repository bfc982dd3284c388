// A value that is stored or printed lists its fields once, a line each:
//
//   void fields(Timing& timing, auto& field) { field("wall_seconds", timing.wall); ... }
//
// JSON (model/json.hpp and stored.hpp), summary.csv (report/csv.cpp) and workers' messages
// (worker/wire.hpp) all walk that list. Each passes a `field` that takes three kinds of line:
//
//   field(name, member, style)         written, and read back
//   field.derived(name, value, style)  only written
//   field.part(name, optional)         its own fields, in this place. All are null if it is unset,
//                                      and the one called `name` never is otherwise
#pragma once

#include <optional>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

namespace loshu::host {

enum FieldStyle : unsigned {
  as_hex = 1,
  as_text = 2,  // a number that can pass 2^53, which JSON's readers would round
  null_if_empty = 4,
  omitted_if_null = 8,
  no_column = 16,  // in summary.csv
};

template <class T>
concept HasFields = requires(T value, int field) {
  fields(value, field);
};

template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <template <class...> class Template, class... Types>
inline constexpr bool is_a<Template<Types...>, Template> = true;

inline constexpr int schema_version = 1;  // of records and manifests
inline constexpr std::string_view loshu_version = LOSHU_VERSION;

}  // namespace loshu::host

#include "verify/problem.hpp"

#include <loshu/orders.hpp>

#include <fmt/format.h>

namespace loshu {
namespace {

constexpr std::array<std::string_view, 13> kind_names{
    "row",          "column",     "pillar",   "diagonal", "antidiagonal", "repeated",  "missing",
    "out-of-range", "not-normal", "unstable", "claim",    "required",     "stated-sum"};

}  // namespace

std::string_view name_of(Problem::Kind kind) { return kind_names.at(static_cast<unsigned>(kind)); }

Problem Problem::of(Kind kind, std::string message, std::optional<u64> index,
                    std::optional<Wide> value, const Scale& scale) {
  return {std::string(name_of(kind)), std::move(message), index,
          value ? std::optional(scale.plain().text(*value)) : std::nullopt};
}

bool Problem::is(Kind wanted) const { return kind == name_of(wanted); }

bool Problem::concerns(Properties needed) const {
  using enum Kind;
  if (is(row) || is(column) || is(pillar)) return needed.has(Property::semi_magic);
  if (is(diagonal) || is(antidiagonal)) return needed.has(Property::magic);
  if (is(repeated) || is(not_normal)) return needed.has(Property::distinct);
  if (is(missing) || is(out_of_range)) return needed.has(Property::normal);
  return true;
}

void note_omitted(std::vector<Problem>& problems, u64 total, std::string_view what) {
  if (total <= witnesses_per_kind) return;
  problems.back().message += fmt::format("; {} {} in all, with {} more not listed", total, what,
                                         total - witnesses_per_kind);
}

Problem out_of_range_problem(Place at, Wide value, Shape shape) {
  const auto as_signed = static_cast<i64>(value);
  return Problem::of(
      Problem::Kind::out_of_range,
      fmt::format("{} holds {}{}, outside 1..{}", cell_name(shape, at.row, at.col), value,
                  as_signed != value ? fmt::format(" (which is {} in 64 bits)", as_signed) : "",
                  shape.cell_count()),
      {}, value);
}

Problem repeated_problem(Wide value, const Scale& scale) {
  return Problem::of(Problem::Kind::repeated,
                     fmt::format("{} appears more than once", scale.text(value)), {}, value, scale);
}

}  // namespace loshu

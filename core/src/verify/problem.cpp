#include <loshu/verify.hpp>

namespace loshu {
namespace {

constexpr std::array<std::string_view, 11> kind_names{
    "row",          "column",     "diagonal", "antidiagonal", "repeated", "missing",
    "out-of-range", "not-normal", "unstable", "claim",        "required"};

}  // namespace

Problem Problem::of(Kind kind, std::string message, std::optional<u64> index,
                    std::optional<Wide> value) {
  return {std::string(kind_names.at(static_cast<unsigned>(kind))), std::move(message), index,
          value ? std::optional(to_string(*value)) : std::nullopt};
}

bool Problem::is(Kind wanted) const { return kind == kind_names.at(static_cast<unsigned>(wanted)); }

}  // namespace loshu

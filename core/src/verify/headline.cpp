// A verdict in one line of text.
#include <loshu/verify.hpp>

#include "properties/line_sums.hpp"

#include <fmt/format.h>

#include <utility>

namespace loshu {
namespace {

std::string why_not_normal(const Verdict& verdict) {
  const u64 cell_count = verdict.order * verdict.order;
  if (!verdict.scale.is_whole()) return "its values are not all whole";
  if (verdict.least == 1 && verdict.greatest == cell_count) return "values repeat";
  return fmt::format("{}..{}, not 1..{}", verdict.least, verdict.greatest, cell_count);
}

// How the square falls short of being as magic or as normal as required. Nothing if it does not.
std::optional<std::string> complaint(const Verdict& verdict, Properties required) {
  using enum Property;
  const Scale& scale = verdict.scale;
  const Properties lacking = with_prerequisites(required) - verdict.holds;
  if (lacking.has(semi_magic)) {
    const auto& rows = verdict.sums.rows;
    const bool rows_agree = std::equal(rows.begin() + 1, rows.end(), rows.begin());
    return fmt::format("not magic: the {} have different sums", rows_agree ? "columns" : "rows");
  }
  if (lacking.has(magic)) {
    return fmt::format("semi-magic: the diagonals sum to {} and {}, the other lines to {}",
                       scale.text(verdict.sums.diagonal), scale.text(verdict.sums.antidiagonal),
                       scale.text(*verdict.constant));
  }
  if (!lacking.has(normal)) return std::nullopt;
  const std::string why = "not normal: " + why_not_normal(verdict);
  return verdict.holds.has(magic)
             ? fmt::format("magic (sum {}), but {}", scale.text(*verdict.constant), why)
             : why;
}

std::string kind_of(const Verdict& verdict) {
  using enum Property;
  const Properties holds = verdict.holds;
  return fmt::format("{}{}square of order {}{}", holds.has(normal) ? "normal " : "",
                     holds.has(magic)        ? "magic "
                     : holds.has(semi_magic) ? "semi-magic "
                                             : "",
                     verdict.order,
                     verdict.constant ? ", sum " + verdict.scale.text(*verdict.constant) : "");
}

std::string with_figures(Property property, const Verdict& verdict) {
  if (property != Property::antimagic) return std::string(name_of(property));
  const auto [least, greatest] = std::ranges::minmax(all_sums(verdict.sums));
  return fmt::format("antimagic (sums {}..{})", least, greatest);
}

}  // namespace

std::string Verdict::headline(Properties required) const {
  const auto fault = complaint(*this, required);
  std::string text = fault ? *fault : kind_of(*this);
  std::string_view before = fault ? "; it is " : ": ";
  for (const Property property : (holds - Properties::basic()).members())
    text.append(std::exchange(before, ", ")).append(with_figures(property, *this));
  return text;
}

}  // namespace loshu

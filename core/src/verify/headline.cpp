// A verdict in one line of text.
#include <loshu/orders.hpp>
#include <loshu/verify.hpp>

#include "properties/line_sums.hpp"

#include <fmt/format.h>

#include <utility>

namespace loshu {
namespace {

std::string why_not_normal(const Verdict& verdict) {
  const u64 cell_count = verdict.shape.cell_count();
  if (!verdict.scale.is_whole()) return "its values are not all whole";
  if (verdict.least == 1 && verdict.greatest == cell_count) return "values repeat";
  return fmt::format("{}..{}, not 1..{}", verdict.least, verdict.greatest, cell_count);
}

// "row", "column" or "pillar": the first kind of line whose sums differ.
std::string uneven_lines(const Verdict& verdict) {
  const auto& rows = verdict.sums.rows;
  if (!rows.empty())
    return std::equal(rows.begin() + 1, rows.end(), rows.begin()) ? "column" : "row";
  const auto line = std::ranges::find_if(
      verdict.problems, [](const Problem& problem) { return !problem.start.empty(); });
  return line != verdict.problems.end() ? line->kind : "line";
}

// "square of order 4", "3x5 rectangle"
std::string describe_shape(Shape shape) {
  if (shape.is_rectangle()) return to_string(shape) + " rectangle";
  return fmt::format(
      "{} of order {}{}", noun_for(shape.kind()), shape.side(),
      shape.dimensions() > 3 ? fmt::format(" in {} dimensions", shape.dimensions()) : "");
}

// How the square falls short of being as magic or as normal as required. Nothing if it does not.
std::optional<std::string> complaint(const Verdict& verdict, Properties required) {
  using enum Property;
  const Scale& scale = verdict.scale;
  const Properties lacking = with_prerequisites(required) - verdict.holds;
  if (lacking.has(semi_magic))
    return fmt::format("not magic: the {}s have different sums", uneven_lines(verdict));
  if (lacking.has(magic) && !verdict.shape.is_square())
    return fmt::format("semi-magic: not every long diagonal has the sum {}",
                       scale.text(*verdict.constant));
  if (lacking.has(magic)) {
    return fmt::format("semi-magic: the diagonals sum to {} and {}, the other lines to {}",
                       scale.text(verdict.sums.diagonal), scale.text(verdict.sums.antidiagonal),
                       scale.text(*verdict.constant));
  }
  if (!lacking.has(normal)) return std::nullopt;
  const std::string why = "not normal: " + why_not_normal(verdict);
  return verdict.holds.has(magic)
             ? fmt::format("magic ({}), but {}",
                           describe_sums(verdict.shape, *verdict.constant, scale), why)
             : why;
}

std::string kind_of(const Verdict& verdict) {
  using enum Property;
  const Properties holds = verdict.holds;
  return fmt::format("{}{}{}{}", holds.has(normal) ? "normal " : "",
                     holds.has(magic)        ? "magic "
                     : holds.has(semi_magic) ? "semi-magic "
                                             : "",
                     describe_shape(verdict.shape),
                     verdict.constant
                         ? ", " + describe_sums(verdict.shape, *verdict.constant, verdict.scale)
                         : "");
}

std::string describe_property(Property property, const Verdict& verdict) {
  if (property != Property::antimagic) return std::string(name_of(property));
  const auto [least, greatest] = std::ranges::minmax(all_sums(verdict.sums));
  return fmt::format("antimagic (sums {}..{})", least, greatest);
}

}  // namespace

std::string describe_sums(Shape shape, Wide row_sum, const Scale& scale) {
  if (!shape.is_rectangle()) return "sum " + scale.text(row_sum);
  return fmt::format("row sum {}, column sum {}", scale.text(row_sum),
                     scale.text(column_sum(shape, row_sum).value_or(0)));
}

std::string Verdict::headline(Properties required) const {
  const auto fault = complaint(*this, required);
  std::string text = fault ? *fault : kind_of(*this);
  if (fault && !shape.is_square()) text.insert(0, describe_shape(shape) + ", ");
  std::string_view before = fault ? "; it is " : ": ";
  for (const Property property : (holds - Properties::basic()).members())
    text.append(std::exchange(before, ", ")).append(describe_property(property, *this));
  return text;
}

}  // namespace loshu

// A set of values is held as an arithmetic progression if it is one, and else as a sorted list.
#include <loshu/values.hpp>

#include "search/board.hpp"

#include <fmt/format.h>

#include <limits>
#include <numeric>

namespace loshu {
namespace {

constexpr i64 least_cell = std::numeric_limits<i64>::min();
constexpr i64 greatest_cell = std::numeric_limits<i64>::max();

}  // namespace

Values Values::range(i64 first, i64 last, i64 step) {
  Values values;
  values.first_ = first;
  values.step_ = step;
  values.count_ = last < first ? 0 : (Wide{last} - first) / step + 1;
  return values;
}

Values Values::list(std::vector<i64> values) {
  if (values.empty()) return {};
  std::ranges::sort(values);
  u64 step = 0;
  for (const i64 value : values) step = std::gcd(step, static_cast<u64>(Wide{value} - values[0]));
  Values result;
  result.first_ = values[0];
  result.step_ = std::max<u64>(step, 1);
  result.count_ = values.size();
  result.extra_copies_ = search::repeats_in(values);
  if (result.greatest() != values.back() || result.extra_copies_ > 0)
    result.listed_ = std::move(values);
  return result;
}

Values Values::normal(u64 order) { return range(1, static_cast<i64>(order * order)); }
Values Values::positive() { return range(1, greatest_cell); }
Values Values::integers() { return range(least_cell, greatest_cell); }

Wide Values::at(Wide index) const {
  return is_evenly_spaced() ? first_ + step_ * index : listed_[static_cast<std::size_t>(index)];
}

bool Values::is_endless() const {
  return step_ == 1 && count_ > 0 && least() <= 1 && greatest() == greatest_cell;
}

Wide Values::count_below(Wide value) const {
  if (!is_evenly_spaced())
    return std::lower_bound(listed_.begin(), listed_.end(), value) - listed_.begin();
  const Wide steps = step_ == 1 ? value - first_ : (value - first_ + step_ - 1) / step_;
  return std::clamp<Wide>(steps, 0, count_);
}

Values Values::within(Wide low, Wide high) const {
  const Wide first = count_below(low), end = count_below(high + 1);
  if (first >= end) return {};
  if (!is_evenly_spaced())
    return list(
        {listed_.begin() + static_cast<i64>(first), listed_.begin() + static_cast<i64>(end)});
  Values part = *this;
  part.first_ = at(first);
  part.count_ = end - first;
  return part;
}

std::string Values::describe(const Scale& scale) const {
  const std::string kind = scale.is_whole() ? "integers" : "multiples of " + scale.text(1);
  if (*this == positive()) return "the positive " + kind;
  if (*this == integers()) return "the " + kind;
  if (is_endless())
    return least() == 0 ? "the non-negative " + kind
                        : fmt::format("the {} from {}", kind, scale.text(least()));
  if (count_ == 0) return "none";
  if (is_evenly_spaced())
    return fmt::format("{}..{}{}", scale.text(least()), scale.text(greatest()),
                       step_ != scale.denominator ? ":" + scale.text(step_) : "");
  constexpr std::size_t max_named = 9;
  if (listed_.size() > max_named)
    return fmt::format("a set of {} between {} and {}", count_, scale.text(least()),
                       scale.text(greatest()));
  std::string list;
  for (const i64 value : listed_)
    list += (list.empty() ? "" : scale.separator()) + scale.text(value);
  return list;
}

}  // namespace loshu

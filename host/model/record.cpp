#include "model/record.hpp"

#include "model/hash.hpp"

#include <fmt/format.h>

#include <numeric>

namespace loshu::host {

u64 key_of_variant(const std::optional<std::string>& label, const Variant& variant) {
  return hash_combine(label ? hash_of_text(*label) : 0, variant.hash());
}

u64 Job::key() const {
  return hash_combine(hash_combine(hash_of_text(experiment), order), variant_key());
}

std::string Job::describe(const Outcome& outcome) const {
  return fmt::format("{} at order {}: {}: {}", name, order, name_of(outcome.status),
                     outcome.reason);
}

Timing combined(const std::vector<Timing>& samples) {
  const auto times_of = [&](auto seconds_of) {
    std::vector<double> values(samples.size());
    std::ranges::transform(samples, values.begin(), seconds_of);
    std::ranges::sort(values);
    return Times{std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]),
                 values.front(), values.back() - values.front()};
  };
  Timing timing = std::ranges::max(samples, {}, &Timing::peak_bytes);
  timing.construct_cpu = times_of(&Timing::construct_cpu).median;
  timing.wall = times_of([](const Timing& one) { return one.wall.median; });
  timing.build = times_of([](const Timing& one) { return one.build.median; });
  timing.repeats = static_cast<unsigned>(samples.size());
  return timing;
}

bool clearly_faster(const Times& a, const Times& b, unsigned repeats) {
  constexpr double least_gap = 0.03;  // a few runs can agree more closely than the machine does
  return repeats >= 3 && b.median - a.median > std::max(a.spread + b.spread, least_gap * a.median);
}

}  // namespace loshu::host

#include "model/record.hpp"

#include "model/hash.hpp"

#include <cmath>
#include <numeric>

namespace loshu::host {

u64 key_of_variant(const std::optional<std::string>& label, const Variant& variant) {
  return hash_combine(label ? hash_of_text(*label) : 0, variant.hash());
}

u64 Job::key() const {
  return hash_combine(hash_combine(hash_of_text(experiment), hash_of(shape)), variant_key());
}

std::string Job::describe(const Outcome& outcome) const {
  return title() + ": " + outcome.describe();
}

Picture Picture::of(Sample sample) {
  const char* sampling = sample.is_whole() ? "" : "random";
  return {sample.cols, std::move(sample.cells), sampling,
          sample.rows != sample.cols ? std::optional(sample.rows) : std::nullopt};
}

bool Picture::fits(Shape shape) const {
  const u64 height = rows.value_or(side);
  return side > 0 && side <= shape.side() && height > 0 && height <= shape.layer_rows() &&
         !cells.empty() && cells.size() % (side * height) == 0 &&
         cells.size() / (side * height) <= shape.layers();
}

u64 Picture::count_differences(const Picture& other) const {
  return std::inner_product(cells.begin(), cells.end(), other.cells.begin(), u64{0}, std::plus(),
                            std::not_equal_to());
}

Timing combined(const std::vector<Timing>& samples) {
  const auto times_of = [&](auto seconds_of) {
    std::vector<double> values(samples.size());
    std::ranges::transform(samples, values.begin(), seconds_of);
    const std::vector<double> each = values;
    std::ranges::sort(values);
    return Times{std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]),
                 values.front(), values.back() - values.front(), each};
  };
  Timing timing = std::ranges::max(samples, {}, &Timing::peak_bytes);
  timing.construct_cpu = times_of(&Timing::construct_cpu).median;
  timing.wall = times_of([](const Timing& one) { return one.wall.median; });
  timing.build = times_of([](const Timing& one) { return one.build.median; });
  timing.repeats = static_cast<unsigned>(samples.size());
  return timing;
}

// Wilcoxon's rank-sum test, which goes by the order of the times and not by their size. A busy
// machine only ever adds time, so the slower half of all the times count as tied. From 5 repeats
// on, one slow repeat then cannot hide a winner. One of two equal methods passes by chance in about
// 1 race in 20, or 1 in 10 with 3 repeats.
bool clearly_faster(const Times& a, const Times& b, unsigned repeats) {
  constexpr double least_gap = 0.03;  // a few runs can agree more closely than the machine does
  constexpr double least_deviations = 1.96;
  if (repeats < least_race_repeats || b.median - a.median <= least_gap * a.median) return false;
  // A stored record may lack the single times. Then the two ranges must not overlap.
  if (a.each.empty() || b.each.empty()) return a.least + a.spread < b.least;

  std::vector<std::pair<double, bool>> times;  // each with whether it is a's, so that b wins ties
  for (const Times* one : {&a, &b})
    for (const double seconds : one->each) times.emplace_back(seconds, one == &a);
  std::ranges::sort(times);
  const std::size_t half = times.size() / 2;
  const auto count = static_cast<double>(times.size()), of_a = static_cast<double>(a.each.size());
  const double mean_rank = (count + 1) / 2, tied_rank = mean_rank + static_cast<double>(half) / 2;
  double lead = 0, squares = 0;
  for (std::size_t k = 0; k < times.size(); ++k) {
    const double below_mean = mean_rank - (k < half ? static_cast<double>(k + 1) : tied_rank);
    lead += times[k].second ? below_mean : 0;
    squares += below_mean * below_mean;
  }
  const double variance = of_a * (count - of_a) / (count * (count - 1)) * squares;
  return lead > least_deviations * std::sqrt(variance);
}

}  // namespace loshu::host

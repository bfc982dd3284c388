#include "squares/square_filter.hpp"

#include "support/errors.hpp"

namespace loshu::host {

SquareFilter::SquareFilter(const FrontEnd& front_end, const PluginOptions& options,
                           const Settings& settings, std::vector<Condition> conditions, u64 order,
                           std::function<void()> check_interrupt)
    : plugins_(front_end, options),
      measurer_(plugins_, {.threads = settings.threads, .memory = settings.memory}),
      conditions_(std::move(conditions)),
      order_(order),
      check_interrupt_(std::move(check_interrupt)) {
  for (const Condition& condition : conditions_)
    with_context("--where", [&] { plugins_.catalogue().get_measure(condition.measure); });
}

// A condition is tested only on the squares that met those before it.
std::vector<bool> SquareFilter::operator()(std::span<const i64> cells) const {
  const u64 size = order_ * order_;
  std::vector<bool> is_wanted(cells.size() / size, true);
  std::vector<i64> left;
  for (std::span rest = cells; const Condition& condition : conditions_) {
    const auto values = measurer_.measure_all(condition.measure, order_, rest, check_interrupt_);
    left.clear();
    auto value = values.begin();
    for (std::size_t k = 0; k < is_wanted.size(); ++k) {
      if (is_wanted[k]) is_wanted[k] = condition.admits(*value++);
      if (is_wanted[k]) std::ranges::copy(cells.subspan(k * size, size), std::back_inserter(left));
    }
    rest = left;
  }
  return is_wanted;
}

}  // namespace loshu::host

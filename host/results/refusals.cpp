#include "results/refusals.hpp"

namespace loshu::host {

std::optional<Record> Refusals::find(const Variant& variant, const Job& job,
                                     std::span<const Group> ahead) {
  constexpr std::size_t most_orders = 256;
  Known& known = known_[&variant];
  if (ahead.size() <= known.groups_unasked) {
    std::vector<u64> orders;
    for (const Group& group : ahead.first(std::min(ahead.size(), most_orders)))
      if (group.experiment == ahead.front().experiment) orders.push_back(group.order);
    if (orders.size() == 1) return std::nullopt;
    known.groups_unasked = ahead.size() - orders.size();
    known.records = workers_.refusals(job, std::move(orders));
  }
  auto found = known.records.extract(job.order);
  return found ? std::optional(std::move(found.mapped())) : std::nullopt;
}

}  // namespace loshu::host

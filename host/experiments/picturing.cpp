#include "experiments/picturing.hpp"

#include <utility>

namespace loshu::host {
namespace {

// The first variants have one. They may all fail, or give one square, so as many again have one if
// they pass with a new square.
constexpr u64 most_pictured_variants = 48;

// Those nearest a size at which the pattern shows and the numbers can still be read.
std::vector<u64> pictured_orders(const std::vector<u64>& orders) {
  constexpr u64 most = 6, ideal = 12;
  std::vector<u64> nearest(std::min<u64>(orders.size(), most));
  const auto distance = [](u64 n) { return std::pair(n > ideal ? n - ideal : ideal - n, n); };
  std::ranges::partial_sort_copy(orders, nearest, {}, distance, distance);
  return nearest;
}

}  // namespace

bool Picturing::may_need(const Experiment& experiment, u64 order) {
  if (std::exchange(experiment_, &experiment) != &experiment) {
    by_order_.clear();
    for (const u64 pictured : pictured_orders(experiment.orders)) by_order_[pictured];
  }
  const auto found = by_order_.find(order);
  return found != by_order_.end() && found->second.further < most_pictured_variants;
}

void Picturing::settle(Record& record) {
  const auto found = by_order_.find(record.order);
  if (found == by_order_.end()) return;
  Quota& quota = found->second;
  const bool is_new = record.passed() && record.verdict && record.picture &&
                      quota.further < most_pictured_variants &&
                      quota.forms.insert(record.verdict->canonical_digest).second;
  if (quota.settled++ < most_pictured_variants) return;
  if (is_new) {
    ++quota.further;
  } else if (record.stored_line.empty()) {
    record.picture.reset();
  }
}

}  // namespace loshu::host

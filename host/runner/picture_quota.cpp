#include "runner/picture_quota.hpp"

namespace loshu::host {
namespace {

// The first so many jobs at an order keep their pictures. They may all fail, or give one square, so
// up to as many more do if they pass with a new square.
constexpr u64 pictures_per_order = 48;

}  // namespace

// It picks the orders nearest a size at which the pattern shows and the numbers can still be read.
PictureQuota::PictureQuota(const Experiment& experiment) {
  constexpr u64 max_orders = 6, ideal = 12;
  std::vector<u64> nearest(std::min<u64>(experiment.orders.size(), max_orders));
  const auto distance = [](u64 n) { return std::pair(n > ideal ? n - ideal : ideal - n, n); };
  std::ranges::partial_sort_copy(experiment.orders, nearest, {}, distance, distance);
  for (const u64 order : nearest) by_order_[order] = {};
}

bool PictureQuota::may_keep_one(u64 order) const {
  const auto found = by_order_.find(order);
  return found != by_order_.end() && found->second.extra_pictures < pictures_per_order;
}

bool PictureQuota::keeps(const Record& record) {
  if (!may_keep_one(record.order)) return false;
  Usage& usage = by_order_.at(record.order);
  const bool is_new = record.passed() && record.verdict && record.picture &&
                      usage.squares.insert(record.verdict->canonical_digest).second;
  if (++usage.records <= pictures_per_order) return true;
  usage.extra_pictures += is_new ? 1 : 0;
  return is_new;
}

}  // namespace loshu::host

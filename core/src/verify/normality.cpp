#include "verify/normality.hpp"

#include "parallel.hpp"

#include <atomic>

namespace loshu {

ExactCheck::ExactCheck(u64 order, unsigned copies) : cell_count_(order * order), copies_(copies) {
  for (Copy& copy : copies_) copy.bitmap = Bitmap(order);
}

NormalityCheck::Turn ExactCheck::take_turn(unsigned lane) {
  Copy& copy = copies_[lane % copies_.size()];
  return {{.bitmap = &copy.bitmap}, std::unique_lock(copy.in_use)};
}

bool ExactCheck::saw_every_value() const {
  std::vector<const u64*> arrays;
  for (const Copy& copy : copies_) arrays.push_back(copy.bitmap.words.data());

  constexpr u64 share = 1 << 17;
  const u64 size = copies_.front().bitmap.words.size();
  std::atomic<u64> seen = 0;
  all_tasks(divide_up(size, share), static_cast<unsigned>(arrays.size()), [&](u64 index, unsigned) {
    seen +=
        active_kernels()->count_union(arrays, index * share, std::min(share, size - index * share));
    return true;
  });
  return seen == cell_count_;
}

FingerprintCheck::FingerprintCheck(Fingerprint fingerprint, unsigned lanes)
    : fingerprint_(fingerprint), lanes_(lanes) {
  for (Lane& lane : lanes_) lane.products.fill(1);
}

NormalityCheck::Turn FingerprintCheck::take_turn(unsigned lane) {
  return {{.products = &lanes_[lane].products, .key = fingerprint_.key()}};
}

bool FingerprintCheck::saw_every_value() const {
  u64 product = 1;
  for (const Lane& lane : lanes_)
    for (const u64 factor : lane.products) product = field_multiply(product, factor);
  return fingerprint_.is_normal(product);
}

}  // namespace loshu

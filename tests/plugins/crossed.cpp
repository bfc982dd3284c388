// The Siamese method. Its fill_crossing gives the mirror image, which is magic too.
#include <loshu/plugin.hpp>

namespace {

using loshu::u64;

struct Crossed {
  static constexpr loshu::About about{.name = NAME, .summary = "Two squares", .orders = "odd"};
  static loshu::Support supports(const loshu::Request& request) {
    return request.base_supports("siamese", request.order());
  }
  explicit Crossed(const loshu::Request& request) : n(request.order()) {}
  u64 cell(u64 i, u64 j) const { return n * ((i + j + n / 2 + 1) % n) + (i + 2 * j + 1) % n + 1; }
  void fill_crossing(loshu::Crossing at) const {
    at.set_each([&](u64 i, u64 j) { return cell(i, n - 1 - j); });
  }

  u64 n;
};

}  // namespace

LOSHU_EXPORT_METHOD(Crossed);

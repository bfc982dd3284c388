// It copies its base, but starts one column too far to the right.
#include <loshu/plugin.hpp>

namespace {

struct PastBase {
  static constexpr loshu::About about{.name = NAME, .summary = "Off by one", .orders = "odd"};
  static loshu::Support supports(const loshu::Request& request) {
    return request.base_supports("siamese", request.order());
  }
  explicit PastBase(const loshu::Request& request)
      : base(request.open_base("siamese", request.order())) {}
  loshu::u64 cell(loshu::u64 row, loshu::u64 col) const { return base.cell(row, col + 1); }

  loshu::Base base;
};

}  // namespace

LOSHU_EXPORT_METHOD(PastBase);

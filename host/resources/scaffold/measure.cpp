// A measure for loshu. It works as it stands: put your own rule in measure().
#include <loshu/plugin.hpp>

namespace {

using loshu::u64;

struct Measure {
  static constexpr loshu::AboutMeasure about{
      .name = "{{{name}}}", .summary = "How many cells are greater than the one to their left"};

  // YOUR RULE: it returns an integer, a double, or the digits of any integer as a std::string.
  static u64 measure(const loshu::MeasureRequest& square) {
    u64 rises = 0;
    for (u64 row = 0; row < square.order(); ++row)
      for (u64 col = 1; col < square.order(); ++col)
        if (square.at(row, col) > square.at(row, col - 1)) ++rises;
    return rises;
  }
};

}  // namespace

LOSHU_EXPORT_MEASURE(Measure);

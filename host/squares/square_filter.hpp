// `enumerate --where`: which of many squares meet some conditions.
#pragma once

#include "squares/measurer.hpp"

namespace loshu::host {

class SquareFilter {
 public:
  // `check_interrupt` may throw to stop the measuring. Throws Error for an unknown measure.
  SquareFilter(const FrontEnd& front_end, const PluginOptions& options, const Settings& settings,
               std::vector<Condition> conditions, u64 order, std::function<void()> check_interrupt);

  // The squares come one after another. Throws Fault if one has no value, as the list would then
  // not be whole.
  std::vector<bool> operator()(std::span<const i64> cells) const;

 private:
  Plugins plugins_;
  Measurer measurer_;
  std::vector<Condition> conditions_;
  u64 order_;
  std::function<void()> check_interrupt_;
};

}  // namespace loshu::host

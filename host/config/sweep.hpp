// One method of an experiment, with every combination of the values listed for its parameters.
// Each combination is a variant.
#pragma once

#include <loshu/square.hpp>

#include "model/choice.hpp"

#include <functional>

namespace loshu::host {

// The values of one parameter. A value has several items if the parameter is a list.
struct Axis {
  std::string key, where;
  std::vector<std::vector<Assignment>> values{};
  bool is_nested = false;  // written as a list of lists
};

struct Sweep {
  std::optional<std::string> label{};
  Choice only{};  // when there are no axes
  std::string where{};
  bool by_name = true;  // and not through "all"

  MethodText method{};
  std::vector<Axis> axes{};
  const Catalogue* catalogue = nullptr;  // it must outlive the sweep

  // The first axis varies slowest. Throws Error at a bad value.
  void for_each(const std::function<void(Choice)>& visit) const;

  // Reckoned from each axis's first value, so that a blow-up can be refused at once.
  Wide expected_size() const;
};

}  // namespace loshu::host

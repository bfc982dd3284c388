// One method of an experiment, with every combination of the values given for its parameters.
// Each combination is a variant.
#pragma once

#include <loshu/square.hpp>

#include "model/choice.hpp"

#include <functional>

namespace loshu::host {

inline constexpr u64 most_jobs = 1'000'000;

// The values of one parameter, as written. A value has several items if the parameter is a list,
// and may be a range if it is an integer.
struct Axis {
  std::string key, where;
  std::vector<std::vector<Assignment>> values{};
  bool is_nested = false;  // written as a list of lists
};

using OnChoice = std::function<void(const Choice&)>;

struct Sweep {
  // A range in the method's own text is an axis too. The catalogue must outlive the sweep.
  static Sweep of(const Catalogue& catalogue, const MethodText& method,
                  std::vector<Axis> axes = {});

  // The first axis varies slowest. These throw Error at a bad value. The second is quicker, as it
  // leaves each choice's spec out of date.
  void for_each(u64 order, const OnChoice& visit) const;
  void for_each_unspelled(u64 order, const OnChoice& visit) const;

  Choice first(u64 order) const;
  const std::string& method_name() const {
    return axes.empty() ? only.method : catalogue->get(method.name).name;
  }

  // Until it is counted, this is reckoned from the axes alone, so that a blow-up is refused at
  // once.
  Wide size(u64 order) const;

  std::optional<std::string> label{};
  Choice only{};  // when there are no axes
  std::string where{};
  bool by_name = true;  // and not through "all"

  MethodText method{};
  std::vector<Axis> axes{};
  const Catalogue* catalogue = nullptr;
  bool uses_order = false;
  std::optional<u64> counted_size{};  // by walking it, if it is the same at every order
};

}  // namespace loshu::host

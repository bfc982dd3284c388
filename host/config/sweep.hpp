// One method of an experiment, with every combination of the values given for its parameters.
// Each combination is a variant.
#pragma once

#include <loshu/square.hpp>

#include "model/variant.hpp"

#include <functional>

namespace loshu::host {

inline constexpr u64 max_jobs = 1'000'000;

// The values that are given for one parameter, as written. A value has several items if the
// parameter is a list, and may be a range if it is an integer.
struct Axis {
  std::string key, where;
  std::vector<std::vector<Assignment>> values{};
  bool is_nested = false;  // written as a list of lists
};

using OnVariant = std::function<void(const Variant&)>;

// Its variants are made when they are wanted, as there may be a million. The first axis varies
// slowest. Its functions throw Error at a bad value.
struct Sweep {
  // A range in the method's own text becomes an axis too. The catalogue must outlive the sweep.
  static Sweep of(const Catalogue& catalogue, const MethodSpec& method,
                  std::vector<Axis> axes = {});

  void for_each(u64 order, const OnVariant& visit) const;
  // Stops at the first variant that passes the test.
  bool any_of(u64 order, const std::function<bool(const Variant&)>& test) const;
  Variant first(u64 order) const;

  bool skips(Shape shape) const { return (skipped & shape.kind()) != 0; }

  const std::string& method_name() const {
    return axes.empty() ? only.method : catalogue->get(method.name).name;
  }

  // How many variants it has. Until `counted_size` is set, this is estimated from the axes alone,
  // so that a huge sweep is refused at once.
  Wide size(u64 order) const;

  std::optional<std::string> label{};
  Variant only{};                     // the single variant, when there are no axes
  std::string where{};                // its place in the config, for messages
  bool by_name = true;                // false if it came from "all"
  ShapeKinds skipped = 0;             // if it came from "all", the kinds that it cannot build
  std::optional<std::string> file{};  // the one that it runs, of those that a pattern matched

  MethodSpec method{};  // with the parameters that are not swept
  std::vector<Axis> axes{};
  const Catalogue* catalogue = nullptr;
  bool uses_order = false;            // some value is written with n
  std::optional<u64> counted_size{};  // exact, and set only if it is the same at every order
};

}  // namespace loshu::host

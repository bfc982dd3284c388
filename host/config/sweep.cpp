#include "config/sweep.hpp"

#include "model/integer_range.hpp"
#include "support/errors.hpp"

#include <fmt/format.h>

#include <set>

namespace loshu::host {
namespace {

bool is_integer(const ParameterInfo* parameter) {
  return parameter != nullptr && parameter->type == ParameterType::integer;
}

bool uses_n(const Assignment& item) {
  const auto range = IntegerRange::parse(item.value);
  return range && range->uses_order();
}

Steps steps_of(const ParameterInfo& parameter, const std::string& text, u64 order) {
  const auto range = IntegerRange::parse(text);
  if (!range)
    throw Error(fmt::format("'{}' is not a whole number within 64 bits, or a range such as {}",
                            text, range_examples));
  const Steps steps = range->at(order);
  const std::string at = range->uses_order() ? fmt::format(" at order {}", order) : "";
  if (steps.count() == 0)
    throw Error(fmt::format("the range '{}' runs backwards{}, from {} down to {}", text, at,
                            to_string(steps.first), to_string(steps.last)));
  for (const Wide end : {steps.first, steps.first + (steps.count() - 1) * steps.step}) {
    const std::string number = to_string(end);
    located(number == text ? "" : fmt::format("in '{}'{}", text, at),
            [&] { return parse_value(parameter, number); });
  }
  return steps;
}

// A list such as [1, 2, n-1] repeats a value at some order, through no fault of its author's.
std::vector<Steps> each_once(const std::vector<Steps>& all) {
  Wide count = 0;
  for (const Steps& steps : all) count += steps.count();
  if (all.size() == 1 || count > most_jobs) return all;  // which is refused
  std::vector<Steps> singles;
  std::set<Wide> seen;
  for (const auto& [first, last, step] : all)
    for (Wide value = first; value <= last; value += step)
      if (seen.insert(value).second) singles.push_back({value, value});
  return singles;
}

// Choosing a method is slow, and changing an integer in a choice is quick. So the method is chosen
// again only when an axis of another type moves. Such an axis may be a base, and so may also change
// which parameter a later key means.
class Walk {
 public:
  Walk(const Sweep& sweep, u64 order)
      : sweep_(sweep), order_(order), text_(sweep.method), levels_(sweep.axes.size()) {}

  void from(std::size_t k, const std::function<void(Draft&)>& visit) {
    if (k == levels_.size()) return visit(draft());
    Level& level = prepared(k);
    if (!is_integer(level.parameter)) return with_each_value(k, [&] { from(k + 1, visit); });
    text_.assignments.push_back(level.stand_in);
    for (const auto& [first, last, step] : level.steps) {
      for (Wide value = first; value <= last; value += step) {
        level.value = static_cast<i64>(value);
        from(k + 1, visit);
      }
    }
    text_.assignments.pop_back();
  }

  // Each axis is counted with the first value of those before it.
  Wide size() {
    constexpr Wide enough = Wide{1} << 62;
    Wide size = 1;
    for (std::size_t k = 0; k < levels_.size(); ++k) {
      Wide count = 0;
      MethodText first = text_;
      if (is_integer(prepared(k).parameter)) {
        for (const Steps& steps : levels_[k].steps) count += steps.count();
      } else {
        with_each_value(k, [&] { first = count++ == 0 ? text_ : first; });
      }
      text_ = first;
      size = std::min(size * std::min(count, enough), enough);
    }
    return size;
  }

 private:
  struct Level {
    bool is_prepared = false;
    const ParameterInfo* parameter = nullptr;
    // The rest are for an integer.
    std::vector<Steps> steps{};
    Assignment stand_in{};  // for its value, while the method is chosen
    i64 value = 0;
    Value* in_draft = nullptr;
  };

  Level& prepared(std::size_t k) {
    Level& level = levels_[k];
    if (level.is_prepared) return level;
    const Axis& axis = sweep_.axes[k];
    level = {true, find_parameter(*sweep_.catalogue, text_, axis.key)};
    if (level.parameter == nullptr) return level;
    if (axis.is_nested && level.parameter->type != ParameterType::texts)
      fail_at(axis.where, axis.key + " should be a single value, but is a list");
    if (!is_integer(level.parameter)) return level;
    for (const auto& value : axis.values) {
      const Assignment& item = value.at(0);
      level.steps.push_back(
          located(item.place(), [&] { return steps_of(*level.parameter, item.value, order_); }));
    }
    if (std::ranges::any_of(axis.values, [](const auto& value) { return uses_n(value[0]); }))
      level.steps = each_once(level.steps);
    level.stand_in = {axis.key, to_string(level.steps.at(0).first), axis.where};
    return level;
  }

  // A plain list is a sweep, unless the parameter is itself a list.
  void with_each_value(std::size_t k, const std::function<void()>& visit) {
    const Axis& axis = sweep_.axes[k];
    const ParameterInfo* parameter = levels_[k].parameter;
    const bool is_one_list =
        parameter != nullptr && parameter->type == ParameterType::texts && !axis.is_nested;
    const std::size_t before = text_.assignments.size();
    for (const auto& value : axis.values) {
      for (const auto& [key, item, where] : value)
        text_.assignments.push_back({key, item, parameter != nullptr ? where : axis.where});
      if (is_one_list && &value != &axis.values.back()) continue;
      draft_.reset();
      for (Level& later : std::span(levels_).subspan(k + 1)) later.is_prepared = false;
      visit();
      text_.assignments.resize(before);
    }
  }

  Draft& draft() {
    const bool is_new = !draft_;
    Draft& draft = draft_ ? *draft_ : draft_.emplace(*sweep_.catalogue, text_);
    for (Level& level : levels_) {
      if (!is_integer(level.parameter)) continue;
      if (is_new) level.in_draft = &draft.value_of(level.stand_in.key);
      *level.in_draft = level.value;
    }
    return draft;
  }

  const Sweep& sweep_;
  u64 order_;
  MethodText text_;
  std::vector<Level> levels_;  // one for each axis
  std::optional<Draft> draft_;
};

}  // namespace

Sweep Sweep::of(const Catalogue& catalogue, const MethodText& method, std::vector<Axis> axes) {
  Sweep sweep{.where = method.where, .method = method, .catalogue = &catalogue};
  sweep.method.assignments.clear();
  for (const Assignment& item : method.assignments) {
    // Whatever else is given for an integer is taken for a range, so that a slip gets the examples.
    const bool is_range = item.value.find("..") != std::string::npos || uses_n(item);
    const bool is_number = !is_range && IntegerRange::parse(item.value);
    const ParameterInfo* parameter =
        is_number ? nullptr : find_parameter(catalogue, method, item.key);
    if (is_integer(parameter) || (is_range && parameter == nullptr)) {
      sweep.axes.push_back({item.key, item.where, {{item}}});
    } else {
      sweep.method.assignments.push_back(item);
    }
  }
  std::ranges::move(axes, std::back_inserter(sweep.axes));
  // A base comes before its own parameters, whose types depend on it.
  std::ranges::stable_sort(sweep.axes, {},
                           [](const Axis& axis) { return std::ranges::count(axis.key, '.'); });
  for (const Axis& axis : sweep.axes)
    for (const auto& value : axis.values) sweep.uses_order |= std::ranges::any_of(value, uses_n);
  if (sweep.axes.empty()) sweep.only = choose(catalogue, method);
  return sweep;
}

void Sweep::for_each(u64 order, const OnChoice& visit) const {
  if (axes.empty()) return visit(only);
  Walk(*this, order).from(0, [&](Draft& draft) { visit(draft.spelled()); });
}

void Sweep::for_each_unspelled(u64 order, const OnChoice& visit) const {
  if (axes.empty()) return visit(only);
  Walk(*this, order).from(0, [&](Draft& draft) { visit(draft.unspelled()); });
}

Choice Sweep::first(u64 order) const {
  struct Found : Choice {};
  try {
    for_each(order, [](const Choice& choice) { throw Found{choice}; });
  } catch (const Found& found) {
    return static_cast<const Choice&>(found);
  }
  return only;
}

Wide Sweep::size(u64 order) const {
  return counted_size ? *counted_size : axes.empty() ? 1 : Walk(*this, order).size();
}

}  // namespace loshu::host

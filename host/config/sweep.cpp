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

StridedRange checked_range(const ParameterInfo& parameter, const std::string& text, u64 order) {
  const auto range = IntegerRange::parse(text);
  if (!range)
    throw Error(
        fmt::format("'{}' is not a whole number within 64 signed bits, or a range such as {}", text,
                    range_examples));
  const StridedRange values = range->at(order);
  const std::string at = range->uses_order() ? fmt::format(" at order {}", order) : "";
  if (values.count() == 0)
    throw Error(fmt::format("the range '{}' runs backwards{}, from {} down to {}", text, at,
                            to_string(values.first), to_string(values.last)));
  for (const Wide end : {values.first, values.first + (values.count() - 1) * values.step}) {
    const std::string number = to_string(end);
    with_context(number == text ? "" : fmt::format("in '{}'{}", text, at),
                 [&] { return parse_value(parameter, number); });
  }
  return values;
}

// A list such as [1, 2, n-1] is bound to repeat a value at some order, so that is no error.
std::vector<StridedRange> without_repeats(const std::vector<StridedRange>& all) {
  Wide count = 0;
  for (const StridedRange& range : all) count += range.count();
  if (all.size() == 1 || count > max_jobs) return all;  // too many are refused later
  std::vector<StridedRange> singles;
  std::set<Wide> seen;
  for (const auto& [first, last, step] : all)
    for (Wide value = first; value <= last; value += step)
      if (seen.insert(value).second) singles.push_back({value, value});
  return singles;
}

// Makes a sweep's variants at one order. Resolving a spec is slow, and changing an integer is
// quick. So the spec is resolved again only when an axis of another type moves. Such an axis may be
// a base, and so may also change which parameter a later key means.
class VariantGenerator {
 public:
  VariantGenerator(const Sweep& sweep, u64 order)
      : sweep_(sweep), order_(order), spec_(sweep.method), levels_(sweep.axes.size()) {}

  // Tries every combination of the axes from the k-th on, until `test` returns true.
  bool any_from(std::size_t k, const std::function<bool(const Variant&)>& test) {
    if (k == levels_.size()) return test(builder().build());
    Level& level = prepared(k);
    if (!is_integer(level.parameter)) return any_value(k, [&] { return any_from(k + 1, test); });
    spec_.assignments.push_back(level.placeholder);
    for (const auto& [first, last, step] : level.ranges) {
      for (Wide value = first; value <= last; value += step) {
        level.value = static_cast<i64>(value);
        if (any_from(k + 1, test)) return true;
      }
    }
    spec_.assignments.pop_back();
    return false;
  }

  // Each axis is counted with the first value of those before it.
  Wide size() {
    constexpr Wide enough = Wide{1} << 62;
    Wide size = 1;
    for (std::size_t k = 0; k < levels_.size(); ++k) {
      Wide count = 0;
      MethodSpec first = spec_;
      if (is_integer(prepared(k).parameter)) {
        for (const StridedRange& range : levels_[k].ranges) count += range.count();
      } else {
        any_value(k, [&] {
          if (count++ == 0) first = spec_;
          return false;
        });
      }
      spec_ = first;
      size = std::min(size * std::min(count, enough), enough);
    }
    return size;
  }

 private:
  struct Level {
    bool is_prepared = false;
    const ParameterInfo* parameter = nullptr;
    // The rest are for an integer.
    std::vector<StridedRange> ranges{};
    Assignment placeholder{};  // stands for its value in spec_
    i64 value = 0;
    Value* in_builder = nullptr;
  };

  Level& prepared(std::size_t k) {
    Level& level = levels_[k];
    if (level.is_prepared) return level;
    const Axis& axis = sweep_.axes[k];
    level = {true, find_parameter(*sweep_.catalogue, spec_, axis.key)};
    if (level.parameter == nullptr) return level;
    if (axis.is_nested && level.parameter->type != ParameterType::texts)
      fail_at(axis.where, axis.key + " should be a single value, but is a list");
    if (!is_integer(level.parameter)) return level;
    for (const auto& value : axis.values) {
      const Assignment& item = value.at(0);
      level.ranges.push_back(with_context(
          item.place(), [&] { return checked_range(*level.parameter, item.value, order_); }));
    }
    if (std::ranges::any_of(axis.values, [](const auto& value) { return uses_n(value[0]); }))
      level.ranges = without_repeats(level.ranges);
    level.placeholder = {axis.key, to_string(level.ranges.at(0).first), axis.where};
    return level;
  }

  // Puts each value of a text axis into spec_, until `test` returns true. A plain list is a sweep,
  // unless the parameter is itself a list.
  bool any_value(std::size_t k, const std::function<bool()>& test) {
    const Axis& axis = sweep_.axes[k];
    const ParameterInfo* parameter = levels_[k].parameter;
    const bool is_one_list =
        parameter != nullptr && parameter->type == ParameterType::texts && !axis.is_nested;
    const std::size_t before = spec_.assignments.size();
    for (const auto& value : axis.values) {
      for (const auto& [key, item, where] : value)
        spec_.assignments.push_back({key, item, parameter != nullptr ? where : axis.where});
      if (is_one_list && &value != &axis.values.back()) continue;
      builder_.reset();
      for (Level& later : std::span(levels_).subspan(k + 1)) later.is_prepared = false;
      if (test()) return true;
      spec_.assignments.resize(before);
    }
    return false;
  }

  VariantBuilder& builder() {
    const bool is_new = !builder_;
    VariantBuilder& builder = builder_ ? *builder_ : builder_.emplace(*sweep_.catalogue, spec_);
    for (Level& level : levels_) {
      if (!is_integer(level.parameter)) continue;
      if (is_new) level.in_builder = &builder.value_of(level.placeholder.key);
      *level.in_builder = level.value;
    }
    return builder;
  }

  const Sweep& sweep_;
  u64 order_;
  MethodSpec spec_;
  std::vector<Level> levels_;  // one for each axis
  std::optional<VariantBuilder> builder_;
};

}  // namespace

Sweep Sweep::of(const Catalogue& catalogue, const MethodSpec& method, std::vector<Axis> axes) {
  Sweep sweep{.where = method.where, .method = method, .catalogue = &catalogue};
  sweep.method.assignments.clear();
  for (const Assignment& item : method.assignments) {
    // For an integer, all but a plain number is taken for a range, whose error gives examples.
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
  if (sweep.axes.empty()) sweep.only = resolve_variant(catalogue, method);
  return sweep;
}

bool Sweep::any_of(u64 order, const std::function<bool(const Variant&)>& test) const {
  return axes.empty() ? test(only) : VariantGenerator(*this, order).any_from(0, test);
}

void Sweep::for_each(u64 order, const OnVariant& visit) const {
  any_of(order, [&](const Variant& variant) {
    visit(variant);
    return false;
  });
}

Variant Sweep::first(u64 order) const {
  Variant found;
  any_of(order, [&](const Variant& variant) {
    found = variant;
    return true;
  });
  return found;
}

Wide Sweep::size(u64 order) const {
  return counted_size ? *counted_size : axes.empty() ? 1 : VariantGenerator(*this, order).size();
}

}  // namespace loshu::host

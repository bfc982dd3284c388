#include "config/sweep.hpp"

#include "support/errors.hpp"

namespace loshu::host {
namespace {

// Calls visit() with each value of the axis assigned in `text`. A plain list is a sweep, unless the
// parameter is itself a list; and which parameter a key means can depend on the base chosen so far.
template <class Visit>
void with_each_value(const Catalogue& catalogue, const Axis& axis, MethodText& text, Visit visit) {
  const ParameterInfo* parameter = find_parameter(catalogue, text, axis.key);
  const bool takes_list = parameter != nullptr && parameter->type == ParameterType::texts;
  if (axis.is_nested && parameter != nullptr && !takes_list)
    fail_at(axis.where, axis.key + " should be a single value, but is a list");
  const std::size_t before = text.assignments.size();
  for (const auto& value : axis.values) {
    for (const auto& [key, item, where] : value)
      text.assignments.push_back({key, item, parameter != nullptr ? where : axis.where});
    if (takes_list && !axis.is_nested && &value != &axis.values.back()) continue;
    visit();
    text.assignments.resize(before);
  }
}

void walk_axes(const Sweep& sweep, std::size_t next, MethodText& text,
               const std::function<void(Choice)>& visit) {
  if (next == sweep.axes.size()) return visit(choose(*sweep.catalogue, text));
  with_each_value(*sweep.catalogue, sweep.axes[next], text,
                  [&] { walk_axes(sweep, next + 1, text, visit); });
}

}  // namespace

void Sweep::for_each(const std::function<void(Choice)>& visit) const {
  if (axes.empty()) return visit(only);
  MethodText text = method;
  walk_axes(*this, 0, text, visit);
}

Wide Sweep::expected_size() const {
  Wide size = 1;
  for (MethodText first = method; const Axis& axis : axes) {
    u64 count = 0;
    MethodText text = first;
    with_each_value(*catalogue, axis, text, [&] { first = count++ == 0 ? text : first; });
    size = std::min<Wide>(size * count, Wide{1} << 64);
  }
  return size;
}

}  // namespace loshu::host

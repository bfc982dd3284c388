#include "config/plan.hpp"

#include "config/file_patterns.hpp"
#include "support/errors.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <unordered_set>

namespace loshu::host {
namespace {

void check_job_count(Wide count, const std::string& where) {
  if (count <= max_jobs) return;
  fail_at(where,
          fmt::format("that is at least {} jobs, and the limit is {}; use fewer orders, methods or "
                      "values, or a step as in 3..9999:100",
                      to_string(count), fmt::group_digits(max_jobs)));
}

constexpr u64 max_text_bytes = u64{256} << 20;

u64 size_of_texts(const Variant& variant) {
  u64 size = 0;
  for (const auto& [key, value] : variant.params)
    if (!std::holds_alternative<i64>(value)) size += text_of(value).size();
  return size;
}

[[noreturn]] void refuse_duplicate(const Sweep& sweep, Shape shape, bool names_order,
                                   const std::string& spec) {
  fail_at(sweep.where,
          fmt::format("duplicate method '{}'{}; give each variant once. Values must not overlap, "
                      "and a parameter at its default makes no other variant",
                      spec, names_order ? " at " + title_of(shape) : ""));
}

// Adds the parameters in which the two differ, and the empty key if their methods do.
void add_differences(const Variant& first, const Variant& variant, std::set<std::string>& keys) {
  static const Value unset;
  if (variant.method != first.method) keys.insert("");
  for (const auto& [key, value] : variant.params)
    if (const Value* other = first.find(key); value != (other != nullptr ? *other : unset))
      keys.insert(key);
}

void name_by_label(Job& job, const std::string& label, const std::set<std::string>& varying) {
  if (varying.contains("")) {
    job.name.insert(0, label + " ");
    return;
  }
  Params shown = job.variant.params;
  std::erase_if(shown, [&](const Param& param) { return !varying.contains(param.key); });
  job.name = spec_from(label, shown);
}

}  // namespace

void Experiment::add_methods(const Catalogue& catalogue, const std::string& text,
                             const std::string& where) {
  if (same_name(text, "all")) {
    for (const Variant& variant : default_variants(catalogue, kinds))
      sweeps.push_back({.only = variant,
                        .where = where,
                        .by_name = false,
                        .skipped = kinds & ~catalogue.get(variant.method).shapes});
    return;
  }
  for (const MethodSpec& method : MethodSpec::parse_list(text, where))
    sweeps = std::move(sweeps) + sweeps_of(catalogue, method, {}, folder);
}

void Experiment::check_variants() {
  const bool differs_by_order = std::ranges::any_of(sweeps, &Sweep::uses_order);
  std::map<std::string, Variant> first_by_label;
  for (u64 bytes = 0;
       const Shape shape : take_first(shapes, differs_by_order ? shapes.size() : 1)) {
    std::unordered_set<u64> seen(jobs_at(shape));
    for (Sweep& sweep : sweeps) {
      const auto& label = sweep.label;
      auto* varying = label ? &varying_by_label[*label] : nullptr;
      const std::size_t before = seen.size();
      sweep.for_each(shape.side(), [&](const Variant& variant) {
        if ((bytes += size_of_texts(variant) + (label ? label->size() : 0)) > max_text_bytes)
          fail_at(sweep.where, "the labels and parameters of this sweep pass the limit of 256 MiB");
        if (!seen.insert(key_of_variant(label, variant)).second)
          refuse_duplicate(sweep, shape, differs_by_order, variant.spec);
        check_job_count(seen.size(), sweep.where);
        if (label)
          add_differences(first_by_label.try_emplace(*label, variant).first->second, variant,
                          *varying);
      });
      if (!sweep.uses_order) sweep.counted_size = seen.size() - before;
    }
  }
}

u64 Experiment::jobs_at(Shape shape) const {
  Wide count = 0;
  for (const Sweep& sweep : sweeps) count += sweep.skips(shape) ? 0 : sweep.size(shape.side());
  return static_cast<u64>(count);
}

void Experiment::for_each_job(Shape shape, const std::function<void(Job&&)>& visit) const {
  for (const Sweep& sweep : sweeps) {
    if (sweep.skips(shape)) continue;
    const auto varying = sweep.label ? varying_by_label.find(*sweep.label) : varying_by_label.end();
    sweep.for_each(shape.side(), [&](const Variant& variant) {
      Job job{variant, shape, settings, folder, name, sweep.label};
      if (varying != varying_by_label.end()) name_by_label(job, varying->first, varying->second);
      visit(std::move(job));
    });
  }
}

Experiment& Plan::add(Experiment experiment) {
  const Shapes& shapes = experiment.shapes;
  Wide count = job_count;
  for (const Sweep& sweep : experiment.sweeps) {
    // A sweep that has the same size at every shape is counted once, and multiplied.
    const u64 shapes_per_count = sweep.uses_order || sweep.skipped != 0 ? 1 : shapes.size();
    for (std::size_t k = 0; k < shapes.size(); k += shapes_per_count) {
      count += sweep.skips(shapes[k]) ? 0 : sweep.size(shapes[k].side()) * shapes_per_count;
      check_job_count(count, sweep.where);
    }
  }
  job_count = static_cast<u64>(count);
  return experiments.emplace_back(std::move(experiment));
}

Strings Plan::measures() const {
  Strings names;
  for (const Experiment& experiment : experiments)
    add_measure_names(names, experiment.settings.measures);
  return names;
}

ShapeKinds Plan::kinds() const {
  ShapeKinds all = 0;
  for (const Experiment& experiment : experiments) all |= experiment.kinds;
  return all;
}

Shapes expand_shapes(const std::vector<ShapeRange>& ranges, const Dimensions& dimensions) {
  const Dimensions usual = dimensions.empty() ? Dimensions{2} : dimensions;
  Wide count = 0;
  for (const ShapeRange& range : ranges)
    count += Wide{range.count()} * (range.dimensions == 0 ? usual.size() : 1);
  check_job_count(count, "");

  Shapes shapes;
  std::set<Shape> seen;
  const auto add = [&](Shape shape) {
    if (!dimensions.empty() && !dimensions.contains(shape.dimensions()))
      throw Error(fmt::format("the {} has {} dimensions, not {}",
                              noun_for(shape.kind()) + " " + to_string(shape), shape.dimensions(),
                              fmt::join(dimensions, " or ")));
    if (ranges.size() == 1 || seen.insert(shape).second) shapes.push_back(shape);
  };
  for (const ShapeRange& range : ranges)
    for (const unsigned axes : range.dimensions == 0 ? usual : Dimensions{range.dimensions})
      range.for_each(axes, add);
  if (shapes == Shapes{2})
    throw Error(
        "no normal magic square of order 2 exists, so no method covers it; order 1 and all from 3 "
        "have one");
  if (std::ranges::all_of(shapes,
                          [](Shape shape) { return why_none_exists(shape, {}).has_value(); }))
    throw Error(why_none_exists(shapes.at(0), {}).value());
  return shapes;
}

Plan plan_comparison(const Catalogue& catalogue, std::string_view shapes,
                     const Dimensions& dimensions, const Strings& methods) {
  Experiment experiment{"compare", expand_shapes(parse_shapes(shapes), dimensions)};
  experiment.folder = fs::current_path();
  for (const std::string& text : methods.empty() ? Strings{"all"} : methods)
    experiment.add_methods(catalogue, text, "");
  Plan plan{"compare", experiment.folder};
  plan.add(std::move(experiment)).check_variants();
  return plan;
}

}  // namespace loshu::host

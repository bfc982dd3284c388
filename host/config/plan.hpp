// Everything that a run will do, whether it was typed as flags or read from a config. A plan holds
// what was written. Its jobs are made one at a time, when they are wanted.
#pragma once

#include <loshu/orders.hpp>

#include "config/sweep.hpp"
#include "model/record.hpp"

#include <map>
#include <memory>
#include <set>

namespace loshu::host {

// Some methods, each to be run at some shapes.
struct Experiment {
  std::string name;
  Shapes shapes;
  std::vector<Sweep> sweeps{};
  Settings settings{};
  bool allow_fail = false;  // a wrong square does not fail the run
  std::string folder{};     // the plan's

  ShapeKinds kinds = kinds_of(shapes);

  // For each label, the parameters that differ among its variants. A job's name shows those.
  std::map<std::string, std::set<std::string>> varying_by_label{};

  // Adds a sweep for a spec, for each of several names with commas between, or for each of "all".
  // `where` is for messages. Throws Error.
  void add_methods(const Catalogue& catalogue, const std::string& text, const std::string& where);

  // Makes every variant once, to count them. Throws Error for one that is bad or repeated.
  void check_variants();

  // How many jobs it has at this shape.
  u64 jobs_at(Shape shape) const;
  void for_each_job(Shape shape, const std::function<void(Job&&)>& visit) const;
};

struct Plan {
  std::string name;
  std::string folder;  // where plugins' relative paths start
  Strings plugin_dirs{};
  std::vector<Experiment> experiments{};
  u64 job_count = 0;
  std::shared_ptr<const Catalogue> own_catalogue{};  // set in a plan that was read from a manifest

  // Throws Error if the plan would then have too many jobs.
  Experiment& add(Experiment experiment);
  // Those that any of its experiments takes.
  Strings measures() const;
  ShapeKinds kinds() const;
};

// The shapes in the ranges, as they were given but without repeats. Throws Error, as it does if no
// magic array has any of them.
Shapes expand_shapes(const std::vector<ShapeRange>& ranges, const Dimensions& dimensions = {});

// What `loshu compare` runs: one experiment, from the orders and methods as they are typed.
Plan plan_comparison(const Catalogue& catalogue, std::string_view shapes,
                     const Dimensions& dimensions, const Strings& methods);

}  // namespace loshu::host

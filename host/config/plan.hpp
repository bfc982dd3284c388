// Everything that a run will do, whether it was typed as flags or read from a config. A plan holds
// what was written; its jobs are made one at a time, as it is walked.
#pragma once

#include <loshu/orders.hpp>

#include "config/sweep.hpp"
#include "model/record.hpp"

#include <map>
#include <memory>
#include <set>

namespace loshu::host {

struct Experiment {
  std::string name;
  std::vector<u64> orders;
  std::vector<Sweep> sweeps{};
  Settings settings{};
  bool allow_fail = false;

  std::string folder{};  // Plan::add sets it
  // A label is shown with the parameters that tell its variants apart.
  std::map<std::string, std::set<std::string>> varying_by_label{};

  // From a METHOD, several names with commas between, or "all". Throws Error.
  void add_methods(const Catalogue& catalogue, const std::string& text, const std::string& where);

  // Walks them once. Throws Error for one that is bad or repeated.
  void check_variants();

  u64 jobs_at(u64 order) const;
  void for_each_job(u64 order, const std::function<void(Job&&)>& visit) const;
};

struct Plan {
  std::string name;
  std::string folder;  // where plugins' relative paths start
  Words plugin_dirs{};
  std::vector<Experiment> experiments{};
  u64 job_count = 0;
  std::shared_ptr<const Catalogue> own_catalogue{};  // for the sweeps of a plan that was stored

  // Throws Error if that makes too many jobs.
  Experiment& add(Experiment experiment);
};

// In the order given, each once. Throws Error.
std::vector<u64> expand_orders(const std::vector<OrderRange>& ranges);

// What `loshu compare` runs: one experiment, from the orders and methods as they are typed.
Plan plan_comparison(const Catalogue& catalogue, std::string_view orders, const Words& methods);

}  // namespace loshu::host

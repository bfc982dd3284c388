// The measures of a query: which it shows, and how jobs get those that their records lack.
#pragma once

#include "commands/options.hpp"
#include "results/groups.hpp"

namespace loshu::host {

// The plugins that a stored run's jobs need. They are found only if they are asked for.
class StoredPlugins {
 public:
  StoredPlugins(const fs::path& results, const Plan& plan, const Options& given,
                const FrontEnd& front_end);
  Plugins& get();
  // Readies a job for job_to_rebuild: it gets the run's folder, and the limits given as flags.
  void prepare(Job& job) const;

  const std::string folder;  // where the run's relative paths start

 private:
  const Options& given_;
  const FrontEnd& front_end_;
  Strings plugin_dirs_, function_dirs_;
  std::optional<Plugins> plugins_;
};

// The measures that the selection's experiments have stored.
Strings stored_measures(const Selection& selection);

// A step that gives each square the measures in `wanted`, or null if none is needed. A stored value
// is kept unless the measure has changed, or is in `to_recompute`. Throws Error for an unknown
// measure.
std::unique_ptr<JobStage> measuring_stage(const Selection& selection, StoredPlugins& plugins,
                                          const Options& given, const Strings& wanted,
                                          const Strings& to_recompute);

}  // namespace loshu::host

#include "commands/query_measures.hpp"

#include "runner/rebuild.hpp"

namespace loshu::host {
namespace {

// Holds jobs back until there are enough to build again and measure together.
class MeasuringStage final : public JobStage {
 public:
  MeasuringStage(StoredPlugins& plugins, const Settings& settings, Strings to_recompute)
      : plugins_(plugins),
        measurer_(plugins.get(), settings, plugins.folder),
        to_recompute_(std::move(to_recompute)) {
    Plugins& installed = plugins.get();
    // A bundled measure's values are the same in every release.
    for (const std::string& name : settings.measures)
      if (const MeasureInfo& measure = installed.catalogue().get_measure(name);
          !is_within(measure.path, fs::weakly_canonical(installed.front_end().bundled_plugins)))
        measure_hashes_[name] = installed.hash_of(measure);
  }

  void add(Record&& job, LinePlace place, const OnJob& next) override {
    // One batch has one set of limits.
    if (backlog_.is_full() || (!jobs_.empty() && job.experiment != jobs_[0].experiment))
      flush(next);
    for (const std::string& name : to_recompute_) job.measures.erase(name);
    for (const PluginFile& stored : job.libraries)
      if (const std::string* hash = measure_hashes_.find(stored.name);
          hash != nullptr && *hash != stored.hash)
        job.measures.erase(stored.name);
    backlog_.add(job.shape);
    jobs_.push_back(std::move(job));
    places_.push_back(place);
  }

  void flush(const OnJob& next) override {
    // Copies are measured, so that a job's settings and builds stay as they were stored.
    std::vector<Record> copies;
    std::vector<Record*> originals;
    for (Record& job : jobs_) {
      if (!job.verdict || !measurer_.has_work_on(job.measures)) continue;
      plugins_.prepare(copies.emplace_back(Record{job, job, {job.verdict}, job.measures}));
      originals.push_back(&job);
    }
    restore_cells(plugins_.get(), measurer_, copies);
    std::vector<SquareToMeasure> squares;
    squares.reserve(copies.size());
    for (Record& copy : copies) squares.push_back(SquareToMeasure::of(copy));
    measurer_.measure(std::move(squares));
    for (std::size_t k = 0; k < copies.size(); ++k)
      originals[k]->replace_measures(copies[k].measures);

    for (std::size_t k = 0; k < jobs_.size(); ++k) next(std::move(jobs_[k]), places_[k]);
    jobs_.clear();
    places_.clear();
    backlog_ = {};
  }

 private:
  StoredPlugins& plugins_;
  Measurer measurer_;
  Strings to_recompute_;
  ByName<std::string> measure_hashes_;  // the hash of each measure that can change
  std::vector<Record> jobs_;
  std::vector<LinePlace> places_;
  MeasureBacklog backlog_;
};

}  // namespace

StoredPlugins::StoredPlugins(const fs::path& results, const Plan& plan, const Options& given,
                             const FrontEnd& front_end)
    : folder(fs::is_directory(plan.folder) ? plan.folder : "."),
      given_(given),
      front_end_(front_end) {
  for (const fs::path path : plan.plugin_dirs) {
    // Python's functions are kept in the results folder, and move with it.
    const fs::path inside = results / "functions" / path.filename();
    if (fs::is_directory(inside))
      function_dirs_.push_back(fs::canonical(inside));
    else if (fs::is_directory(path))
      plugin_dirs_.push_back(path);
  }
}

Plugins& StoredPlugins::get() {
  if (plugins_) return *plugins_;
  PluginOptions options = given_.plugin_options(plugin_dirs_);
  options.fallback_dirs = function_dirs_;
  options.with_bundled_measures |= given_.has("group-by");
  return plugins_.emplace(front_end_, options);
}

void StoredPlugins::prepare(Job& job) const {
  job.folder = folder;
  job.settings = given_.settings(job.settings);
}

Strings stored_measures(const Selection& selection) {
  Strings names;
  for (const Experiment* experiment : selection.experiments())
    add_measure_names(names, experiment->settings.measures);
  return names;
}

std::unique_ptr<JobStage> measuring_stage(const Selection& selection, StoredPlugins& plugins,
                                          const Options& given, const Strings& wanted,
                                          const Strings& to_recompute) {
  Settings settings = given.settings();
  settings.measures = to_recompute;
  for (const std::string& name : wanted) {
    // A measure that every experiment stored need not be installed.
    const auto has_it = [&](const Experiment* experiment) {
      return std::ranges::count(experiment->settings.measures, name) > 0;
    };
    if (plugins.get().catalogue().find_measure(name) != nullptr ||
        !std::ranges::all_of(selection.experiments(), has_it))
      add_measure_names(settings.measures, {name});
  }
  if (settings.measures.empty()) return nullptr;
  return std::make_unique<MeasuringStage>(plugins, settings, to_recompute);
}

}  // namespace loshu::host

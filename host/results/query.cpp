#include "results/query.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

// A label may hold commas and colons, and is taken as it is shown. The longest that fits is meant.
std::string with_name_escaped(const std::string& text, const Strings& names) {
  std::size_t longest = 0;
  for (const std::string& name : names)
    if ((text + ':').starts_with(name + ':')) longest = std::max(longest, name.size());
  return escaped(text.substr(0, longest)) + text.substr(longest);
}

// An empty list lets everything pass.
template <class Item>
bool passes_filter(const std::vector<Item>& wanted, auto matches) {
  return wanted.empty() || std::ranges::any_of(wanted, matches);
}

}  // namespace

Selection::Selection(const fs::path& folder, Query query, const FrontEnd& front_end)
    : manifest_(Manifest::read(folder)),
      query_(std::move(query)),
      front_end_(front_end),
      records_(folder) {
  const Strings experiments = names_in(manifest_.plan.experiments);
  for (std::string& name : query_.experiments)  // an exact match beats one in another letter case
    if (std::ranges::count(experiments, name) == 0)
      name = experiments[index_among("experiment", name, experiments)];
  std::set<std::string> methods;
  for (const Experiment& experiment : manifest_.plan.experiments)
    for (const Sweep& sweep : experiment.sweeps)
      methods.insert({sweep.method_name(), sweep.label.value_or(sweep.method_name())});
  const Strings names(methods.begin(), methods.end());
  for (const std::string& text : query_.methods) {
    for (const MethodSpec& method : MethodSpec::parse_list(with_name_escaped(text, names))) {
      index_among("method or label in these results:", method.name, names);
      methods_.emplace_back(method);
    }
  }
}

std::vector<const Experiment*> Selection::experiments() const {
  std::vector<const Experiment*> found;
  for (const Experiment& one : manifest_.plan.experiments)
    if (passes_filter(query_.experiments, [&](auto& name) { return name == one.name; }))
      found.push_back(&one);
  return found;
}

std::string Selection::noun() const {
  ShapeKinds kinds = 0;
  for (const Experiment* experiment : experiments()) kinds |= experiment->kinds;
  return noun_for(kinds);
}

void Selection::measure_with(std::unique_ptr<JobStage> stage, Strings measures) {
  measuring_ = std::move(stage);
  measures_ = std::move(measures);
}

bool Selection::matches(const Record& job) {
  bool is_named = methods_.empty();
  for (MethodFilter& method : methods_) is_named |= method.matches(job);
  if (!is_named ||
      !passes_filter(query_.experiments, [&](auto& name) { return name == job.experiment; }) ||
      !passes_filter(query_.shapes, [&](auto range) { return range.contains(job.shape); }) ||
      (!query_.dimensions.empty() && !query_.dimensions.contains(job.shape.dimensions())) ||
      !passes_filter(query_.statuses, [&](Status status) { return status == job.status; }))
    return false;
  if (!job.verdict) return query_.required.empty() && !query_.distinct;
  const Properties lacking = query_.required - job.verdict->holds;
  untested_ +=
      job.passed() && !lacking.empty() && (lacking & job.verdict->tested()).empty() ? 1 : 0;
  return lacking.empty();
}

bool Selection::is_new_square(const Record& job) {
  return !query_.distinct || squares_seen_.insert(job.verdict.value().canonical_digest).second;
}

bool Selection::meets_conditions(const Record& job) {
  for (const std::string& name : measures_)
    if (const Outcome* error = job.measures.errors.find(name))
      missing_.add(name, *error, job.title(), job.shape.kind());
  bool is_met = true, is_known = true;
  for (const Condition& condition : query_.conditions) {
    const Number* value = job.measures.value_of(condition.measure);
    is_known &= value != nullptr;
    is_met &= value == nullptr || condition.admits(*value);
  }
  unmeasured_ += is_met && !is_known && job.verdict ? 1 : 0;
  return is_met && is_known;
}

void Selection::for_each(const OnJob& visit) {
  if (previewed_) {
    for (const auto& [place, measures] : *previewed_) visit(job_at(place, measures), place);
    return;
  }
  // A square may fail a condition that its reflection meets, so `distinct` is applied after the
  // conditions. With no conditions it is applied first, which saves measuring the repeats.
  const bool has_conditions = !query_.conditions.empty();
  const OnJob take_measured = [&](Record&& job, LinePlace place) {
    if (!meets_conditions(job) || (has_conditions && !is_new_square(job))) return;
    ++match_count_;
    visit(std::move(job), place);
  };
  u64 stored = 0;
  records_.for_each(front_end_, [&](Record&& job, LinePlace place) {
    ++stored;
    if (!matches(job) || (!has_conditions && !is_new_square(job))) return;
    measuring_ ? measuring_->add(std::move(job), place, take_measured)
               : take_measured(std::move(job), place);
  });
  if (measuring_) measuring_->flush(take_measured);
  warn(stored);
}

void Selection::preview(const std::function<void(const Record&)>& visit) {
  std::vector<std::pair<LinePlace, MeasureResults>> found;
  for_each([&](Record&& job, LinePlace place) {
    visit(job);
    found.emplace_back(place, measuring_ ? std::move(job.measures) : MeasureResults());
  });
  previewed_ = std::move(found);
}

Record Selection::job_at(LinePlace place, const MeasureResults& measures) const {
  Record job = records_.record_at(place);
  if (measuring_) job.replace_measures(measures);
  return job;
}

void Selection::warn(u64 stored) const {
  for (const MethodFilter& method : methods_) method.refuse_unknown_names();
  for (const MethodFilter& method : methods_)
    for (const std::string& warning : method.warnings()) front_end_.say("warning: " + warning);
  missing_.warn(front_end_);
  if (unmeasured_ > 0)
    front_end_.say(
        fmt::format("warning: left out {} with no value to test", pluralize(unmeasured_, noun())));
  if (untested_ > 0)
    front_end_.say(fmt::format("warning: left out {} that passed but {} not tested for {}",
                               pluralize(untested_, noun()), untested_ == 1 ? "was" : "were",
                               join_in_prose(query_.required.names(), "or")));
  if (const auto shard = manifest_.shard; shard && shard->count > 1)
    front_end_.say(
        fmt::format("warning: this is only shard {} of {} of the run; loshu merge joins them",
                    shard->index, shard->count));
  if (const u64 planned = manifest_.job_count(); stored < planned)
    front_end_.say(fmt::format("warning: the run is unfinished, with {} of {} not yet run",
                               format_count(planned - stored), pluralize(planned, "job")));
}

}  // namespace loshu::host

#include "results/groups.hpp"

#include "json/writer.hpp"
#include "model/hash.hpp"
#include "support/grouping.hpp"

namespace loshu::host {
namespace {

// Whether some method of the plan has this parameter. A sweep's first variant is enough: the others
// differ only in their bases' parameters, which have a dot and so are never a measure's name.
bool is_parameter(const std::string& name, const Plan& plan) {
  for (const Experiment& experiment : plan.experiments)
    for (const Sweep& sweep : experiment.sweeps)
      for (const Param& param : sweep.first(experiment.shapes.back().side()).params)
        if (same_name(param.key, name)) return true;
  return false;
}

// Reads one key of each job, and notices a parameter that no job has.
class KeyReader {
 public:
  KeyReader(GroupKey key) : key_(std::move(key)) {}

  Named<KeyValue> read(const Record& job) { return {key_.heading, value_in(job)}; }

  // After the last job.
  void refuse_if_unknown(const Strings& measures) const {
    if (was_seen_ || key_.kind != GroupKey::Kind::parameter) return;
    const Strings known =
        GroupKey::field_names() + Strings(others_seen_.begin(), others_seen_.end()) + measures;
    throw Error("--group-by: " + unknown_name_message("key of these jobs", key_.name, known));
  }

 private:
  KeyValue value_in(const Record& job) {
    const std::string& name = key_.name;
    if (key_.kind == GroupKey::Kind::measure) {
      const Number* value = job.measures.value_of(name);
      return value != nullptr ? KeyValue(*value) : Value();
    }
    if (key_.kind == GroupKey::Kind::parameter) return parameter_in(job);
    if (name == "order")
      return job.shape.is_rectangle() ? Value() : static_cast<i64>(job.shape.side());
    if (name == "shape") return Value(sides_text(job.shape));
    if (name == "label") return job.label ? Value(*job.label) : Value();
    return Value(name == "method"       ? job.variant.method
                 : name == "experiment" ? job.experiment
                                        : name_of(job.status));
  }

  Value parameter_in(const Record& job) {
    for (const auto& [key, value] : job.variant.params) {
      if (!was_seen_) others_seen_.insert(key);
      if (!same_name(key, key_.name)) continue;
      was_seen_ = true;
      return value;
    }
    return {};
  }

  GroupKey key_;
  bool was_seen_ = false;
  std::set<std::string> others_seen_;
};

u64 hash_of_key(const Named<KeyValue>& key) {
  const auto* number = std::get_if<Number>(&key.value);
  return Param{key.name, number != nullptr ? number->text() : std::get<Value>(key.value)}.hash();
}

// There may be a million groups, so a job keeps just a hash of its keys, and where to find them.
struct Member {
  u64 group;
  LinePlace place;
  JobStats stats;
  std::unique_ptr<MeasureResults> measures;  // null if it has none
};
using Members = std::span<const Member>;

// Numbers rise. Other values follow them, in the order in which they first came.
void sort_by_keys(std::vector<Members>& groups, auto keys_of) {
  using Rank = std::variant<i64, Number, std::size_t>;
  std::unordered_map<u64, std::size_t> first_seen;
  const auto rank_of = [&](const Named<KeyValue>& key) -> Rank {
    if (const auto* number = std::get_if<Number>(&key.value)) return *number;
    if (const auto* integer = std::get_if<i64>(&std::get<Value>(key.value))) return *integer;
    return first_seen.try_emplace(hash_of_key(key), first_seen.size()).first->second;
  };
  std::multimap<std::vector<Rank>, Members> sorted;
  for (const Members group : groups) {
    std::vector<Rank> ranks;
    for (const auto& key : keys_of(group)) ranks.push_back(rank_of(key));
    sorted.emplace(std::move(ranks), group);
  }
  std::ranges::transform(sorted, groups.begin(), [](const auto& entry) { return entry.second; });
}

ByName<Distribution> distributions_in(Members group, const Strings& measures) {
  ByName<Distribution> found;
  for (const std::string& name : measures) {
    Distribution& values = found[name];
    for (const Member& job : group)
      if (const Number* value = job.measures ? job.measures->value_of(name) : nullptr)
        if (job.stats.passed()) values.add(*value);
  }
  return found;
}

}  // namespace

const Strings& GroupKey::field_names() {
  static const Strings names{"order", "shape", "method", "experiment", "status", "label"};
  return names;
}

GroupKey GroupKey::parse(const std::string& typed, const Plan& plan,
                         const std::function<bool(const std::string&)>& is_measure) {
  const std::string name = lower_case(typed);
  if (std::ranges::count(field_names(), name) > 0) return {Kind::field, name, name};
  if (name.starts_with(measure_prefix))
    return {Kind::measure, name.substr(measure_prefix.size()), name};
  if (name.starts_with(parameter_prefix))
    return {Kind::parameter, name.substr(parameter_prefix.size()), name};
  const bool is_of_measure = !is_parameter(name, plan) && is_measure(name);
  // A group's line has fields of these names too.
  const Strings taken = split("schema,jobs,passed,distinct,properties,untested,measures", ',');
  const std::string prefix(is_of_measure ? measure_prefix : parameter_prefix);
  return {is_of_measure ? Kind::measure : Kind::parameter, name,
          std::ranges::count(taken, name) > 0 ? prefix + name : name};
}

void for_each_group(Selection& selection, const Grouping& grouping,
                    const std::function<void(const QueryGroup&, const JobCounts&)>& visit) {
  std::vector<KeyReader> keys(grouping.keys.begin(), grouping.keys.end());
  std::vector<Member> members;
  members.reserve(selection.manifest().job_count());
  JobCounts all;
  selection.for_each([&](Record&& job, LinePlace place) {
    u64 group = 0;
    for (KeyReader& key : keys) group = hash_combine(group, hash_of_key(key.read(job)));
    Member& member = members.emplace_back(Member{group, place, JobStats::of(job), nullptr});
    if (!job.measures.values.empty())
      member.measures = std::make_unique<MeasureResults>(std::move(job.measures));
    all.add(member.stats);
  });
  if (members.empty() && keys.empty()) visit({}, all);
  if (members.empty()) return;
  for (const KeyReader& key : keys) key.refuse_if_unknown(grouping.measures);

  std::ranges::sort(members, {},
                    [](const Member& job) { return std::pair(job.group, job.place.offset); });
  auto groups = group_adjacent(Members(members), &Member::group);
  std::ranges::sort(groups, {}, [](auto group) { return group[0].place.offset; });
  const auto keys_of = [&](Members group) {
    const Record first =
        selection.job_at(group[0].place, group[0].measures ? *group[0].measures : MeasureResults());
    ByName<KeyValue> values;
    values.reserve(keys.size());
    for (KeyReader& key : keys) values.push_back(key.read(first));
    return values;
  };
  if (grouping.is_sorted) sort_by_keys(groups, keys_of);
  for (GroupStatsBuilder builder; const auto group : groups) {
    for (const Member& job : group) builder.add(job.stats);
    visit({keys_of(group), builder.take(), distributions_in(group, grouping.measures)}, all);
  }
}

// A count for each of some properties, under its name.
struct CountsByName {
  const PropertyCounts& counts;
  Properties named, unknown{};
};

void fields(CountsByName& table, auto& field) {
  table.named.for_each([&](Property one) {
    field(name_of(one), table.unknown.has(one) ? std::nullopt : std::optional(table.counts[one]));
  });
}

void fields(Distribution& values, auto& field) {
  const bool has_any = values.size() > 0;
  field("count", values.size());
  field("least", has_any ? std::optional(values.least()) : std::nullopt);
  field("median", has_any ? std::optional(values.median()) : std::nullopt);
  field("greatest", has_any ? std::optional(values.greatest()) : std::nullopt);
}

void fields(QueryGroup& group, auto& field) {
  const GroupStats& stats = group.stats;
  field("schema", other_schema);
  for (const auto& [key, value] : group.keys) field.entry(key, value);
  field("jobs", stats.jobs);
  field("passed", stats.passed);
  field("distinct", stats.unique);
  field("properties", CountsByName{stats.with, stats.defined(), stats.never_tested()});
  field("untested", CountsByName{stats.untested, stats.untested.nonzero()});
  field("measures", group.measures, null_if_empty | omitted_if_null);
}

std::string line_of(const QueryGroup& group) { return json_of(group); }

}  // namespace loshu::host

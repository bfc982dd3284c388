#include "results/query.hpp"

#include "json/writer.hpp"
#include "model/hash.hpp"
#include "support/grouping.hpp"

#include <fmt/format.h>

#include <unordered_set>

namespace loshu::host {
namespace {

// A key to group by: one of a job's own fields, or else a parameter.
class GroupKey {
 public:
  static inline const Strings fields{"order", "method", "experiment", "status", "label"};

  explicit GroupKey(const std::string& typed)
      : name_(lower_case(typed)),
        parameter_(name_.substr(name_.starts_with(parameter_prefix) ? parameter_prefix.size() : 0)),
        field_(static_cast<std::size_t>(std::ranges::find(fields, name_) - fields.begin())) {
    // A group's line has fields of these names too.
    if (std::ranges::count(split("schema,jobs,passed,distinct,properties,untested", ','), name_) >
        0)
      name_.insert(0, parameter_prefix);
  }

  Param in(const Record& job) {
    switch (field_) {
      case 0: return {name_, static_cast<i64>(job.order)};
      case 1: return {name_, job.variant.method};
      case 2: return {name_, job.experiment};
      case 3: return {name_, name_of(job.status)};
      case 4: return {name_, job.label ? Value(*job.label) : Value()};
      default: break;
    }
    for (const auto& [key, value] : job.variant.params) {
      if (!was_seen_) others_seen_.insert(key);
      if (!same_name(key, parameter_)) continue;
      was_seen_ = true;
      return {name_, value};
    }
    return {name_, {}};
  }

  // After the last job.
  void refuse_if_unknown() const {
    if (was_seen_ || field_ < fields.size()) return;
    Strings known = fields;
    known.insert(known.end(), others_seen_.begin(), others_seen_.end());
    throw Error("--group-by: " + unknown_name_message("key of these jobs", parameter_, known));
  }

 private:
  std::string name_, parameter_;
  std::size_t field_;
  bool was_seen_ = false;
  std::set<std::string> others_seen_;
};

// There may be a million groups, so a job keeps just a hash of its keys, and where to find them.
struct Member {
  u64 group;
  LinePlace place;
  JobStats stats;
};
using Members = std::span<const Member>;

// Integers rise. Other values follow them, in the order in which they first came.
void sort_by_keys(std::vector<Members>& groups, auto keys_of) {
  using Rank = std::pair<i64, i64>;
  std::unordered_map<u64, i64> first_seen;
  const auto rank_of = [&](const Param& key) {
    if (const auto* number = std::get_if<i64>(&key.value)) return Rank(-1, *number);
    return Rank(first_seen.try_emplace(key.hash(), std::ssize(first_seen)).first->second, 0);
  };
  std::multimap<std::vector<Rank>, Members> sorted;
  for (const Members group : groups) {
    std::vector<Rank> ranks;
    for (const Param& key : keys_of(group)) ranks.push_back(rank_of(key));
    sorted.emplace(std::move(ranks), group);
  }
  std::ranges::transform(sorted, groups.begin(), [](const auto& entry) { return entry.second; });
}

// A label may hold commas and colons, and is taken as it is shown. The longest that fits is meant.
std::string with_name_escaped(const std::string& text, const Strings& names) {
  std::size_t longest = 0;
  for (const std::string& name : names)
    if ((text + ':').starts_with(name + ':')) longest = std::max(longest, name.size());
  return escaped(text.substr(0, longest)) + text.substr(longest);
}

template <class Item>
bool is_any_or_none(const std::vector<Item>& wanted, auto matches) {
  return wanted.empty() || std::ranges::any_of(wanted, matches);
}

}  // namespace

Selection::Selection(const fs::path& folder, Query query, const FrontEnd& front_end)
    : manifest_(Manifest::read(folder)),
      query_(std::move(query)),
      front_end_(front_end),
      records_(folder) {
  const Strings experiments = names_in(manifest_.plan.experiments);
  for (std::string& name : query_.experiments)
    if (std::ranges::count(experiments, name) == 0)
      name = experiments[index_among("experiment", name, experiments)];
  std::set<std::string> methods;
  for (const Experiment& experiment : manifest_.plan.experiments)
    for (const Sweep& sweep : experiment.sweeps)
      methods.insert({sweep.method_name(), sweep.label.value_or(sweep.method_name())});
  const Strings names(methods.begin(), methods.end());
  for (const std::string& text : query_.methods) {
    for (const MethodSpec& method : MethodSpec::each_in(with_name_escaped(text, names))) {
      index_among("method or label in these results:", method.name, names);
      methods_.emplace_back(method);
    }
  }
}

void Selection::for_each(const std::function<void(Record&&, LinePlace)>& visit) {
  std::unordered_set<u64> forms;
  u64 stored = 0, untested = 0;
  const auto matches = [&](const Record& job) {
    bool is_named = methods_.empty();
    for (MethodFilter& method : methods_) is_named |= method.matches(job);
    if (!is_named ||
        !is_any_or_none(query_.experiments, [&](auto& name) { return name == job.experiment; }) ||
        !is_any_or_none(query_.orders, [&](auto range) { return range.contains(job.order); }) ||
        !is_any_or_none(query_.statuses, [&](Status status) { return status == job.status; }))
      return false;
    if (!job.verdict) return query_.required.empty() && !query_.distinct;
    const Properties lacking = query_.required - job.verdict->holds;
    untested += job.passed() && !lacking.empty() && job.verdict->undecided.has_all(lacking) ? 1 : 0;
    return lacking.empty() &&
           (!query_.distinct || forms.insert(job.verdict->canonical_digest).second);
  };
  records_.for_each(front_end_, [&](Record&& job, LinePlace place) {
    ++stored;
    if (!matches(job)) return;
    ++match_count_;
    visit(std::move(job), place);
  });

  for (const MethodFilter& method : methods_) method.refuse_unknown_names();
  for (const MethodFilter& method : methods_)
    for (const std::string& warning : method.warnings()) front_end_.say("warning: " + warning);
  if (untested > 0)
    front_end_.say(fmt::format("warning: left out {} that passed but {} not tested for {}",
                               pluralize(untested, "square"), untested == 1 ? "was" : "were",
                               join_in_prose(query_.required.names(), "or")));
  if (const auto shard = manifest_.shard; shard && shard->count > 1)
    front_end_.say(
        fmt::format("warning: this is only shard {} of {} of the run; loshu merge joins them",
                    shard->index, shard->count));
  if (const u64 planned = manifest_.job_count(); stored < planned)
    front_end_.say(fmt::format("warning: the run is unfinished, with {} of {} not yet run",
                               format_count(planned - stored), pluralize(planned, "job")));
}

void Selection::for_each_group(const Strings& names, bool sorts_numbers, const OnGroup& visit) {
  std::vector<GroupKey> keys(names.begin(), names.end());
  std::vector<Member> members;
  members.reserve(manifest_.job_count());
  JobCounts all;
  for_each([&](const Record& job, LinePlace place) {
    u64 group = 0;
    for (GroupKey& key : keys) group = hash_combine(group, key.in(job).hash());
    all.add(members.emplace_back(Member{group, place, JobStats::of(job)}).stats);
  });
  if (members.empty() && keys.empty()) visit({}, all);
  if (members.empty()) return;
  for (const GroupKey& key : keys) key.refuse_if_unknown();

  std::ranges::sort(members, {},
                    [](const Member& job) { return std::pair(job.group, job.place.offset); });
  auto groups = group_adjacent(Members(members), &Member::group);
  std::ranges::sort(groups, {}, [](auto group) { return group[0].place.offset; });
  const auto keys_of = [&](Members group) {
    const Record first = records_.record_at(group[0].place);
    std::vector<Param> values;
    values.reserve(keys.size());
    for (GroupKey& key : keys) values.push_back(key.in(first));
    return values;
  };
  if (sorts_numbers) sort_by_keys(groups, keys_of);
  for (GroupStatsBuilder builder; const auto group : groups) {
    for (const Member& job : group) builder.add(job.stats);
    visit({keys_of(group), builder.take()}, all);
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

void fields(QueryGroup& group, auto& field) {
  const GroupStats& stats = group.stats;
  Properties untested;
  Properties::all().for_each([&](Property one) { untested.set(one, stats.untested[one] > 0); });
  field("schema", other_schema);
  for (const auto& [key, value] : group.keys) field.entry(key, value);
  field("jobs", stats.jobs);
  field("passed", stats.passed);
  field("distinct", stats.unique);
  field("properties", CountsByName{stats.with, Properties::all(), stats.never_tested()});
  field("untested", CountsByName{stats.untested, untested});
}

std::string line_of(const QueryGroup& group) { return json_of(group); }

}  // namespace loshu::host

#include "summary/experiment_summary.hpp"

#include "model/hash.hpp"
#include "summary/statements.hpp"

#include <fmt/format.h>

#include <cmath>

namespace loshu::host {
namespace {

u64 part_of(double whole, double share) { return static_cast<u64>(std::ceil(whole * share)); }

}  // namespace

ExperimentSummary::ExperimentSummary(const Experiment& planned, u64 planned_jobs,
                                     Strings query_flags, double share)
    : experiment(planned),
      flags(std::move(query_flags)),
      gallery(part_of(2e6, share)),
      planned_jobs_(planned_jobs),
      values_left_(part_of(5e4, share)),
      values_use_order_(std::ranges::any_of(planned.sweeps, &Sweep::uses_order)) {
  variants_left_.fill(std::clamp<u64>(part_of(2e4, share), max_variants_in_detail, 1000));
  rows_.reserve(planned_jobs);
  variant_keys_.reserve(planned_jobs);
}

void ExperimentSummary::add(const Record& job) {
  const JobStats stats = JobStats::of(job);
  counts.add(stats);
  gallery.add(job);

  const std::string& method = job.variant.method;
  SweepSummary& sweep =
      sweeps_[hash_combine(job.label ? hash_of_text(*job.label) : 0, hash_of_text(method))];
  if (sweep.method.empty()) std::tie(sweep.method, sweep.label) = std::tie(method, job.label);
  sweep.values.add(job, stats, value_table_for(job.order), values_left_);

  VariantSummary* variant =
      track_variant(job, stats, variant_keys_.emplace_back(job.variant_key()));
  JobSummary row{{stats, job.order}};
  row.place = static_cast<std::uint32_t>(rows_.size());
  row.sweep = static_cast<std::uint32_t>(&sweep - sweeps_.groups.data());
  if (job.verdict) {
    row.digests = Digests::of(*job.verdict);
    has_fingerprints |= job.passed() && job.verdict->fingerprint_seed.has_value();
  }
  if (job.passed() && job.timing && variant != nullptr) {
    variant->add_time(job);
    if (is_timed(job.order) || experiment.orders.size() <= max_orders_in_detail)
      row.timing = &timings_.emplace_back(*job.timing);
  }
  rows_.push_back(row);
}

// Many orders share one table, unless they have different values. An order's effect would then be
// taken for a value's.
std::optional<u64> ExperimentSummary::value_table_for(u64 order) const {
  constexpr std::size_t max_tables = 6;
  if (experiment.orders.size() > max_orders_in_detail && !values_use_order_)
    return ValueCounts::all_orders;
  const auto counted_orders = take_first(experiment.orders, max_tables);
  return std::ranges::count(counted_orders, order) > 0 ? std::optional(order) : std::nullopt;
}

VariantSummary* ExperimentSummary::track_variant(const Record& job, const JobStats& stats,
                                                 u64 key) {
  if (const auto found = tracked_.find(key); found != tracked_.end()) return &found->second;
  u64& room = variants_left_[stats.passed() ? 0 : stats.failed() ? 1 : 2];
  tracks_all_that_pass_ &= room > 0 || !stats.passed();
  if (room == 0) return nullptr;
  --room;
  return &tracked_.emplace(key, VariantSummary{job.name}).first->second;
}

void ExperimentSummary::finish() {
  const auto position = [](const JobSummary& row) { return std::pair(row.order, row.place); };
  if (!std::ranges::is_sorted(rows_, {}, position)) std::ranges::sort(rows_, {}, position);
  by_order = group_adjacent(std::span<const JobSummary>(rows_), &JobSummary::order);
  gather_variants();
  count_sweeps();

  ClassCounter classes;
  for (const JobSummary& row : rows_)
    if (row.passed()) classes.add(row.digests);
  classes_ = classes.describe();
  StatementGroups relations;
  for (const auto rows : take_first(by_order, tracks_all_that_pass_ ? by_order.size() : 0))
    for (const std::string& line : relations_among(OrderSummary(rows).squares()))
      relations.add(line, rows[0].order);
  relations_ = std::move(relations).lines();
}

void ExperimentSummary::gather_variants() {
  std::vector<std::pair<u64, std::uint32_t>> with_sweeps;
  with_sweeps.reserve(rows_.size());
  for (JobSummary& row : rows_) {
    const u64 key = with_sweeps.emplace_back(variant_keys_[row.place], row.sweep).first;
    const auto found = tracked_.find(key);
    if (found == tracked_.end()) continue;
    VariantSummary& variant = found->second;
    if (variant.jobs.empty()) listed_.push_back(&variant);
    row.variant = &variant;
    variant.jobs.push_back(&row);
    variant.counts.add(row);
  }
  variant_keys_ = std::vector<u64>();
  std::ranges::stable_sort(listed_, {}, [](const VariantSummary* variant) {
    return variant->counts.passed > 0 ? 0 : variant->counts.failed > 0 ? 1 : 2;
  });

  std::ranges::sort(with_sweeps);
  with_sweeps.erase(std::unique(with_sweeps.begin(), with_sweeps.end()), with_sweeps.end());
  variant_count = with_sweeps.size();
  for (const auto& [key, sweep] : with_sweeps) ++sweeps_.groups[sweep].variant_count;
}

void ExperimentSummary::count_sweeps() {
  constexpr std::size_t max_orders_apart = 8;
  std::map<std::string, u64> sweeps_by_name;
  for (const SweepSummary& sweep : sweeps_.groups)
    for (const std::string& name :
         std::set{lower_case(sweep.method), lower_case(sweep.label.value_or(sweep.method))})
      ++sweeps_by_name[name];
  for (SweepSummary& sweep : sweeps_.groups) {
    const std::string name = sweep.label.value_or(sweep.method);
    sweep.context = {flags + Strings{"-m", escaped(name)}, sweeps_by_name[lower_case(name)] > 1,
                     counts.never_tested()};
  }
  for (const auto rows : by_order) {
    std::map<std::uint32_t, GroupStatsBuilder> by_sweep;
    for (const JobSummary& row : rows)
      if (sweeps_.groups[row.sweep].has_findings()) by_sweep[row.sweep].add(row);
    for (auto& [sweep, builder] : by_sweep)
      sweeps_.groups[sweep].add_order(rows[0].order, builder.take(),
                                      by_order.size() > max_orders_apart);
  }
}

Strings ExperimentSummary::caveats() const {
  Strings lines;
  if (missing() > 0)
    lines.push_back(fmt::format("Unfinished: this is from only {} of its {}.",
                                format_count(counts.jobs), pluralize(planned_jobs_, "job")));
  if (const Properties untested = counts.never_tested(); !untested.empty())
    lines.push_back(fmt::format("The squares were {}.", describe_untested(untested)));
  return lines;
}

Excerpt<const SweepSummary*> ExperimentSummary::sweeps(std::size_t limit) const {
  std::vector<const SweepSummary*> all;
  for (const SweepSummary& sweep : sweeps_.groups)
    if (sweep.has_findings()) all.push_back(&sweep);
  return {all, limit, "sweep", flags + Strings{"--group-by", "label,method,order"}};
}

Excerpt<const VariantSummary*> ExperimentSummary::variants(std::size_t limit) const {
  return {listed_, limit, "variant", flags, variant_count};
}

Excerpt<VariantDescription> ExperimentSummary::describe_variants(std::size_t limit) const {
  const auto [variants_shown, omissions] = variants(limit);
  Excerpt<VariantDescription> shown;
  shown.omissions = omissions;
  bool is_abridged = false;
  const Properties never_tested = counts.never_tested();
  for (const VariantSummary* variant : variants_shown) {
    const VariantDescription& description = shown.items.emplace_back(VariantDescription{
        variant, join(variant->coverage(), "; "), variant->properties(never_tested)});
    if (description.properties.empty() && variant->counts.passed > 0)
      shown.items.back().no_property = describe_no_property(never_tested);
    is_abridged |= std::ranges::any_of(
        describe_each(description.properties) + Strings{description.coverage}, has_abridged_list);
  }
  if (is_abridged && omissions.empty())
    shown.omissions.push_back({"the ends of long lists of orders", flags});
  return shown;
}

Excerpt<std::string> ExperimentSummary::kinship(std::size_t limit) const {
  const Strings with_digests = flags + Strings{"--status", "pass", "--json"};
  Excerpt<std::string> shown(relations_, limit, "group", with_digests);
  if (!classes_.empty()) shown.items.insert(shown.items.begin(), classes_);
  if (!tracks_all_that_pass_ ||
      (shown.omissions.empty() && std::ranges::any_of(shown.items, has_abridged_list)))
    shown.omissions.push_back({"the full list of each class", with_digests});
  for (Omission& omission : shown.omissions) omission.what += ", which the records' digests give";
  return shown;
}

Excerpt<OrderSummary> ExperimentSummary::races(std::size_t limit) const {
  std::vector<std::span<const JobSummary>> timed;
  for (const auto rows : by_order)
    if (is_timed(rows[0].order) && std::ranges::any_of(rows, &JobSummary::passed))
      timed.push_back(rows);
  const auto largest =
      std::span(timed).last(tracks_all_that_pass_ ? std::min(limit, timed.size()) : 0);
  Excerpt<OrderSummary> shown;
  shown.items = std::vector<OrderSummary>(largest.begin(), largest.end());
  if (timed.size() > largest.size())
    shown.omissions.push_back(
        {"the times at " +
             pluralize(timed.size() - largest.size(), largest.empty() ? "order" : "smaller order"),
         flags + Strings{"--status", "pass"}});
  return shown;
}

Excerpt<std::string> ExperimentSummary::winners(std::size_t limit) const {
  StatementGroups winners;
  for (const auto rows : by_order) {
    if (experiment.settings.repeats < 3 || !tracks_all_that_pass_) break;
    const OrderSummary order(rows);
    if (!order.describe_speed().empty())
      winners.add(fmt::format("over {} repeats, {}", experiment.settings.repeats,
                              order.winner() != nullptr ? order.describe_winner()
                                                        : "no method is clearly fastest"),
                  order.order);
  }
  const Strings with_times = flags + Strings{"--status", "pass"};
  Excerpt<std::string> shown(std::move(winners).lines(), limit, "winner", with_times);
  if (shown.omissions.empty() && std::ranges::any_of(shown.items, has_abridged_list))
    shown.omissions.push_back({"the ends of long lists of orders", with_times});
  return shown;
}

Excerpt<const JobSummary*> ExperimentSummary::ranked(const OrderSummary& race,
                                                     std::size_t limit) const {
  return {race.ranked, limit, "slower method",
          flags + Strings{"--order", std::to_string(race.order), "--status", "pass"}};
}

}  // namespace loshu::host

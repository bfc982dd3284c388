#include "report/experiment_summary.hpp"

#include "model/hash.hpp"
#include "report/statements.hpp"

#include <fmt/format.h>

#include <cmath>

namespace loshu::host {
namespace {

u64 part_of(double whole, double share) { return static_cast<u64>(std::ceil(whole * share)); }

}  // namespace

ExperimentSummary::ExperimentSummary(const Experiment& planned, u64 planned_jobs, Words query_flags,
                                     double share)
    : experiment(planned),
      flags(std::move(query_flags)),
      gallery(part_of(2e6, share)),
      planned_jobs_(planned_jobs),
      room_for_values_(part_of(5e4, share)),
      values_use_order_(std::ranges::any_of(planned.sweeps, &Sweep::uses_order)) {
  room_for_names_.fill(std::clamp<u64>(part_of(2e4, share), most_variants_in_detail, 1000));
  rows_.reserve(planned_jobs);
  variant_keys_.reserve(planned_jobs);
}

void ExperimentSummary::add(const Record& job) {
  const Gist gist = Gist::of(job);
  counts.add(gist);
  gallery.add(job);

  const std::string& method = job.choice.method;
  FamilySummary& family =
      families_[mixed(job.label ? hash_of_text(*job.label) : 0, hash_of_text(method))];
  if (family.method.empty()) std::tie(family.method, family.label) = std::tie(method, job.label);
  family.values.add(job, gist, table_of_values(job.order), room_for_values_);

  VariantSummary* variant = name_variant(job, gist, variant_keys_.emplace_back(job.variant_key()));
  Row row{{gist, job.order}};
  row.place = static_cast<std::uint32_t>(rows_.size());
  row.family = static_cast<std::uint32_t>(&family - families_.groups.data());
  if (job.verdict) {
    row.digests = Digests::of(*job.verdict);
    has_fingerprints |= job.passed() && job.verdict->fingerprint_seed.has_value();
  }
  if (job.passed() && job.timing && variant != nullptr) {
    variant->add_time(job);
    if (is_timed(job.order) || experiment.orders.size() <= most_orders_in_detail)
      row.timing = &timings_.emplace_back(*job.timing);
  }
  rows_.push_back(row);
}

// Many orders share one table, unless they have different values. An order's effect would then be
// taken for a value's.
std::optional<u64> ExperimentSummary::table_of_values(u64 order) const {
  constexpr std::size_t most_tables = 6;
  if (experiment.orders.size() > most_orders_in_detail && !values_use_order_)
    return ValueCounts::all_orders;
  const auto counted_orders = first_few(experiment.orders, most_tables);
  return std::ranges::count(counted_orders, order) > 0 ? std::optional(order) : std::nullopt;
}

VariantSummary* ExperimentSummary::name_variant(const Record& job, const Gist& gist, u64 key) {
  if (const auto found = named_.find(key); found != named_.end()) return &found->second;
  u64& room = room_for_names_[gist.passed() ? 0 : gist.failed() ? 1 : 2];
  names_all_that_pass_ &= room > 0 || !gist.passed();
  if (room == 0) return nullptr;
  --room;
  return &named_.emplace(key, VariantSummary{job.name}).first->second;
}

void ExperimentSummary::finish() {
  const auto position = [](const Row& row) { return std::pair(row.order, row.place); };
  if (!std::ranges::is_sorted(rows_, {}, position)) std::ranges::sort(rows_, {}, position);
  by_order = runs_of(std::span<const Row>(rows_), &Row::order);
  gather_variants();
  tally_sweeps();

  ClassTally classes;
  for (const Row& row : rows_)
    if (row.passed()) classes.add(row.digests);
  classes_ = classes.describe();
  Statements relations;
  for (const auto rows : first_few(by_order, names_all_that_pass_ ? by_order.size() : 0))
    for (const std::string& line : relations_among(OrderSummary(rows).squares()))
      relations.add(line, rows[0].order);
  relations_ = std::move(relations).lines();
}

void ExperimentSummary::gather_variants() {
  std::vector<std::pair<u64, std::uint32_t>> with_families;
  with_families.reserve(rows_.size());
  for (Row& row : rows_) {
    const u64 key = with_families.emplace_back(variant_keys_[row.place], row.family).first;
    const auto found = named_.find(key);
    if (found == named_.end()) continue;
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

  std::ranges::sort(with_families);
  with_families.erase(std::unique(with_families.begin(), with_families.end()), with_families.end());
  variant_count = with_families.size();
  for (const auto& [key, family] : with_families) ++families_.groups[family].variant_count;
}

void ExperimentSummary::tally_sweeps() {
  constexpr std::size_t most_orders_apart = 8;
  std::map<std::string, u64> answering_to;
  for (const FamilySummary& family : families_.groups)
    for (const std::string& name :
         std::set{lower_case(family.method), lower_case(family.label.value_or(family.method))})
      ++answering_to[name];
  for (FamilySummary& family : families_.groups) {
    const std::string name = family.label.value_or(family.method);
    family.context = {flags + Words{"-m", escaped(name)}, answering_to[lower_case(name)] > 1,
                      counts.never_tested()};
  }
  for (const auto rows : by_order) {
    std::map<std::uint32_t, Tallier> by_family;
    for (const Row& row : rows)
      if (families_.groups[row.family].is_sweep()) by_family[row.family].add(row);
    for (auto& [family, tallier] : by_family)
      families_.groups[family].add_order(rows[0].order, tallier.take(),
                                         by_order.size() > most_orders_apart);
  }
}

Words ExperimentSummary::caveats() const {
  Words lines;
  if (missing() > 0)
    lines.push_back(fmt::format("Unfinished: this is from only {} of its {}.", grouped(counts.jobs),
                                counted(planned_jobs_, "job")));
  if (const Properties untested = counts.never_tested(); !untested.empty())
    lines.push_back(fmt::format("The squares were {}.", describe_untested(untested)));
  return lines;
}

Listing<const FamilySummary*> ExperimentSummary::sweeps(std::size_t most) const {
  std::vector<const FamilySummary*> all;
  for (const FamilySummary& family : families_.groups)
    if (family.is_sweep()) all.push_back(&family);
  return {all, most, "sweep", flags + Words{"--group-by", "label,method,order"}};
}

Listing<const VariantSummary*> ExperimentSummary::variants(std::size_t most) const {
  return {listed_, most, "variant", flags, variant_count};
}

Listing<VariantFacts> ExperimentSummary::facts(std::size_t most) const {
  const auto [variants_shown, cuts] = variants(most);
  Listing<VariantFacts> shown;
  shown.cuts = cuts;
  bool is_abridged = false;
  const Properties never_tested = counts.never_tested();
  for (const VariantSummary* variant : variants_shown) {
    const VariantFacts& facts = shown.items.emplace_back(VariantFacts{
        variant, joined(variant->coverage(), "; "), variant->properties(never_tested)});
    if (facts.properties.empty() && variant->counts.passed > 0)
      shown.items.back().no_property = describe_no_property(never_tested);
    is_abridged |= std::ranges::any_of(describe_each(facts.properties) + Words{facts.coverage},
                                       has_abridged_list);
  }
  if (is_abridged && cuts.empty())
    shown.cuts.push_back({"the ends of long lists of orders", flags});
  return shown;
}

Listing<std::string> ExperimentSummary::kinship(std::size_t most) const {
  const Words with_digests = flags + Words{"--status", "pass", "--json"};
  Listing<std::string> shown(relations_, most, "group", with_digests);
  if (!classes_.empty()) shown.items.insert(shown.items.begin(), classes_);
  if (!names_all_that_pass_ ||
      (shown.cuts.empty() && std::ranges::any_of(shown.items, has_abridged_list)))
    shown.cuts.push_back({"the full list of each class", with_digests});
  for (Cut& cut : shown.cuts) cut.what += ", which the records' digests give";
  return shown;
}

Listing<OrderSummary> ExperimentSummary::races(std::size_t most) const {
  std::vector<std::span<const Row>> timed;
  for (const auto rows : by_order)
    if (is_timed(rows[0].order) && std::ranges::any_of(rows, &Row::passed)) timed.push_back(rows);
  const auto largest =
      std::span(timed).last(names_all_that_pass_ ? std::min(most, timed.size()) : 0);
  Listing<OrderSummary> shown;
  shown.items = std::vector<OrderSummary>(largest.begin(), largest.end());
  if (timed.size() > largest.size())
    shown.cuts.push_back({"the times at " + counted(timed.size() - largest.size(),
                                                    largest.empty() ? "order" : "smaller order"),
                          flags + Words{"--status", "pass"}});
  return shown;
}

Listing<std::string> ExperimentSummary::winners(std::size_t most) const {
  Statements winners;
  for (const auto rows : by_order) {
    if (experiment.settings.repeats < 3 || !names_all_that_pass_) break;
    const OrderSummary order(rows);
    if (!order.describe_speed().empty())
      winners.add(
          order.winner() != nullptr ? order.describe_winner() : "no method is clearly fastest",
          order.order);
  }
  const Words with_times = flags + Words{"--status", "pass"};
  Listing<std::string> shown(std::move(winners).lines(), most, "winner", with_times);
  if (shown.cuts.empty() && std::ranges::any_of(shown.items, has_abridged_list))
    shown.cuts.push_back({"the ends of long lists of orders", with_times});
  return shown;
}

Listing<const Row*> ExperimentSummary::ranked(const OrderSummary& race, std::size_t most) const {
  return {race.ranked, most, "slower method",
          flags + Words{"--order", std::to_string(race.order), "--status", "pass"}};
}

}  // namespace loshu::host

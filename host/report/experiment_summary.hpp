// What one experiment's records add up to. They are added one at a time, and not kept.
#pragma once

#include "report/family_summary.hpp"
#include "report/gallery.hpp"
#include "report/order_summary.hpp"
#include "support/gathered.hpp"

#include <deque>

namespace loshu::host {

// With no more than these, each job can have a line of its own.
inline constexpr std::size_t most_orders_in_detail = 4, most_variants_in_detail = 40;

inline constexpr std::size_t most_race_tables = 6;

class ExperimentSummary {
 public:
  // It may use this `share` of the room that a summary has for names, values and pictures.
  ExperimentSummary(const Experiment& planned, u64 planned_jobs, Words query_flags, double share);
  ExperimentSummary(const ExperimentSummary&) = delete;
  ExperimentSummary& operator=(const ExperimentSummary&) = delete;

  void add(const Record& job);
  // After the last add, and before all that follows.
  void finish();

  u64 missing() const { return planned_jobs_ - std::min(planned_jobs_, counts.jobs); }
  // What a reader must know first: what has not been run, or was not tested.
  Words caveats() const;

  Listing<const FamilySummary*> sweeps(std::size_t most) const;
  // Those that pass come first.
  Listing<const VariantSummary*> variants(std::size_t most) const;
  Listing<VariantFacts> facts(std::size_t most) const;
  // The count of classes, and then the groups, each with the orders at which it was seen.
  Listing<std::string> kinship(std::size_t most) const;

  // Whether the times of one job at this order are worth showing.
  bool is_timed(u64 order) const {
    return Job{.order = order, .settings = experiment.settings}.is_timed();
  }
  // The largest of those orders, and the winners at them all.
  Listing<OrderSummary> races(std::size_t most) const;
  Listing<std::string> winners(std::size_t most) const;
  Listing<const Row*> ranked(const OrderSummary& race, std::size_t most) const;

  const Experiment& experiment;
  const Words flags;  // with which `query` picks its jobs
  Counts counts;
  u64 variant_count = 0;
  std::vector<std::span<const Row>> by_order;  // rising
  Gallery gallery;
  bool has_fingerprints = false;

 private:
  std::optional<u64> table_of_values(u64 order) const;
  VariantSummary* name_variant(const Record& job, const Gist& gist, u64 key);
  void gather_variants();
  void tally_sweeps();

  u64 planned_jobs_;
  std::vector<Row> rows_;
  std::vector<u64> variant_keys_;  // of each row, until finish
  std::deque<Timing> timings_;
  Gathered<FamilySummary, u64> families_;
  u64 room_for_values_;
  bool values_use_order_;

  // A variant is named when it first passes, fails or is unsupported, while there is room for that
  // kind.
  std::unordered_map<u64, VariantSummary> named_;
  std::vector<const VariantSummary*> listed_;
  std::array<u64, 3> room_for_names_{};
  bool names_all_that_pass_ = true;

  std::string classes_;
  Words relations_;
};

}  // namespace loshu::host

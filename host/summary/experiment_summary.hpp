// What one experiment's records add up to. They are added one at a time, and not kept.
#pragma once

#include "summary/gallery.hpp"
#include "summary/order_summary.hpp"
#include "summary/sweep_summary.hpp"
#include "support/grouping.hpp"

#include <deque>

namespace loshu::host {

// With no more orders and variants than these, a report gives each job a line of its own.
inline constexpr std::size_t max_orders_in_detail = 4, max_variants_in_detail = 40;

inline constexpr std::size_t max_race_tables = 6;

class ExperimentSummary {
 public:
  // A summary has a fixed budget of variants, values and pictures. `share` is the fraction of it
  // that this experiment may use.
  ExperimentSummary(const Experiment& planned, u64 planned_jobs, Strings query_flags, double share);
  ExperimentSummary(const ExperimentSummary&) = delete;
  ExperimentSummary& operator=(const ExperimentSummary&) = delete;

  void add(const Record& job);
  // Call this after the last add, and before anything below.
  void finish();

  // How many planned jobs have no record.
  u64 missing() const { return planned_jobs_ - std::min(planned_jobs_, counts.jobs); }
  // What a reader must know first: what has not been run, or was not tested.
  Strings caveats() const;

  // The sweeps that have findings. Here and below, `limit` is the most items to return.
  Excerpt<const SweepSummary*> sweeps(std::size_t limit) const;
  // Its variants, with those that passed first.
  Excerpt<const VariantSummary*> variants(std::size_t limit) const;
  // The same variants, each described in words.
  Excerpt<VariantDescription> describe_variants(std::size_t limit) const;
  // Sentences that say how many squares differ, and which are related at which orders.
  Excerpt<std::string> kinship(std::size_t limit) const;

  // Whether the times of one job at this order are worth showing.
  bool is_timed(u64 order) const {
    return Job{.order = order, .settings = experiment.settings}.is_timed();
  }
  // The largest orders that are timed.
  Excerpt<OrderSummary> races(std::size_t limit) const;
  // Sentences that say which method was fastest at which orders.
  Excerpt<std::string> winners(std::size_t limit) const;
  // A race's jobs, fastest first.
  Excerpt<const JobSummary*> ranked(const OrderSummary& race, std::size_t limit) const;

  const Experiment& experiment;
  const Strings flags;  // with which `query` picks this experiment
  JobCounts counts;
  u64 variant_count = 0;
  std::vector<std::span<const JobSummary>> by_order;  // its jobs, by rising order
  Gallery gallery;
  bool has_fingerprints = false;  // some square passed by fingerprint, and not exactly

 private:
  std::optional<u64> value_table_for(u64 order) const;
  VariantSummary* track_variant(const Record& job, const JobStats& stats, u64 key);
  void gather_variants();
  void count_sweeps();

  u64 planned_jobs_;
  std::vector<JobSummary> rows_;
  std::vector<u64> variant_keys_;  // of each row, until finish
  std::deque<Timing> timings_;
  OrderedGroups<SweepSummary, u64> sweeps_;
  u64 values_left_;
  bool values_use_order_;

  // The variants that have a summary of their own, by Job::variant_key(). There may be too many for
  // all to have one.
  std::unordered_map<u64, VariantSummary> tracked_;
  std::vector<const VariantSummary*> listed_;
  std::array<u64, 3> variants_left_{};  // how many more to track: passing, failing, unsupported
  bool tracks_all_that_pass_ = true;

  std::string classes_;
  Strings relations_;
};

}  // namespace loshu::host

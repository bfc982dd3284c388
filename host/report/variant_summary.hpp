// One variant of an experiment, at all its orders.
#pragma once

#include "model/relations.hpp"
#include "report/observations.hpp"

namespace loshu::host {

struct VariantSummary;

// The little that a summary keeps of each job. A million of them must fit.
struct Row : GistAtOrder {
  Digests digests{};
  const VariantSummary* variant = nullptr;  // null for one of too many to name
  const Timing* timing = nullptr;           // only if it passed, and may be shown
  std::uint32_t place = 0, family = 0;      // among the experiment's records, and its families
};
using Rows = std::vector<const Row*>;

// How many gave a square, right or wrong.
inline u64 count_squares(std::span<const Row> rows) {
  return static_cast<u64>(
      std::ranges::count_if(rows, [](const Row& job) { return job.status <= Status::fail; }));
}

struct VariantSummary {
  void add_time(const Record& job);

  // A phrase for each status that it has: "pass at odd orders from 3 to 29".
  Words coverage() const;
  std::vector<u64> orders_with(Status status) const;
  std::vector<Observation> properties(Properties never_tested) const;

  // Whether its jobs together took long enough to compare.
  bool is_timed() const;
  // Its time to build, with `note` after it if it has a note; its whole time; and the rate.
  Words time_cells(const std::string& note) const;

  std::string name;
  Rows jobs{};  // by rising order
  Counts counts{};
  double seconds = 0, cell_count = 0;       // of the jobs that passed
  std::optional<double> build_seconds = 0;  // unset if any of them lacks it
  std::optional<std::string> timing_note{};
  bool has_timed_job = false;
};

// The same, in words.
struct VariantFacts {
  const VariantSummary* variant;
  std::string coverage;
  std::vector<Observation> properties;
  std::string no_property{};  // if it passed, and has none to show
};

}  // namespace loshu::host

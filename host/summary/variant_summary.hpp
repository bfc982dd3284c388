// One variant of an experiment, at all its orders.
#pragma once

#include "model/digests.hpp"
#include "summary/observations.hpp"

namespace loshu::host {

struct VariantSummary;

// The little that a summary keeps of each job. A million of them must fit in memory.
struct JobSummary : StatsAtOrder {
  Digests digests{};
  const VariantSummary* variant = nullptr;  // null if the variant is not tracked
  const Timing* timing = nullptr;           // only if it passed, and may be shown
  std::uint32_t place = 0, sweep = 0;       // indexes, in the experiment's records and sweeps
};
using JobSummaries = std::vector<const JobSummary*>;

// How many of the jobs gave a square, right or wrong.
inline u64 count_squares(std::span<const JobSummary> rows) {
  return static_cast<u64>(std::ranges::count_if(
      rows, [](const JobSummary& job) { return job.status <= Status::fail; }));
}

struct VariantSummary {
  // Adds a passing job to the totals below.
  void add_time(const Record& job);

  // A phrase for each status that it has: "pass at odd orders from 3 to 29".
  Strings coverage() const;
  std::vector<u64> orders_with(Status status) const;
  std::vector<Observation> properties(Properties never_tested) const;

  // Whether its jobs together took long enough to compare.
  bool is_timed() const;
  // Table cells: the build time, the whole time, and cells a second. `note` is the mark that
  // follows the build time if the method has a timing note.
  Strings time_cells(const std::string& note) const;

  std::string name;
  JobSummaries jobs{};  // by rising order
  JobCounts counts{};
  double seconds = 0, build_seconds = 0, cell_count = 0;  // totals, of the jobs that passed
  std::optional<std::string> timing_note{};
  bool has_timed_job = false;
};

// A variant's results, in words.
struct VariantDescription {
  const VariantSummary* variant;
  std::string coverage;
  std::vector<Observation> properties;
  std::string no_property{};  // set if it passed, and `properties` is empty
};

}  // namespace loshu::host

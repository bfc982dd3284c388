// One variant of an experiment, at all its shapes.
#pragma once

#include "config/plan.hpp"
#include "model/digests.hpp"
#include "summary/observations.hpp"

#include <list>

namespace loshu::host {

struct VariantSummary;
using Variants = std::vector<const VariantSummary*>;

// What a job means for its run. The one that matters most to a reader comes first.
enum class Disposition : std::uint8_t { failed, passed, allowed_to_fail, skipped };

// Why some jobs of a variant did not pass.
struct Reason {
  bool is_first_of_its_status() const { return !command.empty(); }

  Status status;
  std::string text;
  Shape first_shape;
  // These are of the first job, and are kept only for the variant's first reason with this status.
  Strings witnesses{};
  std::optional<std::string> likely_typo{};
  std::string command{};
  std::optional<ProgramOutput> output{};
};

// The little that a summary keeps of each job. A million of them must fit in memory.
struct JobSummary : StatsAtShape {
  // Whether it gave a square, right or wrong.
  bool has_square() const { return status == Status::pass || status == Status::fail; }
  // Whether it failed, even if that was allowed.
  bool is_failure() const {
    return disposition == Disposition::failed || disposition == Disposition::allowed_to_fail;
  }

  Digests digests{};
  const VariantSummary* variant = nullptr;  // null if the variant is not tracked
  const Timing* timing = nullptr;           // if it passed, and its time may be shown
  const Reason* reason = nullptr;           // if it did not pass, and there was room to keep it
  std::uint32_t record_index = 0;           // in the order in which the records were added
  std::uint32_t sweep = 0;                  // an index into the experiment's sweeps
  Disposition disposition{};
};
using JobSummaries = std::vector<const JobSummary*>;
using JobSpan = std::span<const JobSummary>;

struct VariantSummary {
  static constexpr std::size_t max_reasons = 32;

  bool is_program() const { return file.has_value(); }
  // Adds a passing job to the totals below.
  void add_time(const Record& job);
  // For a job that did not pass. Returns null if its reason is new, and there is no room for it.
  const Reason* add_reason(const Record& job, const Plan& plan);

  // The job that represents it: the first of those whose disposition matters most.
  const JobSummary& leading_job() const {
    return **std::ranges::min_element(jobs, {}, &JobSummary::disposition);
  }
  Disposition disposition() const { return leading_job().disposition; }
  Shapes shapes_with(const Reason& reason) const;
  std::vector<Observation> properties(Properties never_tested) const;
  // Whether the two have the same statuses, reasons and properties, at the same shapes.
  bool has_results_of(const VariantSummary& other) const;

  std::string name;
  std::optional<std::string> file{};  // set for a program: see programs.hpp
  JobSummaries jobs{};                // the smallest shape first
  JobCounts counts{};
  std::list<Reason> reasons{};
  double seconds = 0, build_seconds = 0;  // totals, of the jobs that passed
  std::optional<std::string> timing_note{};
};

}  // namespace loshu::host

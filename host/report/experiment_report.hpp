// The part of a run's document that is about one experiment. Every list is bounded, and says what
// it leaves out.
#pragma once

#include "report/run_document.hpp"
#include "report/terms.hpp"

namespace loshu::host {

struct ExperimentReport {
  // Each adds to `main` and `details`. They are defined in the other files of this folder.
  void add_times();
  void add_methods();
  void add_measures();
  void add_sweep_counts();
  void add_sweep_findings();
  void add_relations();
  void add_groups_of_programs();
  void add_squares();
  void add_stages();
  // Call this first, as it fills `anchors`. It returns the blocks for `main`.
  Section list_failures();

  void add_detail(Text title, Blocks blocks) {
    if (options.details)
      details.add(
          Section{.title = std::move(title), .blocks = std::move(blocks), .is_folded = true});
  }
  // What is left out, with the `query` command that has these flags and gives it.
  Omission omission(u64 count, std::string noun, const Strings& flags = {}) const;
  // Such as "more order", or where not all are squares, "more shape".
  std::string with_size_noun(const std::string& adjective) const {
    return adjective + " " + summary.size_noun();
  }
  // The flags with which `query` picks just this shape.
  Strings shape_flags(Shape shape) const;
  std::size_t limit(std::size_t brief, std::size_t in_detail) const {
    return options.details ? in_detail : brief;
  }
  // The anchor of the entry that gives this reason, or empty.
  std::string link_to(const Reason* reason) const {
    return anchors.contains(reason) ? anchors.at(reason) : "";
  }

  const ExperimentSummary& summary;
  const ReportOptions& options;
  std::size_t index;  // among the experiments
  Blocks main{}, details{};
  std::map<const Reason*, std::string> anchors{};
};

// The flags with which `query` picks the jobs that passed.
inline Strings passed_jobs() { return {"--status", "pass"}; }

// "swap builds fastest at every order". Empty unless the experiment is a race with enough repeats.
std::string describe_winner(const ExperimentSummary& summary);

}  // namespace loshu::host

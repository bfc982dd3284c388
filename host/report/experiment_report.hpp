// The parts of a run's document that are about one experiment. Every list is bounded, and says what
// it leaves out.
#pragma once

#include "report/run_document.hpp"
#include "report/terms.hpp"

namespace loshu::host {

// Three or more variants are a sweep. It is "listed" if each variant has a row among the methods,
// and otherwise its counts speak for them.
bool is_listed(const SweepSummary& sweep);

// The orders at which repeated jobs can be compared. Empty if the experiment is no race.
std::vector<Race> races_in(const ExperimentSummary& summary);

// "swap builds fastest at every order", or empty if it is no race, or has too few repeats.
std::string describe_winner(const ExperimentSummary& summary);

// A table, unless it is empty, and its footnotes.
inline Blocks with_notes(Table table, const std::set<std::string>& notes) {
  Blocks blocks;
  blocks.add(std::move(table));
  for (const std::string& note : notes) blocks.add(Paragraph{{note, Tone::faint}});
  return blocks;
}

// Each part is made in the file that is named beside it.
struct ExperimentReport {
  // A part has blocks that every report shows, and blocks that are only for `details`.
  struct Part {
    Blocks main{}, details{};
  };

  Part failures();        // failures.cpp. Call it first, as it fills `anchors`
  Part methods() const;   // methods.cpp
  Part sweeps() const;    // sweeps.cpp
  Part times() const;     // times.cpp
  Part sameness() const;  // squares.cpp
  Part pictures() const;  // squares.cpp

  // What is left out, with the `query` command that has these flags and gives it.
  Omission omission(u64 count, std::string noun, const Strings& flags = {}) const;
  std::size_t limit(std::size_t brief, std::size_t in_detail) const {
    return options.details ? in_detail : brief;
  }
  // The anchor of the entry that gives this reason, or empty.
  std::string link_to(const Reason* reason) const {
    return anchors.contains(reason) ? anchors.at(reason) : "";
  }

  const ExperimentSummary& summary;
  const ReportOptions& options;
  std::size_t index, count;  // its place among the experiments that are shown, and their number
  std::map<const Reason*, std::string> anchors{};
};

}  // namespace loshu::host

// A plugin under `plugin check`, and the ways to try it.
#pragma once

#include "experiments/run.hpp"

namespace loshu::host {

// A job as it was tried, with the part of its square that shows a failure, if a part will do.
struct Attempt : Record {
  std::optional<Rect> window{};
  bool is_of_stages = false;
  bool ended_sweep = false;  // before its bound
};
using Attempts = std::vector<Attempt>;

struct Trial {
  Workers& workers;
  const MethodInfo& method;
  Choice choice;
  Settings settings;
  u64 bound;  // every order up to this is tried

  Attempt verify(u64 order) const;
  // It fails unless a new worker gives the square that passed earlier.
  Attempt verify_afresh(const Record& earlier) const;
  Attempt probe_tiling(u64 order, u64 other_order) const;
  std::optional<Attempt> explain(u64 order) const;  // nothing if it shows no stage
  // These two stop at the first part that fails.
  Attempt probe_shapes(u64 order) const;  // the widest, tallest and largest tiles
  Attempt probe_lines(u64 order) const;   // six whole lines

  // Verifies each supported order up to the bound, but stops at faults that are slow to meet:
  // a hang, or many that each cost a new interpreter.
  Attempts sweep() const;

  // The first supported order in from..to.
  std::optional<u64> next_supported(u64 from, u64 to) const;
};

struct CheckResult {
  enum class Mark { pass, fail, skip };
  std::string name;
  Mark mark;
  std::string note;
  std::optional<Attempt> failure{};  // at the smallest order found
  std::vector<u64> tried_orders{};
  std::vector<u64> failing_orders{};  // if all were tried in turn, so that a rule may be seen
  bool was_cut_short = false;
};

// In checks.cpp. Each is reported as it finishes.
void run_checks(const Trial& trial, const Attempts& sweep,
                const std::function<void(const CheckResult&)>& report);

// In speed.cpp and novelty.cpp: what a sweep that passed shows.
std::string describe_speed(const Trial& trial, const Attempts& sweep);
Words describe_novelty(const Trial& trial, const Attempts& sweep);

}  // namespace loshu::host

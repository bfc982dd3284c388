// A plugin under `plugin check`, and the ways to try it.
#pragma once

#include "experiments/run.hpp"

namespace loshu::host {

struct Trial {
  Workers& workers;
  const MethodInfo& method;
  Choice choice;
  Settings settings;
  u64 bound;  // every order up to this is tried

  Record verify(u64 order) const { return run(Verify{job_at(order), order <= bound}); }
  Record probe_tiling(u64 order) const { return run(ProbeTiling{job_at(order)}); }
  Record probe_lines(u64 order) const { return run(ProbeLines{job_at(order)}); }

  // Verifies each supported order up to the bound, stopping at a crash or the like.
  std::vector<Record> sweep() const;

  // The first supported order in from..to.
  std::optional<u64> next_supported(u64 from, u64 to) const;

  Job job_at(u64 order) const { return {choice, order, settings}; }

  template <class Request>
  Record run(Request request) const {
    constexpr double small_order_seconds = 10;
    const Job job = request.job;
    if (job.order <= bound && !settings.timeout) request.job.settings.timeout = small_order_seconds;
    return make_record(job, {workers.ask(request)}, workers);
  }
};

struct CheckResult {
  enum class Mark { pass, fail, skip };
  std::string name;
  Mark mark;
  std::string note;
  std::optional<Record> failure{};  // at the smallest order found
};

// In checks.cpp. Each is reported as it finishes.
void run_checks(const Trial& trial, const std::vector<Record>& sweep,
                const std::function<void(const CheckResult&)>& report);

// In remarks.cpp: what a sweep that passed shows.
std::string describe_speed(const Trial& trial, const std::vector<Record>& sweep);
Words describe_novelty(const Trial& trial, const std::vector<Record>& sweep);

}  // namespace loshu::host

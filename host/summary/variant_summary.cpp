#include "summary/variant_summary.hpp"

#include "summary/reproduce.hpp"

namespace loshu::host {

void VariantSummary::add_time(const Record& job) {
  const Timing& timing = job.timing.value();
  build_seconds += timing.build.median;
  seconds += timing.wall.median;
  timing_note = timing.note;
}

const Reason* VariantSummary::add_reason(const Record& job, const Plan& plan) {
  const std::string text = shortened_in_middle(job.reason, 3000);
  bool is_first = true;
  for (const Reason& reason : reasons) {
    if (reason.status == job.status && reason.text == text) return &reason;
    is_first &= reason.status != job.status;
  }
  if (!is_first && reasons.size() >= max_reasons) return nullptr;
  Reason& reason = reasons.emplace_back(Reason{job.status, text, job.shape});
  if (!is_first) return &reason;
  reason.command = shortened(reproduce_command(job, plan), 10'000);
  reason.output = job.output;
  reason.witnesses = witnesses_beyond_reason(job.verdict);
  if (job.verdict && job.verdict->likely_typo) {
    reason.likely_typo = reason.witnesses.back();
    reason.witnesses.pop_back();
  }
  return &reason;
}

Shapes VariantSummary::shapes_with(const Reason& reason) const {
  Shapes shapes;
  for (const JobSummary* job : jobs)
    if (job->reason == &reason) shapes.push_back(job->shape);
  return shapes;
}

std::vector<Observation> VariantSummary::properties(Properties never_tested) const {
  std::vector<StatsAtShape> squares;
  for (const JobSummary* job : jobs)
    if (job->passed()) squares.push_back(*job);
  return observe_properties(std::move(squares), never_tested);
}

bool VariantSummary::has_results_of(const VariantSummary& other) const {
  const auto result_of = [](const JobSummary* job) {
    return std::tuple(job->shape, job->status, job->holds, job->undecided,
                      job->reason != nullptr ? std::string_view(job->reason->text) : "");
  };
  return std::ranges::equal(jobs, other.jobs, {}, result_of, result_of);
}

}  // namespace loshu::host

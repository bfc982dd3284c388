#include "check/trial.hpp"

#include "experiments/runner.hpp"
#include "squares/coverage.hpp"

namespace loshu::host {
namespace {

Job job_of(const Trial& trial, u64 order) {
  constexpr double small_order_seconds = 10;
  Job job{trial.choice, order, trial.settings};
  if (order <= trial.bound && !job.settings.timeout) job.settings.timeout = small_order_seconds;
  return job;
}

Record record_of(const Trial& trial, u64 order, ReplyTo<Verify> reply) {
  return make_record({.choice = trial.choice, .order = order}, trial.settings, std::move(reply),
                     trial.workers);
}

}  // namespace

Record Trial::verify(u64 order) const {
  return record_of(*this, order, workers.ask(Verify{job_of(*this, order), order <= bound}));
}

Record Trial::probe_tiling(u64 order) const {
  return record_of(*this, order, {workers.ask(ProbeTiling{job_of(*this, order)})});
}

Record Trial::probe_lines(u64 order) const {
  return record_of(*this, order, {workers.ask(ProbeLines{job_of(*this, order)})});
}

std::vector<Record> Trial::sweep() const {
  std::vector<Record> records;
  for (u64 order = 1; order <= bound && (records.empty() || records.back().is_orderly()); ++order)
    if (Record record = verify(order); !record.declined()) records.push_back(std::move(record));
  return records;
}

std::optional<u64> Trial::next_supported(u64 from, u64 to) const {
  for (u64 order = from; order <= to; ++order)
    if (!ask_claims(workers, {choice, order, settings}).declined()) return order;
  return std::nullopt;
}

}  // namespace loshu::host

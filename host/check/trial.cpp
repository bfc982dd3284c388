#include "check/trial.hpp"

#include "squares/coverage.hpp"
#include "support/clock.hpp"

namespace loshu::host {
namespace {

Job job_at(const Trial& trial, u64 order) { return {trial.choice, order, trial.settings}; }

template <class Request>
Request with_time_limit(const Trial& trial, Request request) {
  constexpr double small_order_seconds = 10;
  Job& job = request.job;
  if (job.order <= trial.bound && !job.settings.timeout) job.settings.timeout = small_order_seconds;
  return request;
}

template <class Request>
Attempt attempt_each(const Trial& trial, u64 order, std::initializer_list<Rect> parts) {
  const Job job = job_at(trial, order);
  for (const Rect part : parts)
    if (const auto reply = trial.workers.ask(Request{{job, part}}); !reply.passed())
      return {{job, reply, {}}, reply.answer.value_or(part)};
  return {{job, {}, {}}};
}

}  // namespace

Attempt Trial::verify(u64 order) const {
  const Job job = job_at(*this, order);
  return {make_record(job, workers.run_job(with_time_limit(*this, Verify{job, order <= bound})),
                      workers)};
}

Attempt Trial::verify_afresh(const Record& earlier) const {
  const Job job = job_at(*this, earlier.order);
  Attempt alone{
      make_record(job, workers.ask_afresh(with_time_limit(*this, Verify{job, true})), workers)};
  if (alone.passed() && alone.verdict && earlier.verdict &&
      alone.verdict->digest == earlier.verdict->digest)
    return alone;
  alone.reason = (alone.passed() ? "run alone it gives another square than after other jobs"
                                 : alone.reason + "; yet it passed after other jobs") +
                 "; keep nothing from one square to the next, as a static variable does";
  if (!alone.failed()) alone.status = Status::fail;
  return alone;
}

Attempt Trial::probe_tiling(u64 order, u64 other_order) const {
  const Job job = job_at(*this, order);
  return {{job, workers.ask(with_time_limit(*this, ProbeTiling{job, other_order})), {}}};
}

std::optional<Attempt> Trial::explain(u64 order) const {
  const Job job = job_at(*this, order);
  const auto reply = workers.ask(with_time_limit(*this, Explain{job}));
  if (reply.passed() && !reply.answer.has_stages) return std::nullopt;
  return Attempt{{job, reply, {}}, {}, true};
}

// Writers ask for whole rows, up to 32,768 cells; a method may ask its base for any shape.
Attempt Trial::probe_shapes(u64 order) const {
  const u64 n = order, length = std::min<u64>(n, 32'768), side = std::min<u64>(n, 600);
  const u64 band = std::min<u64>(n, 8);
  return attempt_each<ProbeShape>(*this, order,
                                  {{0, 0, 1, length},
                                   {n - band, n - length, band, length},
                                   {0, 0, length, 1},
                                   {n - length, n - band, length, band},
                                   {(n - side) / 2, (n - side) / 2, side, side}});
}

Attempt Trial::probe_lines(u64 order) const {
  const u64 n = order;
  return attempt_each<ProbeLine>(*this, order,
                                 {{0, 0, 1, n},
                                  {0, 0, n, 1},
                                  {n / 2, 0, 1, n},
                                  {0, n / 2, n, 1},
                                  {n - 1, 0, 1, n},
                                  {0, n - 1, n, 1}});
}

Attempts Trial::sweep() const {
  constexpr double most_seconds_on_faults = 2;
  Attempts attempts;
  double seconds_on_faults = 0;
  for (u64 order = 1; order <= bound; ++order) {
    const auto start = Clock::now();
    const Attempt tried = verify(order);
    if (!tried.is_orderly() && method.bridge) seconds_on_faults += seconds_since(start);
    if (!tried.declined()) attempts.push_back(tried);
    if (tried.status == Status::timeout || tried.status == Status::out_of_memory ||
        seconds_on_faults > most_seconds_on_faults) {
      attempts.back().ended_sweep = order < bound;
      break;
    }
  }
  return attempts;
}

std::optional<u64> Trial::next_supported(u64 from, u64 to) const {
  std::optional<u64> found;
  // In ever larger batches, as there may be thousands to pass over.
  for (u64 order = from; order <= to && !found;) {
    std::vector<AskClaims> questions;
    for (u64 next = order; next <= std::min(to, 2 * order - from); ++next)
      questions.push_back({{{choice, next, limits_for_asking(settings)}}});
    workers.ask_each(questions, [&](const ReplyTo<AskClaims>& reply) {
      if (!found && !reply.declined()) found = order;
      ++order;
    });
  }
  return found;
}

}  // namespace loshu::host

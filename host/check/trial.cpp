#include "check/trial.hpp"

#include "squares/coverage.hpp"

namespace loshu::host {
namespace {

Job job_at(const Trial& trial, u64 order) { return {trial.choice, order, trial.settings}; }

template <class Request>
Attempt attempt(const Trial& trial, Request request) {
  constexpr double small_order_seconds = 10;
  const Job job = request.job;
  if (job.order <= trial.bound && !job.settings.timeout)
    request.job.settings.timeout = small_order_seconds;
  auto reply = trial.workers.ask(request);
  if constexpr (std::is_same_v<Request, Verify>) {
    return {make_record(job, std::move(reply), trial.workers)};
  } else if constexpr (std::is_base_of_v<AboutPart, Request>) {
    return {{job, reply, {}}, reply.answer.value_or(request.part)};
  } else {
    return {{job, reply, {}}};
  }
}

template <class Request>
Attempt attempt_each(const Trial& trial, u64 order, std::initializer_list<Rect> parts) {
  Attempt last;
  for (const Rect part : parts)
    if (last.passed()) last = attempt(trial, Request{{job_at(trial, order), part}});
  return last;
}

}  // namespace

Attempt Trial::verify(u64 order) const {
  return attempt(*this, Verify{job_at(*this, order), order <= bound});
}

Attempt Trial::probe_tiling(u64 order) const {
  return attempt(*this, ProbeTiling{job_at(*this, order)});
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
  Attempts attempts;
  for (u64 order = 1; order <= bound; ++order) {
    const Attempt tried = verify(order);
    if (!tried.declined()) attempts.push_back(tried);
    if (tried.status == Status::timeout || tried.status == Status::out_of_memory) break;
  }
  return attempts;
}

std::optional<u64> Trial::next_supported(u64 from, u64 to) const {
  for (u64 order = from; order <= to; ++order)
    if (!ask_claims(workers, job_at(*this, order)).declined()) return order;
  return std::nullopt;
}

}  // namespace loshu::host

// The runner's way with jobs that are timed, or too few for batches.
#include "experiments/runner.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

// How many further passes the properties need is not known ahead, so the bar covers only the first.
std::string caption(const Job& job, double passes) {
  if (passes <= 1) return fmt::format("{} at order {}", job.name, job.order);
  const auto percent = static_cast<u64>(passes * 100);
  return fmt::format("properties: {}% of pass {}", percent % 100, percent / 100 + 1);
}

// None of them is recorded before their last round, so a sweep of many is timed in groups.
constexpr u64 most_taking_turns = 24;

struct TooSlow {};

}  // namespace

void Runner::run_one_by_one() {
  std::map<std::string, std::vector<Queued*>> by_method;
  for (Queued& queued : queue)
    if (!queued.record) by_method[queued.request.job.choice.method].push_back(&queued);
  flush();
  for (const auto& [method, its_jobs] : by_method)
    if (its_jobs.size() > 1) record_declined(its_jobs);
  for (auto first = queue.begin(), last = first; first != queue.end(); first = last) {
    for (u64 to_run = 0; last != queue.end() && to_run < most_taking_turns &&
                         (last == first || take_turns(first->request.job, last->request.job));
         ++last)
      to_run += last->record ? 0 : 1;
    run_in_turns({first, last});
  }
}

// Most jobs of a sweep are declined, and a round trip to a worker for each would take as long as
// the rest. So they are found in one batch. A fault ends it, and is met again in the job's turn.
void Runner::record_declined(const std::vector<Queued*>& jobs) try {
  const auto start = Clock::now();
  std::vector<AskClaims> questions(jobs.size());
  std::ranges::transform(jobs, questions.begin(), [](const Queued* queued) {
    const Job& job = queued->request.job;
    return AskClaims{{job.choice, job.order, {.timeout = 1}, job.folder}};
  });
  workers.ask_each(questions, [&, next = jobs.begin()](ReplyTo<AskClaims> reply) mutable {
    Queued& queued = **next++;
    if (reply.declined())
      queued.record =
          make_record(queued.request.job, {reply, {}, std::move(reply.methods_used)}, workers);
    if (seconds_since(start) > 1) throw TooSlow();
  });
} catch (const TooSlow&) {
  // Nothing is recorded while this waits, so the rest are left to their turns too.
}

void Runner::run_in_turns(std::span<Queued> jobs) {
  const unsigned last_round = timed_rounds(jobs[0].request.job.settings);
  for (unsigned round = 0; round <= last_round; ++round) {
    for (auto& [request, record, samples] : jobs) {
      if (!record) record = run_once(request);
      if (round > 0 && record->passed() && record->stored_line.empty())
        repeat(request, *record, samples);
      work_left -= work_of(request.job.order);
      if (round < last_round) continue;
      if (!samples.empty()) record->timing = combined(samples);
      pass_on(*record);
      record.reset();
    }
  }
  if (!std::exchange(has_stored_runs, false)) return;
  flush();
  folder->drop_runs();
}

void Runner::repeat(const Verify& first, Record& record, std::vector<Timing>& samples) {
  Record again = run_once({.job = record, .loop = true});
  const auto rebuilt = [&](const PluginFile& used) {
    return workers.hash_of(used.name) != used.hash;
  };
  if (std::ranges::any_of(record.libraries, rebuilt)) {
    record = run_once(first);  // the runs so far were of another build
    return samples.clear();
  }
  if (!again.passed()) {
    again.reason += "; it had passed on an earlier repeat";
    record = std::move(again);
    return samples.clear();
  }
  samples.push_back(*again.timing);
  if (again.verdict->digest == record.verdict->digest) return;
  mark_unstable(*record.verdict);
  static_cast<Outcome&>(record) = outcome_of(*record.verdict);
}

Record Runner::run_once(const Verify& request) {
  if (folder == nullptr || timed_rounds(request.job.settings) == 0) return run_now(request);
  has_stored_runs = true;
  if (auto earlier = folder->take_run(request.job)) return std::move(*earlier);
  Record run = run_now(request);
  folder->append_run(run);
  return run;
}

Record Runner::run_now(const Verify& request) {
  const double work = work_of(request.job.order);
  const OnProgress show = [&](Progress progress) {
    show_progress(std::min(progress.passes, 1.0) * work, caption(request.job, progress.passes));
  };
  flush();
  show({});
  Record record = make_record(request.job, workers.run_job(request, show), workers);
  if (record.verdict) work_done += work;
  return record;
}

}  // namespace loshu::host

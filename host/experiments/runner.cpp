#include "experiments/picturing.hpp"
#include "experiments/run.hpp"
#include "worker/batches.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

// How many further passes the properties need is not known ahead, so the bar covers only the first.
std::string caption(const Job& job, double passes) {
  if (passes <= 1) return fmt::format("{} at order {}", job.name, job.order);
  const auto percent = static_cast<u64>(passes * 100);
  return fmt::format("properties: {}% of pass {}", percent % 100, percent / 100 + 1);
}

// After the first run of each job, which gives its verdict and is the warm-up.
unsigned timed_rounds(const Settings& settings) {
  return settings.repeats > 1 ? settings.repeats : 0;
}

// For the progress bar, in cells. Even the smallest job takes as long as a few thousand.
double work_of(u64 order) { return static_cast<double>(order * order) + 4000; }

// Fewer are over too soon for batches to matter, and their times are better taken alone.
bool has_many_small_jobs(const Experiment& experiment) {
  constexpr u64 many = 200;
  u64 count = 0;
  for (const u64 order : experiment.orders)
    if (order <= largest_small_order && (count += experiment.jobs_at(order)) >= many) return true;
  return false;
}

// None of them is recorded before their last round, so a sweep of many is timed in groups.
constexpr u64 most_taking_turns = 24;

struct TooSlow {};

struct Queued {
  Verify request;
  std::optional<Record> record{};
  std::vector<Timing> samples{};
};

// Walks the plan, and holds only a short queue of the jobs ahead, all of one experiment.
struct Runner {
  void run(const std::vector<Group>& groups) {
    // Not every method can keep its worker, so each should have several jobs to run when it has
    // one.
    const std::size_t longest_queue =
        std::clamp<std::size_t>(16 * workers.catalogue().methods().size(), 2048, 16'384);
    for (const auto& [experiment, order, jobs] : groups)
      work_left +=
          work_of(order) * static_cast<double>(jobs * (timed_rounds(experiment->settings) + 1));
    bool uses_batches = false;
    for (const Experiment* previous = nullptr; const Group& group : groups) {
      const Experiment& experiment = *group.experiment;
      if (std::exchange(previous, &experiment) != &experiment) {
        run_queue();
        uses_batches = !workers.options().in_process && has_many_small_jobs(experiment);
      }
      experiment.for_each_job(group.order, [&](Job&& job) {
        const bool is_for_batch = uses_batches && !job.is_timed();
        if (is_for_batch != queue_is_for_batches || queue.size() >= longest_queue) run_queue();
        queue_is_for_batches = is_for_batch;
        Queued& queued = queue.emplace_back();
        if (folder != nullptr) queued.record = folder->kept_record(job);
        queued.request = {std::move(job), picturing.may_need(experiment, group.order)};
      });
    }
    run_queue();
  }

  void run_queue() {
    queue_is_for_batches ? run_in_batches() : run_one_by_one();
    queue.clear();
  }

  void pass_on(Record& record) {
    picturing.settle(record);
    if (folder != nullptr) folder->add(record);
    on_record(record);
  }

  // Before each wait, so that a kill loses no record.
  void flush() const {
    if (folder != nullptr) folder->flush();
  }

  void show_progress(double further_work, std::string_view text) const {
    workers.front_end().show_progress((work_done + further_work) / (work_done + work_left), text);
  }

  void run_in_batches() {
    std::vector<Verify> requests;
    std::vector<Queued*> askers;
    requests.reserve(queue.size());
    for (Queued& queued : queue) {
      if (queued.record) continue;
      requests.push_back(std::move(queued.request));
      askers.push_back(&queued);
    }
    u64 order = requests.empty() ? 0 : requests[0].job.order;
    auto next = queue.begin();
    const auto catch_up = [&] {
      for (; next != queue.end() && next->record; next++->record.reset()) {
        work_left -= work_of(order = next->record->order);
        if (next->record->stored_line.empty()) work_done += work_of(order);
        pass_on(*next->record);
      }
    };
    const auto on_reply = [&](std::size_t place, Job job, ReplyTo<Verify> reply) {
      askers[place]->record = make_record(std::move(job), std::move(reply), workers);
    };
    batches.run(std::move(requests), on_reply, [&] {
      catch_up();
      flush();
      show_progress(0, fmt::format("order {}", order));
    });
    catch_up();
  }

  void run_one_by_one() {
    std::map<std::string, std::vector<Queued*>> by_method;
    for (Queued& queued : queue)
      if (!queued.record) by_method[queued.request.job.choice.method].push_back(&queued);
    flush();
    for (const auto& [method, its_jobs] : by_method)
      if (its_jobs.size() > 1) record_declined(its_jobs);
    // Timed jobs of one order take turns, so that whatever else the machine does falls on all
    // alike.
    const auto take_turns = [](const Job& a, const Job& b) {
      return timed_rounds(a.settings) > 0 && a.order == b.order;
    };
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
  void record_declined(const std::vector<Queued*>& jobs) try {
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

  void run_in_turns(std::span<Queued> jobs) {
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

  void repeat(const Verify& first, Record& record, std::vector<Timing>& samples) {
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

  Record run_once(const Verify& request) {
    if (folder == nullptr || timed_rounds(request.job.settings) == 0) return run_now(request);
    has_stored_runs = true;
    if (auto earlier = folder->take_run(request.job)) return std::move(*earlier);
    Record run = run_now(request);
    folder->append_run(run);
    return run;
  }

  Record run_now(const Verify& request) {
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

  Workers& workers;
  ResultsFolder* folder;
  const OnRecord& on_record;
  Batches batches{workers};
  Picturing picturing{};
  std::vector<Queued> queue{};
  bool queue_is_for_batches = false, has_stored_runs = false;
  double work_done = 0, work_left = 0;
};

}  // namespace

void run_jobs(const Manifest& manifest, Workers& workers, ResultsFolder* folder,
              const OnRecord& on_record) {
  Runner{workers, folder, on_record}.run(manifest.groups());
}

Record make_record(Job job, ReplyTo<Verify> reply, Workers& workers) {
  Words used = std::move(reply.methods_used);
  const auto add = [&](const std::string& method) {
    const auto place = std::ranges::lower_bound(used, method);
    if (place == used.end() || *place != method) used.insert(place, method);
  };
  add(job.choice.method);
  // A worker that died has not said what it loaded, so anything that the job names counts too.
  for (const auto& [key, value] : job.choice.params) {
    const auto* name = reply.is_orderly() ? nullptr : std::get_if<std::string>(&value);
    if (const MethodInfo* base = name != nullptr ? workers.catalogue().find(*name) : nullptr)
      add(base->name);
  }
  Record record{std::move(job), std::move(static_cast<Outcome&>(reply)), std::move(reply.answer)};
  for (const std::string& method : used)
    record.libraries.push_back({method, workers.hash_of(method)});
  return record;
}

}  // namespace loshu::host

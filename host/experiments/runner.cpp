#include "experiments/run.hpp"

#include "support/clock.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

// Records are all that a report has, so a few of them carry a picture: those of the orders nearest
// a size at which the pattern shows and the numbers can still be read.
constexpr u64 most_pictured_variants = 48;

std::vector<u64> pictured_orders(std::vector<u64> orders) {
  constexpr u64 most = 6, ideal = 12;
  std::ranges::stable_sort(orders, {}, [](u64 n) { return n > ideal ? n - ideal : ideal - n; });
  orders.resize(std::min<u64>(orders.size(), most));
  return orders;
}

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

// None of them is recorded before their last round, so a sweep of many is timed in groups.
constexpr u64 most_taking_turns = 24;

struct TooSlow {};

struct Queued {
  Job job;
  bool with_picture;
  std::optional<Record> record{};
  std::vector<Timing> samples{};
};

// Walks the plan, and holds only a short queue of the jobs ahead.
struct Runner {
  void run(const std::vector<Group>& groups) {
    constexpr std::size_t longest_queue = 1024;
    for (const auto& [experiment, order] : groups)
      cells_left += static_cast<double>(Wide{order} * order * experiment->jobs_per_order *
                                        (timed_rounds(experiment->settings) + 1));
    std::vector<u64> pictured;
    for (const Experiment* previous = nullptr; const Group& group : groups) {
      if (std::exchange(previous, group.experiment) != group.experiment)
        pictured = pictured_orders(group.experiment->orders);
      u64 pictures = std::ranges::count(pictured, group.order) * most_pictured_variants;
      group.experiment->for_each_job(group.order, [&](Job job) {
        if (queue.size() >= longest_queue && !take_turns(queue.back().job, job)) run_queue();
        queue.push_back({std::move(job), pictures > 0 && pictures-- > 0});
      });
    }
    run_queue();
  }

  // Timed jobs of one order take turns, so that whatever else the machine does falls on all alike.
  static bool take_turns(const Job& a, const Job& b) {
    return timed_rounds(a.settings) > 0 && a.order == b.order && a.experiment == b.experiment;
  }

  void run_queue() {
    std::map<std::string, std::vector<Queued*>> by_method;
    RecordsByJob& finished = resumed.finished;
    for (Queued& queued : queue) {
      if (const auto found = finished.empty() ? finished.end() : finished.find(queued.job.key());
          found != finished.end()) {
        queued.record = std::move(found->second);
      } else {
        by_method[queued.job.choice.method].push_back(&queued);
      }
    }
    for (const auto& [method, its_jobs] : by_method)
      if (its_jobs.size() > 1) record_declined(its_jobs);
    for (auto first = queue.begin(), last = first; first != queue.end(); first = last) {
      for (u64 to_run = 0; last != queue.end() && to_run < most_taking_turns &&
                           (last == first || take_turns(first->job, last->job));
           ++last)
        to_run += last->record ? 0 : 1;
      run_in_turns({first, last});
    }
    queue.clear();
  }

  // Most jobs of a sweep are declined, and a round trip to a worker for each would take as long as
  // the rest. So they are found in one batch. A fault ends it, and is met again in the job's turn.
  void record_declined(const std::vector<Queued*>& jobs) try {
    const auto start = Clock::now();
    std::vector<AskClaims> questions(jobs.size());
    std::ranges::transform(jobs, questions.begin(), [](const Queued* queued) {
      return AskClaims{{queued->job.choice, queued->job.order, {.timeout = 1}, queued->job.folder}};
    });
    workers.ask_each(questions, [&, next = jobs.begin()](ReplyTo<AskClaims> reply) mutable {
      Queued& queued = **next++;
      if (reply.declined())
        queued.record =
            make_record(queued.job, {reply, {}, std::move(reply.methods_used)}, workers);
      if (seconds_since(start) > 1) throw TooSlow();
    });
  } catch (const TooSlow&) {
    // Nothing is recorded while this waits, so the rest are left to their turns too.
  }

  void run_in_turns(std::span<Queued> jobs) {
    const unsigned last_round = timed_rounds(jobs[0].job.settings);
    for (unsigned round = 0; round <= last_round; ++round) {
      for (auto& [job, with_picture, record, samples] : jobs) {
        if (!record) record = run_once({job, with_picture});
        if (round > 0 && record->passed() && record->stored_line.empty())
          repeat({job, with_picture}, *record, samples);
        cells_left -= static_cast<double>(job.order * job.order);
        if (round < last_round) continue;
        if (!samples.empty()) record->timing = combined(samples);
        if (folder != nullptr && record->stored_line.empty()) folder->append(*record);
        on_record(std::move(*record));
      }
    }
    if (folder != nullptr && std::exchange(has_stored_runs, false)) folder->drop_runs();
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
    if (auto earlier = resumed.take_run(request.job)) return std::move(*earlier);
    Record run = run_now(request);
    folder->append_run(run);
    return run;
  }

  Record run_now(const Verify& request) {
    const auto cells = static_cast<double>(request.job.order * request.job.order);
    const OnProgress show = [&](Progress progress) {
      workers.front_end().show_progress(
          (cells_done + std::min(progress.passes, 1.0) * cells) / (cells_done + cells_left),
          caption(request.job, progress.passes));
    };
    show({});
    Record record = make_record(request.job, workers.run_job(request, show), workers);
    if (record.verdict) cells_done += cells;
    return record;
  }

  Workers& workers;
  Resumed resumed;
  ResultsFolder* folder;
  const std::function<void(Record)>& on_record;
  std::vector<Queued> queue{};
  double cells_done = 0, cells_left = 0;
  bool has_stored_runs = false;
};

}  // namespace

void run_jobs(const Manifest& manifest, Workers& workers, Resumed resumed, ResultsFolder* folder,
              const std::function<void(Record)>& on_record) {
  Runner{workers, std::move(resumed), folder, on_record}.run(manifest.groups());
}

Record make_record(Job job, ReplyTo<Verify> reply, Workers& workers) {
  std::set<std::string> used(reply.methods_used.begin(), reply.methods_used.end());
  used.insert(job.choice.method);
  // A worker that died has not said what it loaded, so anything that the job names counts too.
  for (const auto& [key, value] : job.choice.params) {
    const auto* name = reply.is_orderly() ? nullptr : std::get_if<std::string>(&value);
    if (const MethodInfo* base = name != nullptr ? workers.catalogue().find(*name) : nullptr)
      used.insert(base->name);
  }
  Record record{std::move(job), reply, std::move(reply.answer)};
  for (const std::string& method : used)
    record.libraries.push_back({method, workers.hash_of(method)});
  return record;
}

}  // namespace loshu::host

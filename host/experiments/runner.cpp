#include "experiments/runner.hpp"

#include <fmt/format.h>

#include <numeric>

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
std::string caption(const JobId& job, double passes) {
  if (passes <= 1) return fmt::format("{} at order {}", job.name, job.order);
  const auto percent = static_cast<u64>(passes * 100);
  return fmt::format("properties: {}% of pass {}", percent % 100, percent / 100 + 1);
}

Timing combined(const std::vector<Timing>& samples) {
  const auto sorted = [&](double Timing::*member) {
    std::vector<double> values(samples.size());
    std::ranges::transform(samples, values.begin(), member);
    std::ranges::sort(values);
    return values;
  };
  const auto median = [](const std::vector<double>& values) {
    return std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]);
  };
  const auto wall = sorted(&Timing::wall);
  return {median(sorted(&Timing::construct_cpu)),
          median(wall),
          wall.front(),
          wall.back() - wall.front(),
          std::ranges::max(samples, {}, &Timing::peak_bytes).peak_bytes,
          static_cast<unsigned>(samples.size()),
          samples.front().note};
}

// Walks one experiment after another, and holds only a short queue of the jobs ahead.
class Runner {
 public:
  Runner(const Plan& plan, Workers& workers, RecordsByJob finished,
         const std::function<void(Record)>& on_record)
      : plan_(plan), workers_(workers), finished_(std::move(finished)), on_record_(on_record) {}

  void run(const std::vector<Group>& groups) {
    constexpr std::size_t longest_queue = 1024;
    for (const auto& [experiment, order] : groups)
      cells_left_ += static_cast<double>(Wide{order} * order * experiment->jobs_per_order *
                                         (timed_rounds(*experiment) + 1));
    std::vector<u64> pictured;
    for (const Group& group : groups) {
      // The jobs of an order are timed together, so then the queue may end only between orders.
      if (group.experiment != experiment_ || queue_.size() >= longest_queue) run_queue();
      if (std::exchange(experiment_, group.experiment) != experiment_)
        pictured = pictured_orders(experiment_->orders);
      u64 pictures = std::ranges::count(pictured, group.order) * most_pictured_variants;
      experiment_->for_each_job(group.order, [&](JobId job) {
        if (queue_.size() >= longest_queue && timed_rounds(*experiment_) == 0) run_queue();
        queue_.push_back({std::move(job), pictures > 0 && pictures-- > 0});
      });
    }
    run_queue();
  }

 private:
  struct Entry {
    JobId id;
    bool with_picture;
    std::optional<Record> record{};
    std::vector<Timing> samples{};
  };

  static unsigned timed_rounds(const Experiment& experiment) {
    return experiment.settings.repeats > 1 ? experiment.settings.repeats : 0;
  }

  void run_queue() {
    std::map<std::string, std::vector<Entry*>> by_method;
    for (Entry& entry : queue_) {
      auto found =
          finished_.empty() ? RecordsByJob::node_type() : finished_.extract(entry.id.key());
      if (found) entry.record = std::move(found.mapped());
      if (!found) by_method[entry.id.choice.method].push_back(&entry);
    }
    for (const auto& [method, entries] : by_method)
      if (entries.size() > 1) record_declined(entries);

    for (auto first = queue_.begin(), last = first; first != queue_.end(); first = last) {
      ++last;
      while (timed_rounds(*experiment_) > 0 && last != queue_.end() &&
             last->id.order == first->id.order)
        ++last;
      run_in_turns({first, last});
    }
    queue_.clear();
  }

  // Most jobs of a sweep are declined, and a round trip to a worker for each would take as long as
  // the rest. So they are found in one batch. A fault ends it, and is met again in the job's turn.
  void record_declined(const std::vector<Entry*>& entries) {
    std::vector<AskClaims> questions;
    questions.reserve(entries.size());
    for (const Entry* entry : entries)
      questions.push_back({{entry->id.choice, entry->id.order, {.timeout = 1}, plan_.folder}});
    auto next = entries.begin();
    workers_.ask_each(questions, [&](ReplyTo<AskClaims> reply) {
      Entry& entry = **next++;
      if (reply.declined())
        entry.record = make_record(entry.id, experiment_->settings,
                                   {reply, {}, std::move(reply.methods_used)}, workers_);
    });
  }

  // The first run of each job gives its verdict, and is the warm-up. Then the methods take turns,
  // so that whatever else the machine is doing falls on all alike.
  void run_in_turns(std::span<Entry> entries) {
    for (unsigned round = 0; round <= timed_rounds(*experiment_); ++round) {
      for (Entry& entry : entries) {
        if (!entry.record) {
          entry.record = run_once(entry.id, entry.with_picture, false);
        } else if (round > 0 && entry.record->passed() && entry.record->stored_line.empty()) {
          repeat(entry.id, *entry.record, entry.samples);
        }
        cells_left_ -= static_cast<double>(entry.id.order * entry.id.order);
      }
    }
    for (Entry& entry : entries) {
      if (!entry.samples.empty()) entry.record->timing = combined(entry.samples);
      on_record_(std::move(*entry.record));
    }
  }

  void repeat(const JobId& id, Record& record, std::vector<Timing>& samples) {
    Record again = run_once(id, false, true);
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

  Record run_once(const JobId& id, bool with_picture, bool loop) {
    const auto cells = static_cast<double>(id.order * id.order);
    const OnProgress show = [&](Progress progress) {
      workers_.front_end().show_progress(
          (cells_done_ + std::min(progress.passes, 1.0) * cells) / (cells_done_ + cells_left_),
          caption(id, progress.passes));
    };
    show({});
    const Settings& settings = experiment_->settings;
    auto reply = workers_.ask(
        Verify{{id.choice, id.order, settings, plan_.folder}, with_picture, loop}, show);
    if (reply.answer.verdict) cells_done_ += cells;
    return make_record(id, settings, std::move(reply), workers_);
  }

  const Plan& plan_;
  Workers& workers_;
  RecordsByJob finished_;
  const std::function<void(Record)>& on_record_;
  const Experiment* experiment_ = nullptr;  // of the jobs in the queue
  std::vector<Entry> queue_;
  double cells_done_ = 0, cells_left_ = 0;
};

}  // namespace

void run_jobs(const Manifest& manifest, Workers& workers, RecordsByJob finished,
              const std::function<void(Record)>& on_record) {
  Runner(manifest.plan, workers, std::move(finished), on_record).run(manifest.groups());
}

Record make_record(JobId job, const Settings& settings, ReplyTo<Verify> reply, Workers& workers) {
  std::set<std::string> used(reply.methods_used.begin(), reply.methods_used.end());
  used.insert(job.choice.method);
  // A worker that died has not said what it loaded, so anything that the job names counts too.
  for (const auto& [key, value] : job.choice.params) {
    const auto* name = reply.is_orderly() ? nullptr : std::get_if<std::string>(&value);
    if (const MethodInfo* base = name != nullptr ? workers.catalogue().find(*name) : nullptr)
      used.insert(base->name);
  }
  Record record{std::move(job), reply, std::move(reply.answer), settings};
  for (const std::string& method : used)
    record.libraries.push_back({method, workers.hash_of(method)});
  return record;
}

}  // namespace loshu::host

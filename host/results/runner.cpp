#include "results/runner.hpp"

#include "results/refusals.hpp"
#include "support/terminal.hpp"

#include <fmt/format.h>

#include <numeric>

namespace loshu::host {
namespace {

// Records are all that a report has, so a few of them carry a picture: those of the orders nearest
// a size at which the pattern shows and the numbers can still be read.
class PictureChoice {
 public:
  bool wants(const Group& group, std::size_t variant) {
    constexpr std::size_t most_orders = 6, most_variants = 48;
    constexpr u64 ideal = 12;
    if (std::exchange(experiment_, group.experiment) != group.experiment) {
      orders_ = experiment_->orders;
      std::ranges::stable_sort(orders_, {},
                               [](u64 n) { return n > ideal ? n - ideal : ideal - n; });
      orders_.resize(std::min(orders_.size(), most_orders));
    }
    return variant < most_variants && std::ranges::count(orders_, group.order) > 0;
  }

 private:
  const Experiment* experiment_ = nullptr;
  std::vector<u64> orders_;
};

// How many further passes the properties need is not known ahead, so the bar covers only the first.
std::string caption(const Variant& variant, u64 order, double passes) {
  if (passes <= 1) return fmt::format("{} at order {}", variant.name, order);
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

class Runner {
 public:
  Runner(const Plan& plan, Workers& workers, const FinishedJobs& finished,
         const OnRecord& on_record)
      : plan_(plan), workers_(workers), finished_(finished), on_record_(on_record) {}

  std::vector<Record> run(const std::vector<Group>& groups) {
    std::size_t jobs = 0;
    for (const Group& group : groups) {
      jobs += group.experiment->variants.size();
      cells_left_ += group.cells_per_job() * static_cast<double>(group.experiment->variants.size());
    }
    records_.reserve(jobs);
    for (ahead_ = groups; !ahead_.empty(); ahead_ = ahead_.subspan(1)) run_group(ahead_.front());
    return std::move(records_);
  }

 private:
  struct Entry {
    const Variant* variant;
    Record record;
    bool fresh;
    std::vector<Timing> samples{};
    bool is_timed() const { return fresh && record.status == Status::pass; }
  };

  // The first run of each job gives its verdict, and is the warm-up. Then the methods take turns,
  // so that whatever else the machine is doing falls on all alike.
  void run_group(const Group& group) {
    const Experiment& experiment = *group.experiment;
    const unsigned rounds = experiment.settings.repeats > 1 ? experiment.settings.repeats : 0;
    std::vector<Entry> entries;
    for (std::size_t v = 0; v < experiment.variants.size(); ++v) {
      entries.push_back(first_run(group, experiment.variants[v], pictures_.wants(group, v)));
      if (rounds == 0) deliver(entries);
    }
    for (unsigned round = 0; round < rounds; ++round)
      for (Entry& entry : entries)
        if (entry.is_timed()) repeat(group, entry);
    deliver(entries);
  }

  Entry first_run(const Group& group, const Variant& variant, bool picture) {
    const auto found = finished_.empty()
                           ? finished_.end()
                           : finished_.find(job_key(*group.experiment, variant, group.order));
    const bool fresh = found == finished_.end();
    Entry entry{&variant, fresh ? run_once(group, variant, picture, false) : found->second, fresh};
    cells_left_ -= group.cells_per_job();
    if (entry.is_timed())
      cells_left_ += group.cells_per_job() - static_cast<double>(group.order * group.order);
    return entry;
  }

  void repeat(const Group& group, Entry& entry) {
    Record again = run_once(group, *entry.variant, false, true);
    cells_left_ -= static_cast<double>(group.order * group.order);
    if (again.status != Status::pass) {
      again.reason += "; it had passed on an earlier repeat";
      entry.record = std::move(again);
      entry.samples.clear();
      return;
    }
    entry.samples.push_back(*again.timing);
    Judgement& first = *entry.record.judgement;
    if (again.judgement->digest == first.digest) return;
    first.problems.push_back(changed_digest());
    entry.record.status = Status::fail;
    entry.record.reason = "unstable: " + first.problems.back().message;
  }

  Record run_once(const Group& group, const Variant& variant, bool picture, bool loop) {
    const auto cells = static_cast<double>(group.order * group.order);
    const auto show = [&](double passes) {
      bar_.show((cells_done_ + std::min(passes, 1.0) * cells) / (cells_done_ + cells_left_),
                caption(variant, group.order, passes));
    };
    show(0);
    Job job{Task::verify, variant.choice, group.order, group.experiment->settings, plan_.folder};
    job.picture = picture;
    job.loop = loop;
    std::optional<Record> refusal = refusals_.find(variant, job, ahead_);
    Record record = refusal ? std::move(*refusal) : workers_.run(job, show).record;
    record.experiment = group.experiment->name;
    record.label = variant.label;
    record.name = variant.name;
    if (record.judgement) cells_done_ += cells;
    return record;
  }

  void deliver(std::vector<Entry>& entries) {
    for (Entry& entry : entries) {
      if (!entry.samples.empty()) entry.record.timing = combined(entry.samples);
      on_record_(entry.record, entry.fresh);
      records_.push_back(std::move(entry.record));
    }
    entries.clear();
  }

  const Plan& plan_;
  Workers& workers_;
  const FinishedJobs& finished_;
  const OnRecord& on_record_;
  std::vector<Record> records_;
  std::span<const Group> ahead_;  // from the group being run
  Refusals refusals_{workers_};
  PictureChoice pictures_;
  ProgressBar bar_;
  double cells_done_ = 0, cells_left_ = 0;
};

}  // namespace

std::vector<Record> run_groups(const Plan& plan, const std::vector<Group>& groups, Workers& workers,
                               const FinishedJobs& finished, const OnRecord& on_record) {
  return Runner(plan, workers, finished, on_record).run(groups);
}

}  // namespace loshu::host

#include "experiments/runner.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

// Fewer are over too soon for batches to matter, and their times are better taken alone.
bool has_many_small_jobs(const Experiment& experiment) {
  constexpr u64 many = 200;
  u64 count = 0;
  for (const u64 order : experiment.orders)
    if (order <= largest_small_order && (count += experiment.jobs_at(order)) >= many) return true;
  return false;
}

}  // namespace

void Runner::run(const std::vector<Group>& groups) {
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
      const bool joins_last = !queue.empty() && take_turns(queue.back().request.job, job);
      if (is_for_batch != queue_is_for_batches ||
          queue.size() >= (joins_last ? 2 : 1) * longest_queue)
        run_queue();
      queue_is_for_batches = is_for_batch;
      Queued& queued = queue.emplace_back();
      if (folder != nullptr) queued.record = folder->kept_record(job);
      queued.request = {std::move(job), picturing.may_need(experiment, group.order)};
    });
  }
  run_queue();
}

void Runner::run_queue() {
  queue_is_for_batches ? run_in_batches() : run_one_by_one();
  queue.clear();
}

void Runner::pass_on(Record& record) {
  picturing.settle(record);
  if (folder != nullptr) folder->add(record);
  on_record(record);
}

// Before each wait, so that a kill loses no record.
void Runner::flush() const {
  if (folder != nullptr) folder->flush();
}

void Runner::show_progress(double further_work, std::string_view text) const {
  workers.front_end().show_progress((work_done + further_work) / (work_done + work_left), text);
}

void Runner::run_in_batches() {
  std::vector<Verify*> requests;
  std::vector<Queued*> askers;
  for (Queued& queued : queue) {
    if (queued.record) continue;
    requests.push_back(&queued.request);
    askers.push_back(&queued);
  }
  u64 order = requests.empty() ? 0 : requests[0]->job.order;
  auto next = queue.begin();
  const auto catch_up = [&] {
    for (; next != queue.end() && next->record; next++->record.reset()) {
      work_left -= work_of(order = next->record->order);
      if (next->record->stored_line.empty()) work_done += work_of(order);
      pass_on(*next->record);
    }
  };
  const auto on_reply = [&](std::size_t place, Job&& job, ReplyTo<Verify>&& reply) {
    askers[place]->record = make_record(std::move(job), std::move(reply), workers);
  };
  batches.run(requests, on_reply, [&] {
    catch_up();
    flush();
    show_progress(0, fmt::format("order {}", order));
  });
  catch_up();
}

Record make_record(Job job, ReplyTo<Verify>&& reply, Workers& workers) {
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

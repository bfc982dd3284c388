#include "scheduler/scheduler.hpp"

#include "scheduler/process_worker.hpp"

namespace loshu::host {
namespace {

// Limits on retries. A sweep may fail thousands of times by design, and a long job is not worth
// doing twice.
constexpr unsigned max_confirmed_failures = 3;
constexpr double max_retried_seconds = 2;

// A round trip takes longer than a small job, so many are sent at once.
constexpr u64 min_batch_size = 16, max_batch_size = 256;
// Measuring so many cells is worth a round trip of its own.
constexpr u64 max_cells_in_batch = 1 << 14;

u64 cells_sent_with(const AnyRequest& request) {
  const auto* measuring = std::get_if<TakeMeasure>(&request);
  return measuring != nullptr ? measuring->cells.size() : 0;
}

// Whether an earlier request in the same worker might have caused this reply.
bool may_be_due_to_earlier_request(const AnyRequest& request, const RawReply& reply) {
  // A hang is too slow to wait for twice, and part of a file may have been written.
  return reply.failed() && reply.status != Status::timeout && !reply.was_killed() &&
         !std::holds_alternative<Write>(request);
}

// The reply that counts, when a request failed in its method's worker and was tried again. A job
// that passes only in a new worker still fails, unless it had run out of memory: what earlier jobs
// leaked is not charged to it.
RawReply reconcile(RawReply first, RawReply retry) {
  if (retry.failed() || first.status == Status::out_of_memory) return retry;
  first.reason +=
      "; run alone it does not fail, so the cause is chance, or something that an earlier job "
      "left, such as a static variable";
  return first;
}

}  // namespace

void Scheduler::Queue::put_back(Task task) {
  const auto place = std::ranges::upper_bound(waiting, task.index, {}, &Task::index);
  waiting.insert(place, std::move(task));
}

void Scheduler::run(std::span<const AnyRequest> requests, const Options& options) {
  Queues queues;
  for (std::size_t index = 0; index < requests.size(); ++index) {
    const std::string key = options.is_shared ? "" : job_of(requests[index]).variant.method;
    Queue& queue = queues[key];
    queue.history = &histories_[key];
    queue.waiting.push_back({&requests[index], index});
  }
  const u64 memory_limit = job_of(requests[0]).settings.memory;
  const u64 max_workers = std::min(options.max_workers, pool_.capacity());
  std::vector<RunningBatch> batches;  // an exception kills their workers
  while (true) {
    while (batches.size() < max_workers) {
      const auto queue = next_queue(queues);
      if (queue == queues.end()) break;
      batches.push_back(start_batch(queue, max_workers));
    }
    if (batches.empty()) return;
    if (options.before_wait) options.before_wait();
    wait_for_any(batches);
    for (RunningBatch& batch : batches) collect_replies(batch, options, memory_limit);
    std::erase_if(batches, [](const RunningBatch& batch) { return !batch.worker; });
  }
}

// The queue with the earliest task that can start, as records are written in order.
Scheduler::Queues::iterator Scheduler::next_queue(Queues& queues) {
  auto best = queues.end();
  for (auto next = queues.begin(); next != queues.end(); ++next) {
    const auto& [history, waiting, busy_workers] = next->second;
    // Two copies of a program might well use one file, so such a method gets a single worker.
    const bool is_parallel_safe = history->has_completed_job && !history->runs_programs;
    if (waiting.empty() || (busy_workers > 0 && !is_parallel_safe)) continue;
    if (best == queues.end() || waiting.front().index < best->second.waiting.front().index)
      best = next;
  }
  return best;
}

Scheduler::RunningBatch Scheduler::start_batch(Queues::iterator queue, u64 max_workers) {
  std::deque<Task>& waiting = queue->second.waiting;
  if (waiting.front().first_failure) pool_.kill_idle(queue->first);
  auto worker = pool_.take_idle(queue->first);
  const bool is_used = worker != nullptr;
  RunningBatch batch{queue, is_used ? std::move(worker) : pool_.start_worker(), is_used};

  const u64 size = std::clamp<u64>(waiting.size() / max_workers, min_batch_size, max_batch_size);
  std::vector<const AnyRequest*> requests;
  u64 cells = 0;
  // The batch ends before a retry, which must be the first task in its worker.
  do {
    cells += cells_sent_with(*requests.emplace_back(waiting.front().request));
    batch.tasks.push_back(std::move(waiting.front()));
    waiting.pop_front();
  } while (requests.size() < size && cells < max_cells_in_batch && !waiting.empty() &&
           !waiting.front().first_failure);
  batch.worker->start(requests);
  ++queue->second.busy_workers;
  return batch;
}

void Scheduler::wait_for_any(const std::vector<RunningBatch>& batches) const {
  std::vector<pollfd> descriptors;
  for (const RunningBatch& batch : batches) batch.worker->add_descriptors(descriptors);
  if (descriptors.empty()) return;
  front_end_.defer_interrupts([&] {
    front_end_.check_interrupt();
    poll(descriptors.data(), descriptors.size(), health_check_interval.count());
  });
}

void Scheduler::handle_reply(RunningBatch& batch, RawReply reply, const Options& options) {
  Task task = std::move(batch.tasks.front());
  batch.tasks.pop_front();
  Queue& queue = batch.queue->second;
  History& history = *queue.history;
  const bool is_job = std::holds_alternative<Verify>(*task.request) ||
                      std::holds_alternative<TakeMeasure>(*task.request);
  batch.has_completed_job |= is_job && !reply.is_fault() && !reply.is_unsupported();
  const double seconds = seconds_since(std::exchange(batch.task_started, Clock::now()));
  const bool was_worker_used = std::exchange(batch.is_worker_used, true);
  if (reply.was_killed()) pool_.kill_all_idle();  // a `killall` may reach them next

  const bool is_worth_retrying =
      options.is_shared || reply.status == Status::out_of_memory ||
      (history.confirmed_failures < max_confirmed_failures && seconds <= max_retried_seconds);
  if (was_worker_used && is_worth_retrying && may_be_due_to_earlier_request(*task.request, reply)) {
    task.first_failure = std::make_unique<RawReply>(std::move(reply));
    queue.put_back(std::move(task));
    batch.is_trusted = false;
    return;
  }
  // In the shared worker, the first failure may have been another plugin's doing.
  if (task.first_failure && !options.is_shared) {
    if (reply.failed()) ++history.confirmed_failures;
    reply = reconcile(std::move(*task.first_failure), std::move(reply));
  }
  options.on_reply(task.index, std::move(reply));
}

// When the batch is over, its worker goes back to the pool or is killed. An untrusted batch's
// replies are dropped, but it is left to finish, so that no external program is killed half way.
void Scheduler::collect_replies(RunningBatch& batch, const Options& options, u64 memory_limit) {
  for (RawReply& reply : batch.worker->collect_replies(options.on_progress))
    if (batch.is_trusted) handle_reply(batch, std::move(reply), options);
  if (batch.worker->is_busy()) return;

  auto& [key, queue] = *batch.queue;
  for (; !batch.tasks.empty(); batch.tasks.pop_back())
    queue.put_back(std::move(batch.tasks.back()));
  --queue.busy_workers;
  auto worker = std::move(batch.worker);
  if (!batch.is_trusted || !worker->is_reusable()) return;
  queue.history->has_completed_job |= batch.has_completed_job;
  queue.history->runs_programs |= worker->has_run_programs();
  pool_.put_back(key, std::move(worker), memory_limit);
}

}  // namespace loshu::host

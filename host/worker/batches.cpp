#include "worker/batches.hpp"

#include <thread>

namespace loshu::host {
namespace {

constexpr std::size_t largest_batch = 512;

}  // namespace

void Batches::run(std::span<Verify* const> requests, const OnReply& on_reply,
                  const std::function<void()>& before_waiting) {
  if (requests.empty()) return;
  limits_ = requests[0]->job.settings;
  most_lanes_ = std::min<u64>(threads_or_all(limits_.threads), workers_.pool_.most_at_once());
  tickets_.clear();
  tickets_.reserve(requests.size());
  for (Verify* request : requests) {
    Method& method = methods_[request->job.choice.method];
    method.name = request->job.choice.method;
    method.waiting.push_back(&tickets_.emplace_back(Ticket{std::move(*request), &method}));
  }
  open_ = tickets_;
  while (true) {
    while (lanes_.size() < most_lanes_ && start_batch(on_reply)) continue;
    if (lanes_.empty()) return;
    const auto due = Clock::now() + std::chrono::microseconds(300);
    before_waiting();
    std::vector<WorkerProcess*> busy;
    bool is_any_nearly_done = false;
    for (const Lane& lane : lanes_) {
      busy.push_back(lane.worker.get());
      is_any_nearly_done |= lane.tickets.size() - lane.answered < 32;
    }
    workers_.front_end_.defer_interrupts([&] {
      // Waking for each reply would take a core from the workers.
      if (!is_any_nearly_done) std::this_thread::sleep_until(due);
      workers_.wait_for_any(busy);
    });

    // After a rebuild, any worker may hold the old build.
    const u64 rebuilds = workers_.rebuilds_;
    for (Lane& lane : lanes_)
      if (workers_.rebuilds_ == rebuilds) take_replies(lane, on_reply);
    for (Lane& lane : lanes_) {
      if (workers_.rebuilds_ != rebuilds) lane.worker.reset();
      if (!lane.worker || !lane.worker->is_busy()) end_batch(lane);
    }
    std::erase_if(lanes_, [](const Lane& lane) { return !lane.worker; });
  }
}

// The earliest job goes first, as records are written in order. False if none can start.
bool Batches::start_batch(const OnReply& on_reply) {
  while (!open_.empty() && open_[0].method == nullptr) open_ = open_.subspan(1);
  const auto earliest = std::ranges::find_if(open_, [](const Ticket& ticket) {
    return ticket.method != nullptr && ticket.method->can_start();
  });
  if (earliest == open_.end()) return false;
  Method& method = *earliest->method;
  const std::string& name = method.name;
  std::deque<Ticket*>& waiting = method.waiting;
  Ticket& first = *waiting.front();
  if (first.first_failure && !workers_.deserves_second_try(name, *first.first_failure, 0)) {
    waiting.pop_front();
    pass_on(first, std::move(*first.first_failure), on_reply);
    return true;
  }

  if (first.first_failure) workers_.pool_.end(name);
  Lane lane{&method, nullptr};
  try {
    lane.worker = workers_.pool_.take(name, limits_.memory, false);
  } catch (const Error&) {
    if (lanes_.empty()) throw;
    most_lanes_ = lanes_.size();  // the system allows no more
    return false;
  }
  const std::size_t fair_share = std::max<std::size_t>(waiting.size() / most_lanes_, 16);
  const std::size_t size = first.first_failure ? 1 : std::min(method.batch_size, fair_share);
  std::vector<const AnyRequest*> requests;
  do {
    requests.push_back(&lane.tickets.emplace_back(waiting.front())->request);
    waiting.pop_front();
  } while (requests.size() < size && !waiting.empty() && !waiting.front()->first_failure);
  lane.has_past = lane.worker->has_past();
  lane.worker->begin(requests, limits_);
  ++method.busy_workers;
  lanes_.push_back(std::move(lane));
  return true;
}

void Batches::take_replies(Lane& lane, const OnReply& on_reply) {
  Method& method = *lane.method;
  while (auto raw = lane.worker->take_reply()) {
    Ticket& ticket = *lane.tickets[lane.answered];
    if (workers_.is_void(*raw, ticket.request, *lane.worker, method.name, ticket.tries))
      return lane.worker.reset();
    ++lane.answered;
    auto reply = Workers::checked(ticket.verify(), std::move(*raw));
    method.has_built |= reply.answer.verdict.has_value();
    method.runs_programs |= lane.worker->leftovers().has_run_programs;
    const auto began = std::exchange(lane.last_reply, Clock::now());
    const bool had_past = std::exchange(lane.has_past, true);
    if (ticket.first_failure) {
      reply =
          workers_.of_both_tries(method.name, std::move(*ticket.first_failure), std::move(reply));
    } else if (had_past && workers_.deserves_second_try(method.name, reply,
                                                        seconds_since(began, lane.last_reply))) {
      ticket.first_failure = std::make_unique<ReplyTo<Verify>>(std::move(reply));
      ticket.tries = 0;
      method.waiting.push_front(&ticket);
      continue;
    }
    pass_on(ticket, std::move(reply), on_reply);
  }
}

// A worker ends a batch that takes long, so the size follows what the method gets through.
void Batches::end_batch(Lane& lane) {
  Method& method = *lane.method;
  const auto unanswered = std::span(lane.tickets).subspan(lane.answered);
  method.waiting.insert(method.waiting.begin(), unanswered.begin(), unanswered.end());
  if (!unanswered.empty() || lane.answered == method.batch_size)
    method.batch_size = std::clamp<std::size_t>(2 * lane.answered, 1, largest_batch);
  --method.busy_workers;
  if (lane.worker) workers_.pool_.keep(method.name, std::move(lane.worker));
}

void Batches::pass_on(Ticket& ticket, ReplyTo<Verify>&& reply, const OnReply& on_reply) {
  ticket.method = nullptr;
  on_reply(static_cast<std::size_t>(&ticket - tickets_.data()), std::move(ticket.verify().job),
           std::move(reply));
}

}  // namespace loshu::host

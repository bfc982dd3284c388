#include "worker/workers.hpp"

#include "support/clock.hpp"

#include <fmt/format.h>

#include <numeric>

namespace loshu::host {

Workers::Workers(FrontEnd front_end, WorkerOptions options)
    : front_end_(std::move(front_end)),
      options_(std::move(options)),
      pool_(front_end_, catalogue_, options_.longest_silence) {
  pool_.start_ahead();
  scan_plugins();
  if (options_.in_process) pool_.close();
}

void Workers::send(const std::vector<AnyRequest>& requests, const std::string& worker_name,
                   const Job& first, const OnRawReply& on_reply, const OnProgress& on_progress) {
  if (options_.in_process && !std::holds_alternative<Describe>(requests[0])) {
    for (const Answerer answerer{catalogue_, [](Progress) {}};
         const AnyRequest& request : requests) {
      const RawReply reply = answerer.answer(request);
      builds_.look_again();
      on_reply(reply);
      if (!reply.is_orderly()) break;
    }
    return;
  }

  // Beside a large job a new worker costs nothing, and the others' memory is better given back.
  constexpr u64 large_order = 16'000;
  const bool is_large = first.order >= large_order && !only_asks(requests[0]);
  std::vector<const AnyRequest*> all(requests.size());
  std::iota(all.begin(), all.end(), requests.data());
  unsigned tries = 0;
  for (std::span rest(all); !rest.empty();) {
    // It is put back only if it stays fit, so an exception on the way ends it too.
    auto worker = pool_.take(worker_name, first.settings.memory, is_large);
    worker->begin(rest, first.settings);
    front_end_.defer_interrupts([&] {
      while (worker && worker->is_busy()) {
        auto reply = worker->take_reply(on_progress);
        if (!reply) {
          wait_for_any(std::array{worker.get()});
        } else if (is_void(*reply, *rest[0], *worker, worker_name, tries)) {
          worker.reset();
        } else {
          rest = rest.subspan(reply->is_orderly() ? 1 : rest.size());
          tries = 0;
          on_reply(std::move(*reply));
        }
      }
    });
    if (worker) pool_.keep(worker_name, std::move(worker));
  }
}

void Workers::wait_for_any(std::span<WorkerProcess* const> workers) {
  front_end_.check_interrupt();
  WorkerProcess::wait_for_any(workers);
  builds_.look_again();
}

// Whether a reply may say nothing about its request, which a new worker must then answer.
bool Workers::is_void(const RawReply& reply, const AnyRequest& request, const WorkerProcess& worker,
                      const std::string& worker_name, unsigned& tries) {
  constexpr unsigned most_tries = 4;
  if (++tries == most_tries) return false;
  const bool is_shared = worker_name == shared_worker;
  // Part of a square may have been written by now.
  if (!std::holds_alternative<Write>(request) && notice_rebuilds(reply)) return true;
  if (reply.status == Status::crash && worker.died_idle()) {
    if (!reply.was_killed() && !is_shared)
      front_end_.say(fmt::format("warning: between two jobs of {}, {}", worker_name, reply.reason));
    return true;
  }
  // Another plugin may have done the harm. A hang is too slow to wait for twice.
  return is_shared && !reply.is_orderly() && reply.status != Status::timeout &&
         (worker.replies() > 1 || reply.was_killed());
}

// A worker that died has not said what it loaded, so then every library is looked at.
bool Workers::notice_rebuilds(const RawReply& reply) {
  const u64 before = rebuilds_;
  const Words all = reply.is_orderly() ? Words{} : names_in(catalogue_.methods());
  for (const std::string& name : reply.is_orderly() ? reply.methods_used : all) {
    const MethodInfo* method = catalogue_.find(name);
    if (method == nullptr || !builds_.has_changed(method->path)) continue;
    ++rebuilds_;
    pool_.end_idle();
    builds_.note_when_settled(method->path);
    front_end_.say(fmt::format("warning: {} has changed, and jobs from here on use it as it now is",
                               method->path));
  }
  return rebuilds_ != before;
}

ReplyTo<Verify> Workers::run_job(const Verify& request, const OnProgress& on_progress) {
  const std::string& method = request.job.choice.method;
  const bool has_past = pool_.has_past(method);
  const auto start = Clock::now();
  auto reply = ask(request, on_progress);
  if (!has_past || !deserves_second_try(method, reply, seconds_since(start))) return reply;
  return of_both_tries(method, std::move(reply), ask_afresh(request, on_progress));
}

// A sweep may fail thousands of times by design, and a long job is not worth doing twice.
bool Workers::deserves_second_try(const std::string& method, const Outcome& first, double seconds) {
  constexpr unsigned enough_confirmed = 3;
  constexpr double longest_seconds = 2;
  if (!first.failed() || first.was_killed() || first.status == Status::timeout) return false;
  return first.status == Status::out_of_memory ||
         (confirmed_failures_[method] < enough_confirmed && seconds <= longest_seconds);
}

ReplyTo<Verify> Workers::of_both_tries(const std::string& method, ReplyTo<Verify> first,
                                       ReplyTo<Verify> alone) {
  if (alone.failed()) ++confirmed_failures_[method];
  if (alone.failed() || first.status == Status::out_of_memory) return alone;
  first.reason +=
      "; run alone it does not fail, so the cause is chance, or something that an "
      "earlier job left, such as a static variable";
  return first;
}

RawReply Workers::send_in_passing(const AnyRequest& request, Job job) {
  const std::string& method = job.choice.method;
  const auto earlier = left_out_.find(method);
  if (earlier != left_out_.end() && earlier->second.status == Status::timeout)
    return {earlier->second};

  constexpr double seconds_to_answer = 2, seconds_per_cell = 1e-6;
  const auto* several = std::get_if<Identify>(&request);
  const Wide squares = several != nullptr ? several->variants.size() : 1;
  const Wide cells = only_asks(request) ? 0 : squares * job.order * job.order;
  // Limits too tight for a job do not hold here, or they would change which method is picked.
  job.settings.timeout =
      std::max(job.settings.timeout.value_or(0),
               seconds_to_answer + seconds_per_cell * static_cast<double>(cells));
  if (cells == 0) job.settings.memory = std::max(job.settings.memory, Settings().memory);
  RawReply only;
  send({request}, shared_worker, job, [&](RawReply reply) { only = std::move(reply); });
  if (!only.is_orderly() && left_out_.insert_or_assign(method, only).second)
    front_end_.say(fmt::format("warning: {} is left out: {}", method, job.describe(only)));
  return only;
}

std::string Workers::hash_of(const std::string& method) {
  const MethodInfo* info = catalogue_.find(method);
  return info != nullptr ? builds_.hash_of(info->path) : "";
}

}  // namespace loshu::host

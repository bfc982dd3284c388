#include "squares/generate.hpp"

#include <loshu/orders.hpp>

#include "squares/coverage.hpp"
#include "support/clock.hpp"
#include "support/replacement.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

// "; the nearest orders that work are 9 and 25", or nothing if a short search finds none.
std::string nearest_orders(Workers& workers, const Job& job, Properties required) {
  constexpr u64 farthest = 10'000;
  constexpr double longest_seconds = 1;
  Words nearest;
  for (const bool upwards : {false, true}) {
    const auto start = Clock::now();
    for (u64 distance = 1; distance <= farthest && seconds_since(start) < longest_seconds;
         ++distance) {
      const u64 other = upwards ? job.order + distance : job.order - distance;
      if (other == 0 || other > largest_order) break;
      if (why_none_exists(other, required) ||
          methods_for(workers, other, required, job.settings, 1).empty())
        continue;
      nearest.push_back(std::to_string(other));
      break;
    }
  }
  if (nearest.empty()) return "";
  return fmt::format("; the nearest {} {}",
                     nearest.size() == 1 ? "order that works is" : "orders that work are",
                     listed(nearest));
}

}  // namespace

Choice pick_method(Workers& workers, const Write& request,
                   const std::optional<std::string>& named) {
  const Job& job = request.job;
  Properties required = request.required;
  // No method promises these, but other values than 1..n² may have them.
  if (request.options.values != Progression{})
    required = required - Properties{Property::prime, Property::multiplicative};
  if (const auto theorem = why_none_exists(job.order, required))
    throw Error("no such square exists: " + *theorem + nearest_orders(workers, job, required));
  if (named) return choose(workers.catalogue(), MethodText(*named));

  const auto found = methods_for(workers, job.order, required, job.settings, 1);
  if (!found.empty()) {
    workers.hand_over_shared_worker(found.front().method);
    return found.front();
  }
  throw Error(
      fmt::format("no installed method builds a square of order {} that is {}, going by what each "
                  "claims with its default parameters{}",
                  job.order, listed((required.empty() ? normal_magic : required).names()),
                  nearest_orders(workers, job, required)));
}

ReplyTo<Write> generate(Workers& workers, Write request, const std::optional<std::string>& file,
                        const OnProgress& on_progress) {
  std::optional<Replacement> replacement;
  if (file) replacement.emplace(*file);
  request.output = file ? replacement->file().descriptor() : workers.front_end().output;
  request.even_if_wrong = !file;
  ReplyTo<Write> reply;
  const auto write = [&] {
    reply = workers.ask(request, on_progress);
    if (reply.passed() && replacement) replacement->commit();
  };
  // So that no partial file is left. With no worker to wait for, nothing would notice an interrupt.
  workers.options().in_process ? write() : workers.front_end().defer_interrupts(write);
  if (reply.answer.write_error != 0)
    throw FileError("cannot write " + file.value_or("standard output"), reply.answer.write_error);
  if (reply.declined()) throw Error(explain_refusal(workers, request.job, reply));
  return reply;
}

ReplyTo<Explain> explain(Workers& workers, const Explain& request) {
  auto reply = workers.ask(request);
  if (reply.declined()) throw Error(explain_refusal(workers, request.job, reply));
  return reply;
}

}  // namespace loshu::host

#include "squares/generate.hpp"

#include <loshu/orders.hpp>

#include "squares/coverage.hpp"
#include "support/atomic_file.hpp"
#include "support/clock.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

// "; the nearest orders that work are 9 and 25", or nothing if a short search finds none.
std::string nearest_orders(Plugins& plugins, const Job& job, Properties required) {
  constexpr u64 farthest = 10'000;
  constexpr double longest_seconds = 1;
  if (job.shape.is_rectangle()) return "";
  Strings nearest;
  for (const bool upwards : {false, true}) {
    const auto start = Clock::now();
    for (u64 distance = 1; distance <= farthest && seconds_since(start) < longest_seconds;
         ++distance) {
      const u64 order = upwards ? job.shape.side() + distance : job.shape.side() - distance;
      if (order == 0 || order > largest_side(job.shape.dimensions())) break;
      const Shape other = Shape::cube(order, job.shape.dimensions());
      if (why_none_exists(other, required) ||
          methods_for(plugins, other, required, job.settings, 1).empty())
        continue;
      nearest.push_back(std::to_string(order));
      break;
    }
  }
  if (nearest.empty()) return "";
  return fmt::format("; the nearest {} {}",
                     nearest.size() == 1 ? "order that works is" : "orders that work are",
                     join_in_prose(nearest));
}

}  // namespace

Variant pick_method(Plugins& plugins, const Write& request,
                    const std::optional<std::string>& named) {
  const Job& job = request.job;
  Properties required = request.required;
  // No method promises these, but other values than 1..n² may have them.
  if (request.options.values != Progression{})
    required = required - Properties{Property::prime, Property::multiplicative};
  const std::string noun = noun_for(job.shape.kind());
  if (const auto reason = why_undefined(job.shape, required)) throw Error(*reason);
  if (const auto theorem = why_none_exists(job.shape, required))
    throw Error("no such " + noun + " exists: " + *theorem +
                nearest_orders(plugins, job, required));
  if (named) return resolve_variant(plugins.catalogue(), MethodSpec(*named));

  const auto found = methods_for(plugins, job.shape, required, job.settings, 1);
  if (!found.empty()) return found.front();
  throw Error(
      fmt::format("no installed method builds a {} of {} that is {}, going by what each "
                  "claims with its default parameters{}",
                  noun, title_of(job.shape),
                  join_in_prose((required.empty() ? normal_magic : required).names()),
                  nearest_orders(plugins, job, required)));
}

ReplyTo<Write> generate(Plugins& plugins, Write request, const std::optional<std::string>& file,
                        const OnProgress& on_progress) {
  std::optional<AtomicFile> replacement;
  if (file) replacement.emplace(*file);
  request.output = file ? replacement->file().descriptor() : plugins.front_end().output;
  request.even_if_wrong = !file;
  ReplyTo<Write> reply;
  const auto write = [&] {
    reply = plugins.ask(request, on_progress);
    if (reply.passed() && replacement) replacement->commit();
  };
  // An interrupt is deferred so that no partial file is left. But only the wait for a worker looks
  // for a deferred one, so in this process it must act at once.
  if (plugins.options().in_process)
    write();
  else
    plugins.front_end().defer_interrupts(write);
  if (reply.answer.write_error != 0)
    throw FileError("cannot write " + file.value_or("standard output"), reply.answer.write_error);
  if (reply.is_unsupported()) throw Error(explain_refusal(plugins, request.job, reply));
  return reply;
}

ReplyTo<Explain> explain(Plugins& plugins, const Explain& request) {
  auto reply = plugins.ask(request);
  if (reply.is_unsupported()) throw Error(explain_refusal(plugins, request.job, reply));
  return reply;
}

}  // namespace loshu::host

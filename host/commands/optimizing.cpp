#include "commands/optimizing.hpp"

#include <loshu/annealing.hpp>

#include "commands/assumptions.hpp"

#include <fmt/format.h>

#include <cmath>

namespace loshu::host {
namespace {

// Keeps the best square that the worker has sent, and shows its value.
class BestSoFar {
 public:
  BestSoFar(const Optimize& request, const Question& question, const FrontEnd& front_end)
      : request_(request), question_(question), front_end_(front_end) {}

  void take(const Progress& progress) {
    constexpr double seconds_between_lines = 2;
    if (progress.best) {
      best_ = progress.best;
      is_reported_ = false;
    }
    if (!best_) return;
    const std::string text = fmt::format("best so far: {}", describe_value());
    front_end_.show_progress(seconds() / request_.job.settings.timeout.value_or(1), text);
    if (is_reported_ || seconds() < seconds_when_reported_ + seconds_between_lines) return;
    front_end_.say_progress(fmt::format("{}, after {}; Ctrl-C gives it", text, describe_time()));
    is_reported_ = true;
    seconds_when_reported_ = seconds();
  }

  bool exists() const { return best_.has_value(); }
  std::string describe_value() const {
    return fmt::format("{} {}", request_.measure.name, best_.value().value.text());
  }
  std::string describe_time() const {
    return format_seconds(seconds() < 1 ? seconds() : std::round(seconds()));
  }
  Solution verified() const {
    const std::vector<i64>& cells = best_.value().cells;
    if (cells.size() != question_.cells.size()) throw Error("the search has gone wrong");
    return {cells, verify_solution(question_, cells, {.threads = 1})};
  }

 private:
  double seconds() const { return seconds_since(start_); }

  const Optimize& request_;
  const Question& question_;
  const FrontEnd& front_end_;
  std::optional<MeasuredSquare> best_;
  Clock::time_point start_ = Clock::now();
  double seconds_when_reported_ = 0;
  bool is_reported_ = false;
};

Optimize request_for(const Plugins& plugins, u64 order, const Options& given) {
  constexpr u64 bytes_per_thread = 64 << 20;  // a measure in Python has an interpreter for each
  if (given.has("maximize") && given.has("minimize"))
    throw Error("give --maximize or --minimize, not both");
  const bool wants_least = given.has("minimize");
  const auto find = [&](const std::string& name) {
    const MeasureInfo& measure = plugins.catalogue().get_measure(name);
    if (const u64 limit = std::min(measure.largest_order, largest_annealed_order); order > limit)
      throw Error(
          fmt::format("the search for the best {} goes up to order {}", measure.name, limit));
    return measure;
  };
  const MeasureInfo measure =
      given.parsed(wants_least ? "minimize" : "maximize", MeasureInfo(), find);
  Settings settings = given.settings();
  settings.threads = static_cast<unsigned>(
      std::clamp<u64>(settings.memory / bytes_per_thread, 1, threads_or_all(settings.threads)));
  return {
      {{.method = measure.name, .params = {}, .spec = {}}, order, settings}, measure, wants_least};
}

std::string describe_exhaustive(const Optimize::Answer& tried,
                                const std::optional<std::string>& assumed) {
  const std::string limit = assumed ? " with " + *assumed : "";
  if (tried.solutions == 1) return "it is the only solution" + limit;
  return fmt::format(
      "that is the best possible{}: all {} solutions were tried{}", limit,
      format_count(tried.solutions),
      tried.declined > 0 ? fmt::format(", and {} had no value", format_count(tried.declined)) : "");
}

}  // namespace

DescribedSolution find_optimum(const Question& question, const Options& given,
                               const FrontEnd& front_end) {
  const auto start = Clock::now();
  Plugins plugins(front_end, given.plugin_options());
  Optimize request = request_for(plugins, question.order, given);
  const std::string& name = request.measure.name;
  request.first_solution = find_solution(question, given, front_end).cells;
  check_bounded(question);
  request.question = PackedQuestion::of(question);
  std::optional<double>& timeout = request.job.settings.timeout;
  timeout = std::max(timeout.value_or(default_search_seconds) - seconds_since(start), 0.1);

  BestSoFar best(request, question, front_end);
  std::optional<ReplyTo<Optimize>> reply;
  try {
    front_end.defer_interrupts([&] {
      reply = plugins.ask(request, [&](const Progress& progress) {
        best.take(progress);
        front_end.check_interrupt();
      });
    });
  } catch (...) {
    if (!best.exists() || !front_end.dismiss_interrupt()) throw;
  }

  std::optional<Fault> fault;
  const bool has_tried_all = reply && reply->passed();
  if (reply && !has_tried_all && reply->status != Status::timeout)
    fault = Fault(reply->status,
                  fmt::format("the search for the best {} failed: {}", name, reply->describe()));
  if (!best.exists() && fault) throw Fault(*fault);
  if (!best.exists() && has_tried_all) throw Error(name + " has no value for any solution");
  if (!best.exists())
    throw Stopped(name + " gave no solution a value in time: it is slow, or declines them",
                  Remedy::more_time);
  Solution solution = best.verified();
  const std::string extent =
      has_tried_all ? describe_exhaustive(reply->answer, describe_assumptions(question, given))
                    : fmt::format("that is the best found in {}{}, and a better one may exist",
                                  best.describe_time(), reply ? "" : ", when it was interrupted");
  std::string description =
      fmt::format("{}; {}; {}", best.describe_value(), describe_square(solution), extent);
  return {std::move(solution), std::move(description), std::move(fault)};
}

}  // namespace loshu::host

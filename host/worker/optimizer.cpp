#include "worker/optimizer.hpp"

#include <loshu/annealing.hpp>

#include "worker/meter.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <mutex>

namespace loshu::host {
namespace {

class Optimizer {
 public:
  Optimizer(const Optimize& request, const Measure& measure, const OnProgress& on_progress)
      : request_(request),
        measure_(measure),
        on_progress_(on_progress),
        progress_(on_progress),
        question_(request.question.unpacked()) {
    const Settings& settings = request.job.settings;
    options_ = {.seed = settings.seed.value_or(0),
                .threads = settings.threads,
                .memory = settings.memory,
                .check_interrupt = [this] { progress_.report(0); }};
  }

  Optimize::Answer run() {
    offer(request_.first_solution);
    const bool has_annealer = can_anneal(question_, options_.memory);
    if (try_every_solution(has_annealer)) return {solutions_, declined_};
    const double sign = request_.wants_least ? -1 : 1;
    const auto signed_value = [&](std::span<const i64> cells) -> std::optional<double> {
      const auto value = value_of(cells);
      return value ? std::optional(sign * value->nearest_double()) : std::nullopt;
    };
    maximize(question_, {signed_value, [&](auto cells) { offer(cells); }}, options_);
    throw Error("the search ended before its time");
  }

 private:
  struct TooMany {};

  std::optional<Number> value_of(std::span<const i64> cells) const try {
    return measure_.of(question_.order, cells.data());
  } catch (const Fault& fault) {
    if (fault.outcome.status == Status::unsupported) return std::nullopt;
    throw Fault(fault.outcome.status,
                fmt::format("measuring the square {}: {}", fmt::join(cells, " "), fault.what()));
  }

  // Measures a solution, and sends it if it is the best so far. Returns whether it has a value.
  bool offer(std::span<const i64> cells) {
    std::optional<Number> value = value_of(cells);
    if (!value) return false;
    const std::lock_guard lock(mutex_);
    if (best_ && (request_.wants_least ? *value >= *best_ : *value <= *best_)) return true;
    if (const auto again = value_of(cells); !again || !is_close(*again, *value))
      throw Error(
          "the measure gave one square two values; it must depend on the cells alone, even when "
          "several threads call it at once");
    best_ = value;
    on_progress_({.best = MeasuredSquare{{cells.begin(), cells.end()}, std::move(*value)}});
    return true;
  }

  // Returns whether it finished. If the annealer can take over, it gives up after a small share of
  // the timeout. It goes on if its pace would finish in half the timeout, and gives up at once if
  // that would take ten times the timeout.
  bool try_every_solution(bool has_annealer) try {
    constexpr double seconds_to_judge = 0.2;
    const double seconds = request_.job.settings.timeout.value_or(0);
    const auto start = work_time();
    double give_up_after = std::max(seconds / 20, std::min(seconds / 4, 1.0));
    SearchOptions options = options_;
    options.check_interrupt = [&] {
      options_.check_interrupt();
      if (has_annealer && seconds_since(start, work_time()) > give_up_after) throw TooMany();
    };
    const auto try_one = [&](const Matrix& square, const Verdict& /*verdict*/) {
      if (!offer(cells_of(square))) ++declined_;
      return std::string();
    };
    for (Enumeration all(question_, Enumeration::Aim::squares, options); !all.is_finished();) {
      solutions_ += all.advance(try_one).size();
      const double taken = seconds_since(start, work_time()), done = all.fraction_done();
      if (done == 0 || taken < seconds_to_judge) continue;
      if (taken / done < seconds / 2) give_up_after = seconds;
      if (taken / done > 10 * seconds) give_up_after = 0;
    }
    return true;
  } catch (const TooMany&) {
    return false;
  }

  const Optimize& request_;
  const Measure& measure_;
  const OnProgress& on_progress_;
  ThrottledProgress progress_;
  Question question_;
  SearchOptions options_;
  u64 solutions_ = 0;  // that were listed
  std::atomic<u64> declined_ = 0;
  std::optional<Number> best_;
  std::mutex mutex_;
};

}  // namespace

Optimize::Answer optimize(const Optimize& request, const Measure& measure,
                          const OnProgress& on_progress) {
  return Optimizer(request, measure, on_progress).run();
}

}  // namespace loshu::host

#include "check/trial.hpp"

#include <fmt/format.h>

#include <cmath>

namespace loshu::host {
namespace {

ReplyTo<Verify> time_plainly(const Trial& trial, const Choice& choice, u64 order) {
  Verify request{.job = {choice, order, trial.settings}, .loop = true};
  request.job.settings.properties = {};
  return trial.workers.ask(request);
}

std::vector<Choice> other_bundled_methods(const Trial& trial) {
  const Catalogue& catalogue = trial.workers.catalogue();
  std::vector<Choice> others = default_choices(catalogue);
  std::erase_if(others, [&](const Choice& other) {
    return other.method == trial.method.name || !catalogue.get(other.method).priority;
  });
  return others;
}

}  // namespace

std::string describe_speed(const Trial& trial, const Attempts& sweep) {
  constexpr int rounds = 3;
  const u64 order = trial.method.fills_tiles
                        ? trial.next_supported(2048, 3072).value_or(sweep.back().order)
                        : sweep.back().order;
  std::vector<Choice> choices = other_bundled_methods(trial);
  choices.push_back(trial.choice);
  std::vector<double> best(choices.size(), HUGE_VAL);
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < choices.size(); ++i) {
      const auto reply = time_plainly(trial, choices[i], order);
      if (const auto& timing = reply.answer.timing; reply.passed() && timing && timing->build)
        best[i] = std::min(best[i], timing->build->median);
    }
  }
  if (best.back() == HUGE_VAL) return fmt::format("it could not be timed at order {}", order);
  std::string own = fmt::format("{} to build order {}", format_seconds(best.back()), order);
  const auto rival =
      static_cast<std::size_t>(std::min_element(best.begin(), best.end() - 1) - best.begin());
  if (rival + 1 == best.size() || best[rival] == HUGE_VAL) return own;
  return fmt::format("{}; {:.2f}x the time of the fastest other bundled method, {}", own,
                     best.back() / best[rival], choices[rival].method);
}

}  // namespace loshu::host

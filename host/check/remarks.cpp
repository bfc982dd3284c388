#include "check/trial.hpp"

#include <fmt/format.h>

#include <cmath>

namespace loshu::host {
namespace {

ReplyTo<Verify> verify_plainly(const Trial& trial, const Choice& choice, u64 order, bool loop) {
  Verify request{.job = {choice, order, trial.settings}, .loop = loop};
  request.job.settings.properties = {};
  return trial.workers.ask(request);
}

std::vector<Choice> other_methods(const Trial& trial, bool only_bundled) {
  const Catalogue& catalogue = trial.workers.catalogue();
  std::vector<Choice> others = default_choices(catalogue);
  std::erase_if(others, [&](const Choice& other) {
    return other.method == trial.method.name ||
           (only_bundled && !catalogue.get(other.method).priority);
  });
  return others;
}

}  // namespace

std::string describe_speed(const Trial& trial, const Attempts& sweep) {
  constexpr int rounds = 3;
  const u64 order = trial.method.fills_tiles
                        ? trial.next_supported(2048, 3072).value_or(sweep.back().order)
                        : sweep.back().order;
  std::vector<Choice> choices = other_methods(trial, true);
  choices.push_back(trial.choice);
  std::vector<double> best(choices.size(), HUGE_VAL);
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < choices.size(); ++i) {
      const auto reply = verify_plainly(trial, choices[i], order, true);
      if (reply.passed() && reply.answer.timing)
        best[i] = std::min(best[i], reply.answer.timing->wall);
    }
  }
  if (best.back() == HUGE_VAL) return fmt::format("it could not be timed at order {}", order);
  std::string own = fmt::format("{} at order {}", format_seconds(best.back()), order);
  const auto rival =
      static_cast<std::size_t>(std::min_element(best.begin(), best.end() - 1) - best.begin());
  if (rival + 1 == best.size() || best[rival] == HUGE_VAL) return own;
  return fmt::format("{}; {:.2f}x the time of the fastest other bundled method, {}", own,
                     best.back() / best[rival], choices[rival].method);
}

// There is only one square of order 1 or 3, so those say nothing.
Words describe_novelty(const Trial& trial, const Attempts& sweep) {
  constexpr std::size_t most_orders = 24;
  std::vector<const Record*> own;
  std::vector<u64> tried;
  for (const Record& record : sweep) {
    if (record.order <= 3 || !record.verdict || own.size() == most_orders) continue;
    own.push_back(&record);
    tried.push_back(record.order);
  }
  if (own.empty()) return {"it has no order above 3 to compare"};

  Words lines;
  for (const Choice& other : other_methods(trial, false)) {
    std::vector<u64> repeated;
    bool identical = true;
    for (const Record* record : own) {
      const auto reply = verify_plainly(trial, other, record->order, false);
      const auto& theirs = reply.answer.verdict;
      if (!reply.is_orderly()) break;
      if (!theirs || theirs->canonical_digest != record->verdict->canonical_digest) continue;
      repeated.push_back(record->order);
      identical = identical && theirs->digest == record->verdict->digest;
    }
    if (repeated.empty()) continue;
    lines.push_back(fmt::format("it repeats {}{}, at {}", other.method,
                                identical ? " exactly" : ", rotated or reflected",
                                repeated == tried ? "every order tried" : some_orders(repeated)));
  }
  if (lines.empty())
    lines.push_back(fmt::format(
        "new: no installed method gives these squares or their rotations and reflections, at {}",
        some_orders(tried)));
  return lines;
}

}  // namespace loshu::host

#include "check/tester.hpp"

#include <fmt/format.h>

#include <cmath>

namespace loshu::host {
namespace {

ReplyTo<Verify> time_plainly(const PluginTester& tester, const Variant& variant, u64 order) {
  Verify request{.job = {variant, order, tester.settings}, .loop = true};
  request.job.settings.properties = {};
  return tester.plugins.ask(request);
}

std::vector<Variant> other_bundled_methods(const PluginTester& tester) {
  const Catalogue& catalogue = tester.plugins.catalogue();
  std::vector<Variant> others = default_variants(catalogue);
  std::erase_if(others, [&](const Variant& other) {
    return other.method == tester.method.name || !catalogue.get(other.method).is_bundled();
  });
  return others;
}

}  // namespace

std::string describe_speed(const PluginTester& tester, const TestRuns& runs) {
  constexpr int rounds = 3;
  const u64 order = tester.method.fills_tiles
                        ? tester.next_supported(2048, 3072).value_or(runs.back().order)
                        : runs.back().order;
  std::vector<Variant> variants = other_bundled_methods(tester);
  variants.push_back(tester.variant);
  std::vector<double> best(variants.size(), HUGE_VAL);
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < variants.size(); ++i) {
      const auto reply = time_plainly(tester, variants[i], order);
      if (const auto& timing = reply.answer.timing; reply.passed() && timing)
        best[i] = std::min(best[i], timing->build.median);
    }
  }
  if (best.back() == HUGE_VAL) return fmt::format("it could not be timed at order {}", order);
  std::string own = fmt::format("{} to build order {}", format_seconds(best.back()), order);
  const auto rival =
      static_cast<std::size_t>(std::min_element(best.begin(), best.end() - 1) - best.begin());
  if (rival + 1 == best.size() || best[rival] == HUGE_VAL) return own;
  return fmt::format("{}; {:.2f}x the time of the fastest other bundled method, {}", own,
                     best.back() / best[rival], variants[rival].method);
}

}  // namespace loshu::host

#include "check/tester.hpp"

#include <fmt/format.h>

#include <cmath>

namespace loshu::host {
namespace {

ReplyTo<Verify> time_build(const PluginTester& tester, const Variant& variant, Shape shape) {
  Verify request{.job = {variant, shape, tester.settings}, .loop = true};
  request.job.settings.properties = {};
  return tester.plugins.ask(request);
}

std::vector<Variant> other_bundled_methods(const PluginTester& tester) {
  const Catalogue& catalogue = tester.plugins.catalogue();
  std::vector<Variant> others = default_variants(catalogue, tester.method.shapes);
  std::erase_if(others, [&](const Variant& other) {
    return other.method == tester.method.name || !catalogue.get(other.method).is_bundled();
  });
  return others;
}

}  // namespace

std::string describe_speed(const PluginTester& tester, const TestRuns& runs) {
  constexpr int rounds = 3;
  Shape last = runs[0].shape;  // the last of those with the fewest dimensions
  for (const TestRun& run : runs)
    if (run.shape.dimensions() <= last.dimensions()) last = run.shape;
  const u64 from = order_with_cells(last, 22);
  const Shape shape = tester.method.fills_tiles
                          ? tester.next_supported(last, from, from + from / 2).value_or(last)
                          : last;
  std::vector<Variant> variants = other_bundled_methods(tester);
  variants.push_back(tester.variant);
  std::vector<double> best(variants.size(), HUGE_VAL);
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < variants.size(); ++i) {
      const auto reply = time_build(tester, variants[i], shape);
      if (const auto& timing = reply.answer.timing; reply.passed() && timing)
        best[i] = std::min(best[i], timing->build.median);
    }
  }
  if (best.back() == HUGE_VAL) return "it could not be timed at " + title_of(shape);
  std::string own = format_seconds(best.back()) + " to build " + title_of(shape);
  const auto rival =
      static_cast<std::size_t>(std::min_element(best.begin(), best.end() - 1) - best.begin());
  if (rival + 1 == best.size() || best[rival] == HUGE_VAL) return own;
  return fmt::format("{}; {:.2f}x the time of the fastest bundled rival, {}", own,
                     best.back() / best[rival], variants[rival].method);
}

}  // namespace loshu::host

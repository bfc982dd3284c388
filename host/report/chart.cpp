#include "report/chart.hpp"

#include "support/escape.hpp"
#include "support/strings.hpp"

#include <fmt/format.h>

#include <cmath>

namespace loshu::host {
namespace {

struct LogAxis {
  void include(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
  // In percent, with a little room at each end.
  double place(double value) const {
    constexpr double room = 1.1;
    return 100 * std::log(value * room / low) / std::log(high * room * room / low);
  }

  // Round numbers, the roundest first, for as long as they are `gap` percent apart.
  std::vector<double> ticks(double gap) const {
    std::vector<double> values;
    for (const double step : {1.0, 5.0, 2.0, 3.0, 1.5, 7.0, 4.0, 6.0, 8.0}) {
      for (int exponent = -9; exponent <= 10; ++exponent) {
        const double value = step * std::pow(10, exponent);
        const auto is_near = [&](double other) {
          return std::abs(place(other) - place(value)) < gap;
        };
        if (place(value) >= 0 && place(value) <= 100 && std::ranges::none_of(values, is_near))
          values.push_back(value);
      }
    }
    return values.empty() ? std::vector{low} : values;
  }

  double low = HUGE_VAL, high = 0;
};

// Thinned to what the eye can tell apart.
std::vector<ChartPoint> thinned(const std::vector<ChartPoint>& all) {
  constexpr std::size_t max_points = 150;
  if (all.size() <= max_points) return all;
  const double gap = std::pow(all.back().order / all.front().order, 1.0 / max_points);
  std::vector<ChartPoint> kept;
  for (const ChartPoint& point : all)
    if (kept.empty() || point.order >= kept.back().order * gap || &point == &all.back())
      kept.push_back(point);
  return kept;
}

std::string axes(const LogAxis& x, const LogAxis& y) {
  // Of the width on a phone, and of the height.
  constexpr double percent_per_letter = 3.2, percent_per_line = 14;
  const auto label_of = [](double order) {
    return format_count(static_cast<u64>(std::llround(order)));
  };
  std::string svg;
  for (const double order :
       x.ticks(percent_per_letter * static_cast<double>(label_of(x.high * 1.1).size() + 2))) {
    if (std::abs(order - std::round(order)) > 1e-6) continue;
    svg += fmt::format(
        R"(<line class="rule" x1="{0:.1f}%" x2="{0:.1f}%" y2="100%"/><text x="{0:.1f}%" y="100%" dy="18" text-anchor="middle">{1}</text>)",
        x.place(order), label_of(order));
  }
  for (const double seconds : y.ticks(percent_per_line)) {
    svg += fmt::format(
        R"(<line class="rule" y1="{0:.1f}%" y2="{0:.1f}%" x2="100%"/><text x="-8" y="{0:.1f}%" dy=".35em" text-anchor="end">{1}</text>)",
        100 - y.place(seconds), format_seconds(seconds));
  }
  return svg + R"(<text x="50%" y="100%" dy="38" text-anchor="middle">order</text>)";
}

}  // namespace

std::string series_class(std::size_t index) {
  return fmt::format("series hue{} dash{}", index % 7, index / 7);
}

std::string time_chart(const std::vector<ChartSeries>& all) {
  constexpr double least_span = 1.25;
  LogAxis x, y;
  for (const ChartSeries& series : all) {
    for (const auto& [order, seconds] : series.points) {
      x.include(order);
      y.include(seconds);
    }
  }
  if (x.high < least_span * x.low) return "";
  std::string svg =
      R"(<svg class="chart" role="img" aria-label="Time against order">)" + axes(x, y);
  for (std::size_t i = 0; i < all.size(); ++i) {
    const auto points = thinned(all[i].points);
    std::string line, dots;
    for (const auto& [order, seconds] : points) {
      const double across = x.place(order), down = 100 - y.place(seconds);
      line += fmt::format("{:.2f},{:.2f} ", across, down);
      if (points.size() <= 24)
        dots += fmt::format(R"(<circle cx="{:.2f}%" cy="{:.2f}%" r="3"/>)", across, down);
    }
    svg += fmt::format(
        R"(<g class="{}"><title>{}</title><svg viewBox="0 0 100 100" preserveAspectRatio="none"><polyline points="{}"/></svg>{}</g>)",
        series_class(i), xml_text(all[i].name), line, dots);
  }
  return svg + "</svg>";
}

}  // namespace loshu::host

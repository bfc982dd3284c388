// Positions are percentages, so a chart takes any width and its text keeps its size.
#include "document/html.hpp"
#include "support/escape.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>

namespace loshu::host {
namespace {

struct LogAxis {
  void include(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
  // In percent, with a little room at each end.
  double place(double value) const {
    const double span = std::max(std::log(high / low), 1e-12);
    return 3 + 94 * std::log(value / low) / span;
  }
  // The candidates that are on the axis, and `gap` percent from every earlier one that is kept.
  std::vector<double> ticks(const std::vector<double>& candidates, double gap) const {
    std::vector<double> kept;
    for (const double value : candidates) {
      const auto is_near = [&](double other) {
        return std::abs(place(other) - place(value)) < gap;
      };
      if (place(value) >= 0 && place(value) <= 100 && std::ranges::none_of(kept, is_near))
        kept.push_back(value);
    }
    return kept;
  }

  double low = HUGE_VAL, high = 0;
};

// The roundest come first.
std::vector<double> round_numbers() {
  std::vector<double> numbers;
  for (const double step : {1.0, 5.0, 2.0, 3.0, 1.5, 7.0, 4.0, 6.0, 8.0})
    for (int exponent = -9; exponent <= 6; ++exponent)
      numbers.push_back(step * std::pow(10, exponent));
  return numbers;
}

std::string axes(const LogAxis& x, const LogAxis& y, const std::set<double>& orders) {
  // A label's share of the width on a screen of 320 pixels, and of the height. A screen of over 640
  // has room for more.
  constexpr double percent_per_digit = 3.8, percent_per_line = 14, wider = 2.4;
  const auto label_of = [](double order) { return std::to_string(std::llround(order)); };
  const double gap = 2.5 + percent_per_digit * static_cast<double>(label_of(x.high).size());
  const std::vector all(orders.begin(), orders.end());
  const auto fit_narrow = x.ticks(std::vector{x.high} + all, gap);
  std::string svg;
  for (const double order : x.ticks(fit_narrow + all, gap / wider))
    svg += fmt::format(
        R"(<g class="order{2}"><line class="rule" x1="{0:.1f}%" x2="{0:.1f}%" y2="100%"/>)"
        R"(<text x="{0:.1f}%" y="100%" dy="18">{1}</text></g>)",
        x.place(order), label_of(order), std::ranges::count(fit_narrow, order) > 0 ? "" : " wide");
  for (const double seconds : y.ticks(round_numbers() + std::vector{y.low}, percent_per_line))
    svg += fmt::format(R"(<line class="rule" y1="{0:.1f}%" y2="{0:.1f}%" x2="100%"/>)"
                       R"(<text class="time" x="-8" y="{0:.1f}%" dy=".35em">{1}</text>)",
                       100 - y.place(seconds), format_seconds(seconds));
  return svg + R"(<text x="50%" y="100%" dy="38">order</text>)";
}

// Leaves out points that the eye could not tell from the one before.
std::string series_svg(const Chart::Series& series, const LogAxis& x, const LogAxis& y) {
  constexpr double least_step = 0.6;
  constexpr std::size_t max_dots = 24;
  std::string line, dots;
  for (double last = -1; const Chart::Point& point : series.points) {
    const double across = x.place(static_cast<double>(point.order)),
                 down = 100 - y.place(point.seconds);
    const bool has_dot = series.points.size() <= max_dots;
    if (!has_dot && across - last < least_step && &point != &series.points.back()) continue;
    line += fmt::format("{:.2f},{:.2f} ", last = across, down);
    if (has_dot) dots += fmt::format(R"(<circle cx="{:.2f}%" cy="{:.2f}%" r="3"/>)", across, down);
  }
  return fmt::format(R"(<title>{}</title><svg viewBox="0 0 100 100" preserveAspectRatio="none">)"
                     R"(<polyline points="{}"/></svg>{})",
                     xml_text(series.name), line, dots);
}

}  // namespace

std::string html_of(const Chart& chart) {
  LogAxis x, y;
  std::set<double> orders;
  for (const Chart::Series& series : chart.series) {
    for (const auto& [order, seconds] : series.points) {
      x.include(*orders.insert(static_cast<double>(order)).first);
      y.include(seconds);
    }
  }
  std::string lines, legend;
  for (std::size_t k = 0; k < chart.series.size(); ++k) {
    const std::string style = fmt::format("series hue{} dash{}", k % 7, k / 7);
    lines += fmt::format(R"(<g class="{}">{}</g>)", style, series_svg(chart.series[k], x, y));
    legend += fmt::format(
        R"(<li><svg viewBox="0 0 28 8" class="{}"><polyline points="0,4 28,4"/></svg>{}</li>)",
        style, xml_text(chart.series[k].name));
  }
  return fmt::format(
      R"(<div class="card plot"><p>{0}</p><div><svg class="chart" role="img" aria-label="{0}">)"
      R"({1}{2}</svg></div><ul class="legend">{3}</ul></div>)",
      xml_text(chart.title), axes(x, y, orders), lines, legend);
}

}  // namespace loshu::host

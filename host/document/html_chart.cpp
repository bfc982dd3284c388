// Positions are percentages, so a chart takes any width and its text keeps its size.
#include "document/html.hpp"

#include "support/escape.hpp"

#include <fmt/format.h>

#include <cmath>

namespace loshu::host {
namespace {

// On the scale of powers, 10, 100, ... are evenly spaced, as are -10, -100, ..., and from -1 to 1
// is linear. So it takes any integers.
enum class AxisScale { linear, logarithmic, powers };

double scaled(AxisScale scale, const Number& number) {
  const double value = number.nearest_double();
  if (scale == AxisScale::logarithmic) return std::log10(value);
  if (scale == AxisScale::linear || std::abs(value) < 1) return value;
  return std::copysign(1 + number.log10_of_abs(), value);
}

struct Tick {
  double at;          // scaled
  std::string label;  // SVG
};

struct ChartAxis {
  void include(double at) {
    low = std::min(low, at);
    high = std::max(high, at);
  }

  // In percent, with a little room at each end.
  double place(double at) const { return high > low ? 3 + 94 * (at - low) / (high - low) : 50; }
  double place(const Number& number) const { return place(scaled(scale, number)); }

  // The candidates that are on the axis, and `gap` percent from every earlier one that is kept.
  std::vector<Tick> spaced(const std::vector<Tick>& candidates, double gap) const {
    std::vector<Tick> kept;
    for (const Tick& tick : candidates) {
      const double here = place(tick.at);
      const auto is_near = [&](const Tick& other) {
        return std::abs(place(other.at) - here) < gap;
      };
      if (here >= 0 && here <= 100 && std::ranges::none_of(kept, is_near)) kept.push_back(tick);
    }
    return kept;
  }

  AxisScale scale;
  double low = HUGE_VAL, high = -HUGE_VAL;
};

std::vector<Tick> time_ticks(const ChartAxis& y) {
  constexpr double percent_per_line = 14;
  std::vector<Tick> ticks;
  const auto add = [&](double at) { ticks.push_back({at, format_seconds(std::pow(10, at))}); };
  for (const double step : {1.0, 5.0, 2.0, 3.0, 1.5, 7.0, 4.0, 6.0, 8.0})  // the roundest first
    for (int exponent = -9; exponent <= 6; ++exponent) add(std::log10(step) + exponent);
  add(y.low);
  return y.spaced(ticks, percent_per_line);
}

std::string power_label(double at) {
  if (std::abs(at) <= 1) return fmt::format("{:.0f}", at);
  return fmt::format(R"({}10<tspan dy="-.4em" font-size="85%">{:.0f}</tspan>)", at < 0 ? "-" : "",
                     std::abs(at) - 1);
}

// Evenly spaced, by a round step. It widens the axis to the ticks beyond its ends.
std::vector<Tick> value_ticks(ChartAxis& y, bool is_whole) {
  constexpr double most_steps = 7;
  if (y.low > 0 && y.low < y.high / 2) y.include(0);
  // Labels have six digits, so a smaller step would not show.
  const double least_step = std::max({(y.high - y.low) / most_steps, std::abs(y.high) * 1e-4,
                                      is_whole || y.scale == AxisScale::powers ? 1 : 1e-12});
  double step = std::pow(10, std::floor(std::log10(least_step)));
  for (const double factor : {2.0, 2.5, 2.0})
    if (step < least_step) step *= factor;
  // On the scale of powers, 1 stands for 10^0, so round exponents lie 1 past round numbers.
  const bool is_shifted = y.scale == AxisScale::powers && step > 1;
  std::vector<Tick> ticks;
  for (auto k = std::lround(std::floor(y.low / step)); k <= std::lround(std::ceil(y.high / step));
       ++k) {
    const double round = static_cast<double>(k) * step;
    const double at = is_shifted && k != 0 ? round + std::copysign(1, round) : round;
    ticks.push_back(
        {at, y.scale == AxisScale::powers ? power_label(at) : fmt::format("{:.6g}", at)});
  }
  for (const Tick& tick : ticks) y.include(tick.at);
  return ticks;
}

std::string order_axis(const ChartAxis& x, const std::set<u64>& orders, bool is_narrow,
                       const std::string& name) {
  // A label's share of the width on a screen of 320 pixels. A screen of over 640 has room for more.
  constexpr double percent_per_digit = 3.8, wider = 2.4;
  std::vector<Tick> all;
  all.reserve(orders.size());
  for (const u64 order : orders)
    all.push_back({scaled(x.scale, {static_cast<i64>(order)}), std::to_string(order)});
  const double gap = 2.5 + percent_per_digit * static_cast<double>(all.back().label.size());
  const auto fit_narrow = x.spaced(std::vector{all.back()} + all, gap);
  std::string svg;
  for (const auto& [at, label] : is_narrow ? fit_narrow : x.spaced(fit_narrow + all, gap / wider))
    svg += fmt::format(
        R"(<g class="order{2}"><line class="rule" x1="{0:.1f}%" x2="{0:.1f}%" y2="100%"/>)"
        R"(<text x="{0:.1f}%" y="100%" dy="18">{1}</text></g>)",
        x.place(at), label, std::ranges::count(fit_narrow, at, &Tick::at) > 0 ? "" : " wide");
  return svg + R"(<text x="50%" y="100%" dy="38">)" + name + "</text>";
}

std::string value_axis(const ChartAxis& y, const std::vector<Tick>& ticks) {
  std::string svg;
  for (const auto& [at, label] : ticks)
    svg += fmt::format(R"(<line class="rule" y1="{0:.1f}%" y2="{0:.1f}%" x2="100%"/>)"
                       R"(<text class="value" x="-8" y="{0:.1f}%" dy=".35em">{1}</text>)",
                       100 - y.place(at), label);
  return svg;
}

using SizeOf = u64 (Shape::*)() const;

std::vector<const Chart::Point*> all_points(const Chart& chart) {
  std::vector<const Chart::Point*> points;
  for (const Chart::Panel& panel : chart.panels)
    for (const Chart::Series& series : panel.series)
      for (const Chart::Point& point : series.points) points.push_back(&point);
  return points;
}

// Whether the order alone tells the chart's shapes apart.
bool has_only_orders(const Chart& chart) {
  std::set<unsigned> dimensions;
  for (const Chart::Point* point : all_points(chart)) {
    if (point->shape.is_rectangle()) return false;
    dimensions.insert(point->shape.dimensions());
  }
  return dimensions.size() == 1;
}

// Leaves out points that the eye could not tell from the one before.
std::string series_svg(const Chart::Series& series, const ChartAxis& x, const ChartAxis& y,
                       SizeOf size_of) {
  constexpr double least_step = 0.6;
  constexpr std::size_t max_dots = 24;
  const bool has_dots = series.points.size() <= max_dots;
  std::string line, marks;
  for (double last = -1; const Chart::Point& point : series.points) {
    const double across = x.place(Number{static_cast<i64>((point.shape.*size_of)())}),
                 down = 100 - y.place(point.value);
    if (!has_dots && across - last < least_step && &point != &series.points.back()) continue;
    last = across;
    line += fmt::format("{:.2f},{:.2f} ", across, down);
    if (has_dots)
      marks += fmt::format(R"(<circle cx="{:.2f}%" cy="{:.2f}%" r="3"/>)", across, down);
    if (point.least != point.greatest)
      marks += fmt::format(R"(<line x1="{0:.2f}%" x2="{0:.2f}%" y1="{1:.2f}%" y2="{2:.2f}%"/>)",
                           across, 100 - y.place(point.least), 100 - y.place(point.greatest));
  }
  return fmt::format(R"(<title>{}</title><svg viewBox="0 0 100 100" preserveAspectRatio="none">)"
                     R"(<polyline points="{}"/></svg>{})",
                     xml_text(series.name), line, marks);
}

// A linear scale would need long labels for large values, and would flatten the small ones among
// values that differ by a factor of thousands.
AxisScale scale_for(const std::vector<const Number*>& values) {
  constexpr double too_long_to_label = 1e6, widest_ratio = 3000;
  double least = HUGE_VAL, greatest = 0;
  for (const Number* value : values) {
    const double size = std::abs(value->nearest_double());
    greatest = std::max(greatest, size);
    if (size > 0) least = std::min(least, std::max(size, 1.0));
  }
  return greatest >= too_long_to_label || greatest > widest_ratio * least ? AxisScale::powers
                                                                          : AxisScale::linear;
}

std::string series_style(std::size_t index) {
  return fmt::format("series hue{} dash{}", index % 7, index / 7);
}

std::string legend_of(const Chart& chart) {
  std::string legend;
  for (std::size_t k = 0; k < chart.panels[0].series.size(); ++k)
    if (std::ranges::any_of(chart.panels,
                            [k](auto& panel) { return !panel.series[k].points.empty(); }))
      legend += fmt::format(
          R"(<li><svg viewBox="0 0 28 8" class="{}"><polyline points="0,4 28,4"/></svg>{}</li>)",
          series_style(k), xml_text(chart.panels[0].series[k].name));
  return legend;
}

}  // namespace

std::string html_of(const Chart& chart) {
  const bool is_by_order = has_only_orders(chart);
  const SizeOf size_of = is_by_order ? &Shape::side : &Shape::cell_count;
  std::set<u64> orders;
  std::vector<const Number*> ends;
  for (const Chart::Point* point : all_points(chart)) {
    orders.insert((point->shape.*size_of)());
    ends.insert(ends.end(), {&point->least, &point->greatest});
  }
  // Orders that double each time would crowd together at one end.
  const bool has_sparse_orders = *orders.rbegin() > 30 * std::max(orders.size(), *orders.begin());
  ChartAxis x{chart.is_time || has_sparse_orders ? AxisScale::logarithmic : AxisScale::linear};
  ChartAxis y{chart.is_time ? AxisScale::logarithmic : scale_for(ends)};
  for (const u64 order : orders) x.include(scaled(x.scale, {static_cast<i64>(order)}));
  for (const Number* end : ends) y.include(scaled(y.scale, *end));
  const auto ticks =
      chart.is_time ? time_ticks(y) : value_ticks(y, std::ranges::none_of(ends, &Number::is_real));
  const bool has_several = chart.panels.size() > 1;
  const std::string axes =
      value_axis(y, ticks) + order_axis(x, orders, has_several, is_by_order ? "order" : "cells");

  std::string panels;
  for (const auto& [title, series] : chart.panels) {
    std::string lines;
    for (std::size_t k = 0; k < series.size(); ++k)
      if (!series[k].points.empty())
        lines += fmt::format(R"(<g class="{}">{}</g>)", series_style(k),
                             series_svg(series[k], x, y, size_of));
    panels += fmt::format(
        R"(<div class="panel">{}<svg class="chart" role="img" aria-label="{}">{}{}</svg></div>)",
        title.empty() ? "" : "<b>" + xml_text(title) + "</b>",
        xml_text(title.empty() ? chart.title : title + ": " + chart.title), axes, lines);
  }
  return fmt::format(
      R"(<div class="card plot{}"><p>{}</p><ul class="legend">{}</ul><div>{}</div>{}</div>)",
      has_several ? " several" : "", xml_text(chart.title), legend_of(chart), panels,
      chart.note.empty() ? "" : R"(<p class="omission">)" + xml_text(chart.note) + "</p>");
}

}  // namespace loshu::host

// Time against order, on log axes, as SVG.
#pragma once

#include <string>
#include <vector>

namespace loshu::host {

struct ChartPoint {
  double order = 0, seconds = 0;
};

struct ChartSeries {
  std::string name;
  std::vector<ChartPoint> points;  // by rising order
};

// Empty if the orders are too few or too close to show a trend. Positions are percentages, so the
// chart takes any width and its text keeps its size.
std::string time_chart(const std::vector<ChartSeries>& all);

// The CSS classes of the series with this index, in the chart and in its legend.
std::string series_class(std::size_t index);
inline constexpr std::size_t max_chart_series = 21;

}  // namespace loshu::host

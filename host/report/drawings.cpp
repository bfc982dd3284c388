#include "report/reports.hpp"

#include <loshu/picture.hpp>

#include "support/escape.hpp"

#include <fmt/format.h>

#include <cmath>

namespace loshu::host {
namespace {

constexpr double chart_width = 720, chart_height = 360, left = 64, right = 24, top = 12,
                 bottom = 52;

struct LogAxis {
  double from, to;  // in the picture
  double low = HUGE_VAL, high = 0;

  void include(double value) {
    low = std::min(low, value / 1.1);
    high = std::max(high, value * 1.1);
  }
  double place(double value) const {
    return std::lerp(from, to, std::log(value / low) / std::log(high / low));
  }

  // The coarsest round numbers of which there are enough.
  std::vector<double> ticks() const {
    std::vector<double> values;
    for (const auto& steps : {std::vector<double>{1}, {1, 2, 5}, {1, 1.2, 1.5, 2, 3, 4, 5, 6, 8}}) {
      values.clear();
      for (int exponent = -9; exponent <= 10; ++exponent)
        for (const double step : steps)
          if (const double value = step * std::pow(10, exponent); value >= low && value <= high)
            values.push_back(value);
      if (values.size() >= 3) return values;
    }
    return {low * 1.1, high / 1.1};
  }
};

using Point = std::pair<double, double>;

// Thinned to what the eye can tell apart.
std::vector<Point> points_of(const MethodSummary& method, bool by_building) {
  constexpr std::size_t most_points = 150;
  std::vector<Point> all, kept;
  for (const Record* job : method.jobs)
    if (job->passed() && job->timing)
      all.emplace_back(
          job->order,
          std::max((by_building ? *job->timing->build : job->timing->wall).median, 1e-9));
  std::ranges::sort(all);
  if (all.size() <= most_points) return all;
  const double gap = std::pow(all.back().first / all.front().first, 1.0 / most_points);
  for (const Point& point : all)
    if (kept.empty() || point.first >= kept.back().first * gap || &point == &all.back())
      kept.push_back(point);
  return kept;
}

std::string axes(const LogAxis& x, const LogAxis& y) {
  std::string svg;
  for (const double order : x.ticks()) {
    if (std::abs(order - std::round(order)) > 1e-6) continue;
    svg += fmt::format(
        R"(<path class="rule" d="M{0:.1f} {1}V{2}"/><text x="{0:.1f}" y="{3}" text-anchor="middle">{4}</text>)",
        x.place(order), y.to, y.from, y.from + 22,
        fmt::group_digits(static_cast<u64>(std::llround(order))));
  }
  for (const double seconds : y.ticks()) {
    svg += fmt::format(
        R"(<path class="rule" d="M{1} {0:.1f}H{2}"/><text x="{3}" y="{0:.1f}" dy=".35em" text-anchor="end">{4}</text>)",
        y.place(seconds), x.from, x.to, x.from - 8, format_seconds(seconds));
  }
  return svg + fmt::format(R"(<text x="{}" y="{}" text-anchor="middle">order</text>)",
                           (x.from + x.to) / 2, chart_height - 6);
}

}  // namespace

std::string series_class(std::size_t index) {
  return fmt::format("series hue{} dash{}", index % 7, index / 7);
}

std::string time_chart(const std::vector<const MethodSummary*>& methods, bool by_building) {
  LogAxis x{left, chart_width - right}, y{chart_height - bottom, top};
  for (const MethodSummary* method : methods) {
    for (const auto& [order, seconds] : points_of(*method, by_building)) {
      x.include(order);
      y.include(seconds);
    }
  }
  std::string svg = fmt::format(
      R"(<svg class="chart" viewBox="0 0 {} {}" role="img" aria-label="Time against order">{})",
      chart_width, chart_height, axes(x, y));
  for (std::size_t i = 0; i < methods.size(); ++i) {
    const auto points = points_of(*methods[i], by_building);
    std::string line, dots;
    for (const auto& [order, seconds] : points) {
      line += fmt::format("{:.1f},{:.1f} ", x.place(order), y.place(seconds));
      if (points.size() <= 24)
        dots += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3"/>)", x.place(order),
                            y.place(seconds));
    }
    svg += fmt::format(R"(<g class="{}"><title>{}</title><polyline points="{}"/>{}</g>)",
                       series_class(i), xml_text(shortened(methods[i]->name, 120)), line, dots);
  }
  return svg + "</svg>";
}

std::string job_picture(const Record& job) {
  constexpr u64 largest_numbered = 12;
  const auto& [side, cells] = *job.picture;
  return heat_map({job.order, side, side, cells},
                  job.order <= largest_numbered && side == job.order);
}

std::string outlines_of_marks(const Diagram& diagram) {
  const auto is_marked = [&](u64 i, u64 j) {
    return i < diagram.order && j < diagram.order && diagram.at(i, j).marked;
  };
  std::string edges, veil;
  for (u64 i = 0; i <= diagram.order; ++i) {
    for (u64 j = 0; j <= diagram.order; ++j) {
      if (is_marked(i, j) != is_marked(i - 1, j)) edges += fmt::format("M{} {}h1", j, i);
      if (is_marked(i, j) != is_marked(i, j - 1)) edges += fmt::format("M{} {}v1", j, i);
      if (!is_marked(i, j) && std::max(i, j) < diagram.order)
        veil += fmt::format("M{} {}h1v1h-1z", j, i);
    }
  }
  return fmt::format(R"(<path class="veil" d="{}"/><path class="outline" d="{}"/>)", veil, edges);
}

std::string picture_sheet(const Summary& summary) {
  constexpr std::size_t side = 240, gap = 16, caption = 28, most_across = 3;
  std::string pictures;
  std::size_t count = 0;
  for (const ExperimentSummary& experiment : summary.experiments) {
    for (const MethodSummary& method : experiment.methods) {
      for (const Record* job : method.jobs) {
        if (!job->picture) continue;
        const std::size_t x = count % most_across * (side + gap),
                          y = count / most_across * (side + caption + gap);
        pictures += fmt::format(
            R"(<svg x="{0}" y="{1}" width="{2}" height="{2}" viewBox="0 0 {3} {3}">{4}</svg><text x="{0}" y="{5}">{6}, order {7}</text>)"
            "\n",
            x, y, side, job->picture->side, job_picture(*job), y + side + 20,
            xml_text(shortened(job->name, 22)), job->order);
        ++count;
      }
    }
  }
  const std::size_t across = std::clamp<std::size_t>(count, 1, most_across),
                    down = std::max<std::size_t>(1, (count + across - 1) / across);
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{0}" height="{1}" )"
      R"(font-family="sans-serif" font-size="15" fill="#7a7f87">)"
      "\n{2}</svg>\n",
      across * (side + gap) - gap, down * (side + caption + gap) - gap, pictures);
}

}  // namespace loshu::host

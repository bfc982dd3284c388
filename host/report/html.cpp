// The values for resources/report.html. Every list is bounded, so the page stays small and quick.
#include "model/relations.hpp"
#include "report/reports.hpp"
#include "report/template.hpp"
#include "support/escape.hpp"

#include <fmt/format.h>

#include <set>
#include <unordered_map>

namespace loshu::host {
namespace {

constexpr std::size_t most_experiments = 24, most_methods = 100, most_columns = 100,
                      most_failures = 40, most_series = 21, most_statements = 20,
                      most_pictures = 72;

std::string short_name(const std::string& name) { return shortened(name, 120); }

// Gives {items, more}: the first few as `convert` makes them, and how many are left out.
template <class Item, class Convert>
Json some(const std::vector<Item>& items, std::size_t most, Convert convert) {
  Json shown = Json::array();
  for (const Item& item : first_few(items, most)) shown.push_back(convert(item));
  return {{"any", !items.empty()},
          {"items", std::move(shown)},
          {"more", items.size() > most ? Json(items.size() - most) : Json()}};
}

Json some_lines(const Words& lines) {
  return some(lines, most_statements, [](const std::string& line) { return shortened(line, 600); });
}

// The worst outcome among the jobs that share a cell of the grid.
std::string_view outcome_class(const Jobs& jobs, bool allow_fail) {
  if (!std::ranges::all_of(jobs, &Record::is_orderly)) return "fault";
  if (std::ranges::any_of(jobs, &Record::failed)) return allow_fail ? "finding" : "fail";
  if (std::ranges::any_of(jobs, &Record::passed)) return "pass";
  return jobs.empty() ? "absent" : "unsupported";
}

Json outcome_grid(const ExperimentSummary& summary) {
  std::vector<u64> orders;
  for (const OrderSummary& order : summary.orders) orders.push_back(order.order);
  std::ranges::sort(orders);
  const std::size_t each = (orders.size() + most_columns - 1) / most_columns,
                    count = (orders.size() + each - 1) / each;
  const std::size_t label_step = count <= 16 && orders.back() < 1000
                                     ? 1
                                     : (count > 6 ? std::max<std::size_t>(2, count / 10) : 1);

  Json headings = Json::array();
  for (std::size_t c = 0; c < count; c += label_step)
    headings.push_back({{"order", orders[c * each]}, {"span", std::min(label_step, count - c)}});

  // Failures must not be among the rows left out.
  auto methods = summary.methods;
  if (methods.size() > most_methods)
    std::ranges::stable_sort(methods, std::greater{}, &MethodSummary::failed);
  Json rows = some(methods, most_methods, [&](const MethodSummary& method) {
    std::vector<Jobs> columns(count);
    for (const Record* job : method.jobs)
      columns[static_cast<std::size_t>(std::ranges::lower_bound(orders, job->order) -
                                       orders.begin()) /
              each]
          .push_back(job);
    Json cells = Json::array();
    for (std::size_t c = 0; c < count; ++c) {
      const u64 first = orders[c * each],
                last = orders[std::min((c + 1) * each, orders.size()) - 1];
      const std::string_view outcome = outcome_class(columns[c], summary.experiment->allow_fail);
      cells.push_back(
          {{"outcome", outcome},
           {"tip", first == last ? fmt::format("order {}: {}", first,
                                               columns[c].empty() ? "not run"
                                                                  : name_of(columns[c][0]->status))
                                 : fmt::format("orders {} to {}: {}", first, last, outcome)}});
    }
    return Json{{"method", short_name(method.name)},
                {"passed", method.passed},
                {"failed", method.failed},
                {"cells", std::move(cells)}};
  });
  return {{"headings", std::move(headings)},
          {"rows", std::move(rows)},
          {"grouped", each > 1 ? Json(each) : Json()},
          {"few", count <= 16}};
}

Json timing_table(const OrderSummary& order) {
  const Json rows = some(order.ranked, most_series, [&](const Record* job) {
    const double share = order.raced(*job).median / order.raced(*order.ranked.back()).median;
    return Json{{"method", short_name(job->name)},
                {"note", json_of(job->timing->note)},
                {"figures", order.timing_cells(*job)},
                {"bar", fmt::format("{:.1f}", 100 * share)}};
  });
  const std::string speed = order.describe_speed();
  return {{"order", order.order},
          {"threads", describe_threads(order.ranked)},
          {"columns", order.timing_headings()},
          {"speed", speed.empty() ? Json() : Json(shortened(speed, 400))},
          {"rows", rows}};
}

Json times(const ExperimentSummary& summary) {
  std::vector<const MethodSummary*> series;
  Json legend = Json::array(), tables = Json::array();
  for (const MethodSummary& method : summary.methods) {
    if (method.seconds == 0 || series.size() == most_series) continue;
    legend.push_back({{"style", series_class(series.size())}, {"method", short_name(method.name)}});
    series.push_back(&method);
  }
  for (const OrderSummary* order : summary.largest_ranked()) tables.push_back(timing_table(*order));
  if (series.empty()) return nullptr;
  const bool by_building = std::ranges::all_of(summary.orders, &OrderSummary::by_building);
  return {{"chart", tables.size() > 1 ? Json(time_chart(series, by_building)) : Json()},
          {"by_building", by_building},
          {"legend", std::move(legend)},
          {"once", summary.experiment->settings.repeats < 3},
          {"tables", std::move(tables)}};
}

Json properties(const ExperimentSummary& summary) {
  auto methods = summary.methods;
  std::erase_if(methods, [](const MethodSummary& method) { return method.passed == 0; });
  return some(methods, most_methods, [](const MethodSummary& method) {
    Json observed = Json::array();
    for (const auto& [names, where] : method.properties)
      observed.push_back({{"names", names}, {"where", where}});
    return Json{{"method", short_name(method.name)}, {"observed", std::move(observed)}};
  });
}

Json kinship(const ExperimentSummary& summary) {
  const std::string classes = summary.describe_classes();
  return {{"classes", classes.empty() ? Json() : Json(classes)},
          {"relations", some_lines(summary.relations())}};
}

Json linear_formula(const Record& job) {
  const auto form = linear_form_of(*job.verdict);
  if (job.order == 1 || !form) return nullptr;
  return formula_of(job.order, *form);
}

// Identical squares are drawn once, under all their names.
Json gallery(const ExperimentSummary& summary, std::size_t& room) {
  Json shelves = Json::array();
  for (const OrderSummary& order : summary.orders) {
    Json pictures = Json::array();
    std::unordered_map<u64, std::size_t> drawn;
    const std::vector<Diagram> pair = order.differences();
    for (const Record* job : order.jobs) {
      if (!job->picture || !job->verdict) continue;
      if (const auto same = drawn.find(job->verdict->digest); same != drawn.end()) {
        pictures[same->second]["same"].push_back(short_name(job->name));
      } else if (room > 0) {
        --room;
        drawn[job->verdict->digest] = pictures.size();
        pictures.push_back(
            {{"method", short_name(job->name)},
             {"same", Json::array()},
             {"side", job->picture->side},
             {"svg", job_picture(*job) + (pair.empty() ? "" : outlines_of_marks(pair[0]))},
             {"formula", linear_formula(*job)},
             {"failed", !job->passed()}});
      }
    }
    if (pictures.empty()) continue;
    const bool sampled = pictures[0]["side"] != order.order;
    shelves.push_back({{"order", order.order},
                       {"sampled", sampled},
                       {"differences", pair.empty() ? Json() : Json(describe_differences(pair))},
                       {"pictures", std::move(pictures)}});
  }
  return shelves;
}

}  // namespace

std::string report_html(const Summary& summary) {
  const Manifest& manifest = summary.manifest;
  std::set<std::string> shown;
  const auto failure = [&](const Record* job) {
    return Json{{"open", shown.insert(job->name).second},
                {"method", short_name(job->name)},
                {"order", job->order},
                {"status", name_of(job->status)},
                {"reason", shortened(job->reason, 3000)},
                {"witnesses", witnesses(job->verdict)},
                {"command", shortened(reproduce_command(*job, manifest.plan), 10'000)}};
  };
  std::size_t experiments_left = std::min(summary.experiments.size(), most_experiments),
              pictures_left = most_pictures;
  const auto experiment = [&](const ExperimentSummary& one) {
    const std::size_t share = pictures_left / experiments_left--;
    std::size_t room = share;
    Json shelves = gallery(one, room);
    pictures_left -= share - room;
    return Json{
        {"experiment",
         manifest.plan.experiments.size() > 1 ? Json(short_name(one.experiment->name)) : Json()},
        {"grid", outcome_grid(one)},
        {"times", times(one)},
        {"properties", properties(one)},
        {"kinship", kinship(one)},
        {"has_shelves", !shelves.empty()},
        {"shelves", std::move(shelves)}};
  };
  return render(
      "report.html",
      {{"title", short_name(manifest.plan.name)},
       {"verdict", summary.headline()},
       {"good", summary.failures.empty()},
       {"total_passed", summary.passed},
       {"total_failed", summary.failures.size()},
       {"total_findings",
        summary.allowed_failures.empty() ? Json() : Json(summary.allowed_failures.size())},
       {"total_unsupported", summary.unsupported},
       {"version", manifest.version},
       {"started", manifest.started},
       {"machines", summary.describe_hardware()},
       {"shard", manifest.shard ? Json(manifest.shard->folder_name()) : Json()},
       {"failures", some(summary.failures, most_failures, failure)},
       {"findings", some(summary.allowed_failures, most_failures / 2, failure)},
       {"experiments", some(summary.experiments, most_experiments, experiment)}});
}

}  // namespace loshu::host

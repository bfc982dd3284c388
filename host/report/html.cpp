#include "report/html.hpp"

#include "report/reports.hpp"

#include <numeric>

namespace loshu::host {
namespace {

constexpr std::size_t max_experiments = 24, max_failures = 40, max_groups = 20;
constexpr u64 max_bytes_of_squares = 4'000'000;

Json totals(const Summary& summary) {
  Json list = Json::array();
  const auto add = [&](const char* id, u64 count, const char* label, bool even_if_none) {
    if (count > 0 || even_if_none)
      list.push_back({{"id", id}, {"count", format_count(count)}, {"label", label}});
  };
  const u64 allowed = summary.allowed_failures.count();
  add("passed", summary.passed, "passed", true);
  add("failed", summary.failures.count(), allowed > 0 ? "failed, and not allowed to" : "failed",
      allowed == 0);
  add("allowed", allowed, "failed, as allowed", false);
  add("unsupported", summary.unsupported, "unsupported", true);
  add("missing", summary.missing, "not yet run", false);
  return list;
}

// The first of each method is open.
Json failure_list(const Excerpt<const Record*>& failures, const Plan& plan) {
  std::set<std::string> seen;
  return values_of(failures, [&](const Record* job) {
    return Json{{"open", seen.insert(job->label.value_or(job->variant.method)).second},
                {"method", short_name(job->name)},
                {"order", job->order},
                {"status", name_of(job->status)},
                {"reason", shortened(job->reason, 3000)},
                {"witnesses", witnesses(job->verdict)},
                {"command", shortened(reproduce_command(*job, plan), 10'000)}};
  });
}

bool has_untimed_squares(const ExperimentSummary* summary) {
  return std::ranges::any_of(summary->by_order, [&](std::span<const JobSummary> rows) {
    return !summary->is_timed(rows[0].order) && std::ranges::any_of(rows, &JobSummary::passed);
  });
}

}  // namespace

std::string report_html(const Summary& summary) {
  const auto& [plan, shard, provenance, splits_orders] = summary.manifest;
  const auto experiments = summary.experiments(max_experiments);
  // A part for each experiment that has one, or null if none has.
  const auto section = [&, titled = plan.experiments.size() > 1](const auto& part_of) {
    Json parts = Json::array();
    for (const ExperimentSummary* one : experiments.items) {
      Json part = part_of(*one);
      if (part.is_null()) continue;
      part["experiment"] = titled ? Json(short_name(one->experiment.name)) : Json();
      parts.push_back(std::move(part));
    }
    return parts.empty() ? Json() : Json{{"parts", std::move(parts)}};
  };
  const auto squares = [&](const ExperimentSummary& one) {
    return squares_section(one, max_bytes_of_squares / experiments.items.size());
  };
  std::vector<std::size_t> places(max_in_grid);
  std::iota(places.begin(), places.end(), 0);
  return render("report.html",
                {{"title", short_name(plan.name)},
                 {"shard", shard ? Json(folder_name(*shard)) : Json()},
                 {"verdict", summary.headline()},
                 {"state", summary.failures.count() > 0 ? "bad"
                           : summary.is_success()       ? "good"
                                                        : "open"},
                 {"totals", totals(summary)},
                 {"caveats", summary.caveats()},
                 {"omissions", omissions_of(experiments.omissions)},
                 {"findings", section(findings_section)},
                 {"failures", failure_list(summary.failures.first(max_failures), plan)},
                 {"squares", section(squares)},
                 {"places_in_grid", places},
                 {"kinship", section([](const ExperimentSummary& one) {
                    return values_of(one.kinship(max_groups));
                  })},
                 {"times", section(times_section)},
                 {"untimed", std::ranges::any_of(experiments.items, has_untimed_squares)
                                 ? Json(largest_small_order)
                                 : Json()},
                 {"allowed", failure_list(summary.allowed_failures.first(max_failures / 2), plan)},
                 {"version", provenance.version},
                 {"started", provenance.started},
                 {"machines", summary.describe_hardware()}});
}

}  // namespace loshu::host

// The table with a row for each method, at any number of orders.
#include "report/experiment_report.hpp"
#include "summary/order_patterns.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

using Variants = std::vector<const VariantSummary*>;

class MethodTable {
 public:
  explicit MethodTable(const ExperimentReport& report)
      : report_(report), summary_(report.summary), never_tested_(summary_.counts.never_tested()) {}

  // Those that fail the run come first, then those that pass, fail as allowed, and cover nothing.
  int rank_of(Status status) const {
    return summary_.fails_run(status) ? 0 : static_cast<int>(status) + 1;
  }
  const JobSummary& leading_job(const VariantSummary& variant) const {
    return **std::ranges::min_element(variant.jobs, {},
                                      [&](const JobSummary* job) { return rank_of(job->status); });
  }
  bool is_skipped(Status status) const {
    return status == Status::unsupported && !summary_.fails_run(status);
  }

  Blocks of(Variants variants, bool with_times, u64 total) const {
    std::ranges::stable_sort(variants, {}, [&](const VariantSummary* variant) {
      return rank_of(leading_job(*variant).status);
    });
    Table table{{{"method"}, {"result"}, {terms::build, true}, {terms::total, true}, {}}};
    const bool is_terse = variants.size() > 12 && !report_.options.details;
    std::set<std::string> notes;
    bool has_properties = false, has_reasons = false;
    const VariantSummary* above = nullptr;
    for (const VariantSummary* variant : take_first(variants, max_rows)) {
      Row& row = table.rows.emplace_back(Row{shortened(variant->name, 160),
                                             result_of(*variant),
                                             {},
                                             {},
                                             remarks_on(*variant, is_terse)});
      (leading_job(*variant).passed() ? has_properties : has_reasons) |= !row.back().empty();
      if (above != nullptr && repeats(*variant, *above))
        std::tie(row[1], row[4]) = std::pair(Cell("as above", Tone::faint), Cell());
      above = variant;
      if (with_times) std::tie(row[2], row[3]) = time_cells(*variant, notes);
    }
    table.columns.back().heading = !has_reasons     ? "properties"
                                   : has_properties ? "properties, or reason"
                                                    : "reason";
    const u64 left_out = total - table.rows.size();
    table.drop_empty_columns();
    Blocks blocks = with_notes(std::move(table), notes);
    blocks.add(report_.omission(left_out, "more variant"));
    return blocks;
  }

  Blocks times_of(const Variants& variants) const {
    Table table{{{"method"}, {terms::build, true}, {terms::total, true}}};
    std::set<std::string> notes;
    for (const VariantSummary* variant : take_first(variants, max_rows))
      if (const auto [build, total] = time_cells(*variant, notes); !build.empty())
        table.rows.push_back({shortened(variant->name, 160), build, total});
    return with_notes(std::move(table), notes);
  }

 private:
  static constexpr std::size_t max_rows = 100;

  // Adds to `notes` what must be said of the two times.
  static std::pair<Cell, Cell> time_cells(const VariantSummary& variant,
                                          std::set<std::string>& notes) {
    if (variant.counts.passed == 0) return {};
    if (variant.counts.passed > 1) notes.insert("Each time is a sum over the orders.");
    if (variant.timing_note) notes.insert("* " + *variant.timing_note);
    return {format_seconds(variant.build_seconds) + (variant.timing_note ? "*" : ""),
            format_seconds(variant.seconds)};
  }

  Tone tone_of(Status status) const {
    constexpr std::array tones{Tone::bad, Tone::good, Tone::warning, Tone::faint};
    return tones.at(static_cast<std::size_t>(rank_of(status)));
  }

  // In a sweep, a long result that is the same as the one before is not said again.
  bool repeats(const VariantSummary& variant, const VariantSummary& above) const {
    const auto sweep = variant.jobs[0]->sweep;
    return variant.jobs.size() > 1 && sweep == above.jobs[0]->sweep &&
           summary_.sweeps()[sweep].has_findings() &&
           !summary_.fails_run(leading_job(variant).status) && variant.has_results_of(above);
  }

  // "pass", or "fail at orders 6, 10; pass at the other 5"
  Cell result_of(const VariantSummary& variant) const {
    std::set<std::pair<int, Status>> statuses;
    for (const JobSummary* job : variant.jobs) statuses.emplace(rank_of(job->status), job->status);
    Texts phrases;
    for (const auto& [rank, status] : statuses) {
      if (is_skipped(status)) continue;
      const std::vector<u64> orders = variant.orders_with(status);
      Text& phrase = phrases.emplace_back(name_of(status), tone_of(status));
      if (status == Status::unsupported) phrase = Text(terms::unsupported).in(Tone::bad);
      if (orders.size() == summary_.experiment.orders.size()) continue;
      const bool is_rest = phrases.size() > 1 && phrases.size() == statuses.size() &&
                           orders.size() > 1 &&
                           variant.jobs.size() == summary_.experiment.orders.size();
      phrase += " at " + (is_rest ? "the other " + format_count(orders.size())
                                  : describe_orders(orders, true));
    }
    Cell cell = phrases.empty() ? Text("-", Tone::faint) : join(phrases, "; ");
    const bool has_failures = variant.counts.failed > 0 || rank_of(statuses.begin()->second) == 0;
    if (has_failures && variant.jobs.size() > 1 &&
        variant.jobs.size() <= VariantSummary::max_reasons)
      for (const JobSummary* job : variant.jobs) cell.chips.push_back(chip_of(*job));
    if (has_failures) cell.spans[0].link = report_.link_to(leading_job(variant).reason);
    return cell;
  }

  Chip chip_of(const JobSummary& job) const {
    return {
        std::to_string(job.order), tone_of(job.status),
        fmt::format("order {}: {}", job.order,
                    job.reason != nullptr ? shortened(job.reason->text, 200) : name_of(job.status)),
        report_.link_to(job.reason)};
  }

  // Its properties, unless the main thing about it is why it did not pass.
  Text remarks_on(const VariantSummary& variant, bool is_terse) const {
    const JobSummary& job = leading_job(variant);
    if (!job.passed()) {
      if (job.reason == nullptr) return {};
      const bool is_only_reason = std::ranges::all_of(variant.jobs, [&](const JobSummary* other) {
        return rank_of(other->status) != rank_of(job.status) || other->reason == job.reason;
      });
      return (is_only_reason ? "" : fmt::format("order {}: ", job.order)) +
             shortened(job.reason->text, 120);
    }
    Texts phrases;
    Properties sometimes;
    for (const Observation& seen : variant.properties(never_tested_)) {
      if (is_terse && !seen.is_everywhere && !seen.is_untested) {
        sometimes = sometimes | seen.properties;
        continue;
      }
      phrases.push_back(
          (seen.is_everywhere ? "" : "at " + describe_orders(seen.orders, true) + ": ") +
          Text(seen.is_untested ? "not tested for " : "") + text_of(seen.properties));
    }
    if (!sometimes.empty()) phrases.push_back("sometimes " + text_of(sometimes));
    return join(phrases, "; ");
  }

  const ExperimentReport& report_;
  const ExperimentSummary& summary_;
  Properties never_tested_;
};

}  // namespace

// With one parameter, the variants are its values, such as a class's programs.
bool is_listed(const SweepSummary& sweep) {
  if (!sweep.has_findings()) return true;
  const auto is_like_first = [&](const VariantSummary* one) {
    return one->has_results_of(*sweep.variants[0]);
  };
  return sweep.variant_count <= (sweep.values.count_varying() == 1 ? 40 : 12) &&
         !std::ranges::all_of(sweep.variants, is_like_first);
}

ExperimentReport::Part ExperimentReport::methods() const {
  constexpr std::size_t max_idle_rows = 3;
  const MethodTable table(*this);
  Variants listed, idle, others;  // an idle one covers no order
  u64 listed_count = summary.variant_count, other_count = 0;
  for (const SweepSummary& sweep : summary.sweeps()) {
    const bool has_rows = is_listed(sweep);
    other_count += has_rows ? 0 : sweep.variant_count;
    for (const VariantSummary* variant : sweep.variants)
      (!has_rows                                              ? others
       : table.is_skipped(table.leading_job(*variant).status) ? idle
                                                              : listed)
          .push_back(variant);
  }
  if (idle.size() <= max_idle_rows) listed = listed + std::exchange(idle, {});
  listed_count -= other_count + idle.size();

  const bool is_timed = summary.is_timed(summary.by_order.back()[0].order);
  Part part{table.of(listed, is_timed && races_in(summary).empty(), listed_count)};
  if (!idle.empty()) {
    Strings names;
    for (const VariantSummary* variant : idle) names.push_back(shortened(variant->name, 160));
    part.main.add(
        Paragraph{fmt::format("These do not cover {}: {}.",
                              summary.by_order.size() > 1 ? "any of the orders" : "this order",
                              abridged(names, 20, names.size()))});
  }
  if (!options.details) return part;
  if (!is_timed)
    part.details.add(Section{"Times of single small runs, which are mostly noise",
                             table.times_of(listed), true});
  part.details.add(Section{"Why some built nothing", table.of(idle, false, idle.size()), true});
  part.details.add(
      Section{"Each " + Text(terms::variant), table.of(others, is_timed, other_count), true});
  return part;
}

}  // namespace loshu::host

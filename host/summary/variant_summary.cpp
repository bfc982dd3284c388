#include "summary/variant_summary.hpp"

#include "summary/order_patterns.hpp"

#include <fmt/format.h>

namespace loshu::host {

void VariantSummary::add_time(const Record& job) {
  const Timing& timing = job.timing.value();
  build_seconds += timing.build.median;
  seconds += timing.wall.median;
  cell_count += static_cast<double>(job.order * job.order);
  timing_note = timing.note;
  has_timed_job |= job.is_timed();
}

std::vector<u64> VariantSummary::orders_with(Status status) const {
  std::vector<u64> orders;
  for (const JobSummary* job : jobs)
    if (job->status == status) orders.push_back(job->order);
  return orders;
}

Strings VariantSummary::coverage() const {
  using enum Status;
  Strings phrases;
  for (const Status status : {pass, fail, error, crash, timeout, out_of_memory, unsupported}) {
    const std::vector<u64> orders = orders_with(status);
    if (orders.empty()) continue;
    // What is left of a range often follows no rule, and the other phrases have said which it is.
    constexpr std::size_t longest_worth_listing = 50;
    std::string where = describe_orders(orders);
    if (status == unsupported && !phrases.empty() && where.size() > longest_worth_listing)
      where = "the other " + pluralize(orders.size(), "order");
    phrases.push_back(fmt::format("{} at {}", name_of(status), where));
  }
  return phrases;
}

std::vector<Observation> VariantSummary::properties(Properties never_tested) const {
  std::vector<StatsAtOrder> squares;
  for (const JobSummary* job : jobs)
    if (job->passed()) squares.push_back(*job);
  return observe_properties(std::move(squares), never_tested);
}

bool VariantSummary::is_timed() const {
  return has_timed_job || cell_count > largest_small_order * largest_small_order;
}

Strings VariantSummary::time_cells(const std::string& note) const {
  return {format_seconds(build_seconds) + (timing_note ? note : ""), format_seconds(seconds),
          format_rate(cell_count / seconds)};
}

}  // namespace loshu::host

#include "results/statistics.hpp"

#include <utility>

namespace loshu::host {

JobStats JobStats::of(const Record& record) {
  if (!record.passed() || !record.verdict) return {record.status, Properties::of(record.shape)};
  const Verdict& verdict = *record.verdict;
  return {record.status, Properties::of(record.shape), verdict.holds, verdict.undecided,
          verdict.canonical_digest};
}

Properties PropertyCounts::nonzero() const {
  Properties found;
  Properties::all().for_each([&](Property one) { found.set(one, (*this)[one] > 0); });
  return found;
}

void JobCounts::add(const JobStats& job) {
  ++jobs;
  passed += job.passed() ? 1 : 0;
  failed += job.failed() ? 1 : 0;
  faults += is_fault(job.status) ? 1 : 0;
  with.add(job.holds);
  untested.add(job.undecided);
  of_shapes = of_shapes | job.defined;
  if (job.passed()) ever_tested = ever_tested | (job.defined - job.undecided);
}

Properties JobCounts::worth_naming() const {
  return (with.nonzero() | untested.nonzero()) - Properties::basic();
}

void GroupStatsBuilder::add(const JobStats& job) {
  totals_.add(job);
  if (job.passed()) squares_.emplace_back(job.canonical_digest, job.holds);
}

GroupStats GroupStatsBuilder::take() {
  std::ranges::sort(squares_, {}, &std::pair<u64, Properties>::first);
  for (auto square = squares_.begin(); square != squares_.end(); ++totals_.unique) {
    Properties holds;
    for (const u64 form = square->first; square != squares_.end() && square->first == form;
         ++square)
      holds = holds | square->second;
    totals_.unique_with.add(holds);
  }
  squares_ = decltype(squares_)();
  return std::exchange(totals_, {});
}

}  // namespace loshu::host

#include "experiments/diff.hpp"

#include <fmt/format.h>

#include <unordered_map>

namespace loshu::host {
namespace {

// Without repeats there is no measure of noise, so only a large change in a long job counts.
bool notably_faster(const Timing& a, const Timing& b) {
  const double fast = a.wall.median, slow = b.wall.median;
  const unsigned repeats = std::min(a.repeats, b.repeats);
  if (repeats >= 3) return clearly_faster(a.wall, b.wall, repeats) && slow > 1.2 * fast;
  return slow > 1.5 * fast && slow - fast > 0.02;
}

void compare_squares(const Record& job, const Verdict& before, const Verdict& after,
                     std::vector<Change>& changes) {
  if (before.digest != after.digest) {
    changes.push_back({job, Change::Kind::digest, fmt::format("{:016x}", before.digest),
                       fmt::format("{:016x}", after.digest),
                       before.canonical_digest == after.canonical_digest
                           ? "the digest changed: the square is rotated or reflected"
                           : "the digest changed: it is another square"});
  }
  const Properties lost = (before.holds - after.holds) & after.tested();
  const Properties gained = (after.holds - before.holds) & before.tested();
  Words parts;
  if (!lost.empty()) parts.push_back("no longer " + listed(lost.names(), "or"));
  if (!gained.empty()) parts.push_back("now " + listed(gained.names()));
  if (!parts.empty())
    changes.push_back(
        {job, Change::Kind::properties, before.holds, after.holds, joined(parts, "; ")});
}

void compare_jobs(const Record& before, const Record& after, std::vector<Change>& changes) {
  if (before.status != after.status) {
    changes.push_back(
        {after, Change::Kind::status, before.status, after.status,
         fmt::format("was {}, now {}{}{}", name_of(before.status), name_of(after.status),
                     after.reason.empty() ? "" : ": ", after.reason)});
  }
  if (before.verdict && after.verdict)
    compare_squares(after, *before.verdict, *after.verdict, changes);
  if (!before.passed() || !after.passed() || !before.timing || !after.timing) return;

  if (!notably_faster(*before.timing, *after.timing) &&
      !notably_faster(*after.timing, *before.timing))
    return;
  const double was = before.timing->wall.median, now = after.timing->wall.median;
  changes.push_back(
      {after, Change::Kind::speed, was, now,
       fmt::format("{:.2f}x {}: was {}, now {}", std::max(was / now, now / was),
                   now < was ? "faster" : "slower", format_seconds(was), format_seconds(now))});
}

}  // namespace

std::string name_of(Change::Kind kind) {
  constexpr std::array names{"missing", "added", "status", "digest", "properties", "speed"};
  return names.at(static_cast<std::size_t>(kind));
}

std::vector<Change> changes_between(const std::vector<Record>& before,
                                    const std::vector<Record>& after) {
  std::unordered_map<std::string, const Record*> unmatched;
  for (const Record& record : after) unmatched[record.key()] = &record;

  std::vector<Change> changes;
  for (const Record& record : before) {
    if (const auto match = unmatched.extract(record.key())) {
      compare_jobs(record, *match.mapped(), changes);
    } else {
      changes.push_back(
          {record, Change::Kind::missing, record.status, {}, "missing from the new results"});
    }
  }
  for (const Record& record : after)
    if (unmatched.contains(record.key()))
      changes.push_back({record, Change::Kind::added, {}, record.status, "added"});
  return changes;
}

}  // namespace loshu::host

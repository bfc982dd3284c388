#include "results/diff.hpp"

#include "results/record_file.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

using OnChange = std::function<void(Change)>;

// Without repeats there is no measure of noise, so only a large change in a long job counts.
bool notably_faster(const Timing& a, const Timing& b) {
  const double fast = a.wall.median, slow = b.wall.median;
  const unsigned repeats = std::min(a.repeats, b.repeats);
  if (repeats >= least_race_repeats)
    return clearly_faster(a.wall, b.wall, repeats) && slow > 1.2 * fast;
  return slow > 1.5 * fast && slow - fast > 0.02;
}

void compare_squares(const Record& job, const Verdict& before, const Verdict& after,
                     const OnChange& on_change) {
  if (before.digest != after.digest) {
    const std::string noun = noun_for(job.shape.kind());
    on_change({job, Change::Kind::digest, fmt::format("{:016x}", before.digest),
               fmt::format("{:016x}", after.digest),
               before.canonical_digest == after.canonical_digest
                   ? "the digest changed: the " + noun + " is rotated or reflected"
                   : "the digest changed: it is another " + noun});
  }
  const Properties lost = (before.holds - after.holds) & after.tested();
  const Properties gained = (after.holds - before.holds) & before.tested();
  Strings parts;
  if (!lost.empty()) parts.push_back("no longer " + join_in_prose(lost.names(), "or"));
  if (!gained.empty()) parts.push_back("now " + join_in_prose(gained.names()));
  if (!parts.empty())
    on_change({job, Change::Kind::properties, before.holds, after.holds, join(parts, "; ")});
}

// Only those that both runs took.
void compare_measures(const Record& before, const Record& after, const OnChange& on_change) {
  using MaybeNumber = std::optional<Number>;
  const auto state = [](const MaybeNumber& value) { return value ? *value : Change::State(); };
  const auto text = [](const MaybeNumber& value) { return value ? value->text() : "missing"; };
  for (const auto& [name, now] : after.measures.values) {
    const MaybeNumber* was = before.measures.values.find(name);
    if (was == nullptr || (*was && now ? is_close(**was, *now) : *was == now)) continue;
    on_change({after, Change::Kind::measure, state(*was), state(now),
               fmt::format("{} was {}, now {}", name, text(*was), text(now))});
  }
}

void compare_jobs(const Record& before, const Record& after, const OnChange& on_change) {
  if (before.status != after.status) {
    on_change({after, Change::Kind::status, before.status, after.status,
               fmt::format("was {}, now {}{}{}", name_of(before.status), name_of(after.status),
                           after.reason.empty() ? "" : ": ", after.reason)});
  }
  if (before.verdict && after.verdict)
    compare_squares(after, *before.verdict, *after.verdict, on_change);
  compare_measures(before, after, on_change);
  if (!before.passed() || !after.passed() || !before.timing || !after.timing) return;

  if (!notably_faster(*before.timing, *after.timing) &&
      !notably_faster(*after.timing, *before.timing))
    return;
  const double was = before.timing->wall.median, now = after.timing->wall.median;
  on_change(
      {after, Change::Kind::speed, was, now,
       fmt::format("{:.2f}x {}: was {}, now {}", std::max(was / now, now / was),
                   now < was ? "faster" : "slower", format_seconds(was), format_seconds(now))});
}

}  // namespace

std::string name_of(Change::Kind kind) {
  constexpr std::array names{"missing",    "added",   "status", "digest",
                             "properties", "measure", "speed"};
  return names.at(static_cast<std::size_t>(kind));
}

u64 find_changes(const fs::path& before, const fs::path& after, const FrontEnd& front_end,
                 const OnChange& on_change) {
  RecordFile old_file(before), new_file(after);
  RecordIndex unmatched;
  std::vector<u64> new_keys;
  new_file.for_each(front_end, [&](const Record& record, LinePlace place) {
    unmatched.add(new_keys.emplace_back(record.key()), place);
  });
  unmatched.sort();
  const auto take = [&](u64 key) -> std::optional<Record> {
    LinePlace* place = unmatched.find(key);
    if (place == nullptr || !*place) return std::nullopt;
    return new_file.record_at(std::exchange(*place, {}));
  };

  u64 jobs = 0;
  old_file.for_each(front_end, [&](const Record& record, LinePlace /*place*/) {
    ++jobs;
    if (const auto match = take(record.key())) return compare_jobs(record, *match, on_change);
    on_change({record, Change::Kind::missing, record.status, {}, "missing from the new results"});
  });
  if (jobs == 0)
    throw Error(fmt::format("there is nothing to check: {} has no records", before.string()));
  for (const u64 key : new_keys)
    if (const auto added = take(key))
      on_change({*added, Change::Kind::added, {}, added->status, "added"});
  return jobs;
}

}  // namespace loshu::host

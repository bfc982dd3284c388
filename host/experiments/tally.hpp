// Counting what some jobs found. Summaries and `query` count alike, through this.
#pragma once

#include "model/record.hpp"

namespace loshu::host {

// All that is counted of a job. Only one that passed has more than a status.
struct Gist {
  static Gist of(const Record& record);
  bool passed() const { return status == Status::pass; }
  bool declined() const { return status == Status::unsupported; }
  bool failed() const { return !passed() && !declined(); }

  Status status = Status::pass;
  Properties holds{}, undecided{};
  u64 canonical_digest = 0;
};

class PropertyCounts {
 public:
  void add(Properties properties) {
    properties.for_each([&](Property one) { ++counts_.at(static_cast<std::size_t>(one)); });
  }
  u64 operator[](Property property) const { return counts_.at(static_cast<std::size_t>(property)); }
  bool operator==(const PropertyCounts&) const = default;

 private:
  std::array<std::uint32_t, 32> counts_{};
};

struct Counts {
  void add(const Gist& job);
  u64 wrong() const { return failed - faults; }
  u64 unsupported() const { return jobs - passed - failed; }
  // Those that none of the squares was tested for.
  Properties never_tested() const;
  // Those beyond the basic five that any has, or was not tested for. The caller says that none was
  // tested for those of `left_out`.
  std::vector<Property> worth_naming(Properties left_out) const;
  // All but the jobs, the passes and the wrong squares: "800 pandiagonal, 192 associative (12 not
  // tested), 3 with no verdict, 10 unsupported"
  std::string describe_rest(Properties left_out) const;
  bool operator==(const Counts&) const = default;

  u64 jobs = 0, passed = 0, failed = 0;
  u64 faults = 0;                 // those that failed with no verdict, as by a crash
  PropertyCounts with, untested;  // of those that passed
};

// The same, and how many of the squares that passed are distinct up to rotation and reflection.
struct Tally : Counts {
  bool operator==(const Tally&) const = default;

  u64 distinct = 0;
  PropertyCounts distinct_with;
};

class Tallier {
 public:
  void add(const Gist& job);
  bool empty() const { return tally_.jobs == 0; }
  // It then starts again.
  Tally take();

 private:
  Tally tally_;
  std::vector<std::pair<u64, Properties>> squares_;
};

}  // namespace loshu::host

// Counting what a group of jobs found. Summaries and `query` both count through this.
#pragma once

#include "model/record.hpp"

namespace loshu::host {

// The part of a record that is counted. Unless the job passed, only the first two members are set.
struct JobStats {
  static JobStats of(const Record& record);
  bool passed() const { return status == Status::pass; }
  bool is_unsupported() const { return status == Status::unsupported; }
  bool failed() const { return !passed() && !is_unsupported(); }

  Status status = Status::pass;
  Properties defined{};  // for its shape
  Properties holds{}, undecided{};
  u64 canonical_digest = 0;
};

// A counter for each property.
class PropertyCounts {
 public:
  void add(Properties properties) {
    properties.for_each([&](Property one) { ++counts_.at(static_cast<std::size_t>(one)); });
  }
  u64 operator[](Property property) const { return counts_.at(static_cast<std::size_t>(property)); }
  Properties nonzero() const;
  bool operator==(const PropertyCounts&) const = default;

 private:
  std::array<std::uint32_t, 32> counts_{};
};

// How many jobs had each outcome and each property.
struct JobCounts {
  void add(const JobStats& job);
  u64 wrong() const { return failed - faults; }
  u64 unsupported() const { return jobs - passed - failed; }
  // The properties that are defined for some job's shape, or with no job, for squares.
  Properties defined() const { return jobs > 0 ? of_shapes : Properties::of(Shape()); }
  // Those beyond the basic ones.
  Properties further() const { return defined() - Properties::basic(); }
  // The properties that none of the passing squares was tested for.
  Properties never_tested() const { return untested.nonzero() - ever_tested; }
  // The properties, beyond the basic ones, that some square has or was not tested for.
  Properties worth_naming() const;
  bool operator==(const JobCounts&) const = default;

  u64 jobs = 0, passed = 0, failed = 0;
  u64 faults = 0;                     // those that failed with no verdict, as by a crash
  PropertyCounts with{}, untested{};  // among the squares that passed
  Properties of_shapes{}, ever_tested{};
};

// JobCounts, and how many of the passing squares differ even when rotated or reflected.
struct GroupStats : JobCounts {
  u64 unique = 0;
  PropertyCounts unique_with;
};

class GroupStatsBuilder {
 public:
  void add(const JobStats& job);
  // Returns the result, and resets the builder.
  GroupStats take();

 private:
  GroupStats totals_;
  std::vector<std::pair<u64, Properties>> squares_;
};

}  // namespace loshu::host

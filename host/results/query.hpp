// Picking jobs out of a results folder. These throw Error.
#pragma once

#include "results/distribution.hpp"
#include "results/manifest.hpp"
#include "results/method_filter.hpp"
#include "results/record_file.hpp"

#include <unordered_set>

namespace loshu::host {

// A job must match one item of each list that is not empty, and meet every condition.
struct Query {
  Strings experiments{};
  std::vector<ShapeRange> shapes{};
  Dimensions dimensions{};
  Strings methods{};  // each a method or a label, with any values or ranges; or several names
  std::vector<Status> statuses{};
  Properties required{};
  std::vector<Condition> conditions{};
  bool distinct = false;  // only the first job to give each square, up to rotation and reflection
};

using OnJob = std::function<void(Record&&, LinePlace)>;

// A step that jobs pass through in order, and that may hold some back until `flush`.
class JobStage {
 public:
  virtual ~JobStage() = default;
  virtual void add(Record&& job, LinePlace place, const OnJob& next) = 0;
  virtual void flush(const OnJob& next) = 0;
};

// The records of a folder that match a query.
class Selection {
 public:
  // Throws Error for an experiment or method that the folder's plan does not have.
  Selection(const fs::path& folder, Query query, const FrontEnd& front_end);

  const Manifest& manifest() const { return manifest_; }
  // Those that the query does not rule out.
  std::vector<const Experiment*> experiments() const;
  std::string noun() const;                         // for their arrays, such as "square"
  u64 match_count() const { return match_count_; }  // so far
  const MissingValues& missing_values() const { return missing_; }

  // The stage gives jobs their measures, before the conditions are tested. It may be null. The user
  // is warned of squares that have no value for one of `measures`.
  void measure_with(std::unique_ptr<JobStage> stage, Strings measures);

  // Call this once, or once after `preview`.
  void for_each(const OnJob& visit);
  // For a caller that must see all the jobs before it writes the first. They are matched and
  // measured only once.
  void preview(const std::function<void(const Record&)>& visit);
  // A job that was visited, with the measures that it had then.
  Record job_at(LinePlace place, const MeasureResults& measures) const;

 private:
  bool matches(const Record& job);
  bool is_new_square(const Record& job);
  bool meets_conditions(const Record& job);
  void warn(u64 stored) const;

  Manifest manifest_;
  Query query_;
  std::vector<MethodFilter> methods_;
  const FrontEnd& front_end_;
  RecordFile records_;
  std::unique_ptr<JobStage> measuring_;
  Strings measures_;

  u64 match_count_ = 0;
  u64 untested_ = 0;    // jobs left out because a required property was not tested
  u64 unmeasured_ = 0;  // and because a condition's measure has no value
  std::unordered_set<u64> squares_seen_;  // by canonical digest
  MissingValues missing_;
  std::optional<std::vector<std::pair<LinePlace, MeasureResults>>> previewed_;
};

}  // namespace loshu::host

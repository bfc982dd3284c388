// Picking jobs out of a results folder, and counting them in groups. These throw Error.
#pragma once

#include "results/manifest.hpp"
#include "results/method_filter.hpp"
#include "results/record_file.hpp"
#include "results/statistics.hpp"

namespace loshu::host {

// A job must match one item of each list that is not empty.
struct Query {
  Strings experiments{};
  std::vector<OrderRange> orders{};
  Strings methods{};  // each a method or a label, with any values or ranges; or several names
  std::vector<Status> statuses{};
  Properties required{};
  bool distinct = false;  // only the first job to give each square, up to rotation and reflection
};

// The jobs that have the same value for each --group-by key.
struct QueryGroup {
  Params keys;
  GroupStats stats;
};

// The records of a folder that match a query.
class Selection {
 public:
  // Throws Error for an experiment or method that the folder's plan does not have.
  Selection(const fs::path& folder, Query query, const FrontEnd& front_end);

  const Manifest& manifest() const { return manifest_; }
  u64 match_count() const { return match_count_; }  // so far

  // Call only one of these two, and only once.
  void for_each(const std::function<void(Record&&, LinePlace)>& visit);
  // `names` are the keys to group by. Groups come in the order of their first jobs, but with
  // `sorts_numbers` they are sorted by key, with integers rising and texts as they came. With no
  // keys there is always one group. Each is given with the counts of all the groups together.
  using OnGroup = std::function<void(const QueryGroup&, const JobCounts& all)>;
  void for_each_group(const Strings& names, bool sorts_numbers, const OnGroup& visit);

 private:
  Manifest manifest_;
  Query query_;
  std::vector<MethodFilter> methods_;
  const FrontEnd& front_end_;
  RecordFile records_;
  u64 match_count_ = 0;
};

// A group as one line of JSON.
std::string line_of(const QueryGroup& group);

}  // namespace loshu::host

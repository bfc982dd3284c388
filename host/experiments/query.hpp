// Picking jobs out of a results folder, and counting them in groups. These throw Error.
#pragma once

#include "experiments/manifest.hpp"
#include "experiments/method_filter.hpp"
#include "experiments/record_file.hpp"
#include "experiments/tally.hpp"

namespace loshu::host {

// A job must match one item of each list that is not empty.
struct Query {
  Words experiments{};
  std::vector<OrderRange> orders{};
  Words methods{};  // each a method or a label, with any values or ranges; or several names
  std::vector<Status> statuses{};
  Properties required{};
  bool distinct = false;  // only the first job to give each square, up to rotation and reflection
};

// The jobs with the same value for each key.
struct JobGroup {
  Params keys;
  Tally tally;
};

class Selection {
 public:
  // Refuses a name that the folder's plan does not have.
  Selection(const fs::path& folder, Query query, const FrontEnd& front_end);

  const Manifest& manifest() const { return manifest_; }

  // Only one of these can be called, once. Groups come in the order of their first jobs; with no
  // keys there is always one.
  void for_each(const std::function<void(Record&&, LinePlace)>& visit);
  void for_each_group(const Words& names, const std::function<void(const JobGroup&)>& visit);

 private:
  Manifest manifest_;
  Query query_;
  std::vector<MethodFilter> methods_;
  const FrontEnd& front_end_;
  RecordFile records_;
};

// As one line of JSON.
std::string line_of(const JobGroup& group);

}  // namespace loshu::host

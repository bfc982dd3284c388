// One -m argument of `query`: it picks stored jobs by their method or label, and their parameters'
// values.
#pragma once

#include "model/integer_range.hpp"
#include "model/record.hpp"

#include <set>

namespace loshu::host {

class MethodFilter {
 public:
  explicit MethodFilter(const MethodSpec& spec);

  // Throws Error if an integer parameter is given something else.
  bool matches(const Job& job);
  // Call this after the last job. It throws Error for a parameter, or a text value, that no job
  // had, as that is probably a typo.
  void refuse_unknown_names() const;
  // Warnings about jobs that did not match because they leave a parameter unset.
  Strings warnings() const;

 private:
  // The values that were given for one parameter. A job may have any of them, but a list must have
  // all.
  struct Condition {
    bool admits(const Value& value, u64 order);

    std::string key;
    Strings texts{};
    std::vector<std::optional<IntegerRange>> ranges{};
    bool was_seen = false;
    u64 unset = 0;
    std::set<std::string> words_seen{};
  };

  std::string name_;
  std::vector<Condition> conditions_;
  bool was_seen_ = false;
  std::set<std::string> keys_seen_;
};

}  // namespace loshu::host

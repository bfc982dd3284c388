// Whether a stored job is of a method or label, with the given values of its parameters.
#pragma once

#include "model/integer_range.hpp"
#include "model/record.hpp"

#include <set>

namespace loshu::host {

class MethodFilter {
 public:
  explicit MethodFilter(const MethodText& text);

  // Throws Error if an integer parameter is given something else.
  bool matches(const Job& job);
  // After the last job: throws Error for a parameter, or a word as its value, that none had. It is
  // more likely a slip than a question.
  void refuse_unknown_names() const;
  // Of jobs that were passed over because they leave a parameter unset.
  Words warnings() const;

 private:
  // A parameter that is given twice may have either value. A list must have both.
  struct Condition {
    bool admits(const Value& value, u64 order);

    std::string key;
    Words texts{};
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

// What one measure gave for many squares.
#pragma once

#include "model/measures.hpp"
#include "support/front_end.hpp"
#include "support/shapes.hpp"

#include <map>

namespace loshu::host {

// How often each value came. Unless it is empty, it has a least, a median and a greatest.
class Distribution {
 public:
  void add(const Number& value) {
    ++counts_[value];
    ++size_;
  }

  u64 size() const { return size_; }
  const std::map<Number, u64>& counts() const { return counts_; }
  const Number& least() const { return counts_.begin()->first; }
  const Number& greatest() const { return counts_.rbegin()->first; }
  // Of two middle values it is the lesser, so that some square has it.
  const Number& median() const;
  // "3", or "3 to 5". `format` turns a Number into text.
  std::string range(auto format) const {
    const std::string low = std::invoke(format, least()), high = std::invoke(format, greatest());
    return low == high ? low : low + " to " + high;
  }

 private:
  std::map<Number, u64> counts_;
  u64 size_ = 0;
};

// The squares for which measures gave no value, by measure and status.
class MissingValues {
 public:
  struct Group {
    // "rank has no value for lux at order 2000: unsupported: it takes ..."
    std::string describe() const;

    std::string measure;
    std::string first_square;
    Outcome first_error;
    u64 count = 0;
    ShapeKinds kinds = 0;
    std::string command{};  // that shows the error again, if the caller sets one
  };

  // Returns the group, whose count is 1 if it is new.
  Group& add(const std::string& measure, const Outcome& error, const std::string& square,
             ShapeKinds kind);
  // How many are faults, and not squares that a measure declined.
  u64 faults() const;
  // A warning for each group.
  void warn(const FrontEnd& front_end) const;

  std::map<std::pair<std::string, Status>, Group> groups;
};

}  // namespace loshu::host

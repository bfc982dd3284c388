// The integers from which a search fills a square. A list may hold one several times.
#pragma once

#include <loshu/scale.hpp>

#include <optional>

namespace loshu {

// In rising order. Each is least() plus a multiple of step().
class Values {
 public:
  // first, first + step, ..., as far as last. The step is positive.
  static Values range(i64 first, i64 last, i64 step = 1);
  static Values list(std::vector<i64> values);
  static Values normal(u64 order);
  static Values positive();
  static Values integers();

  Wide count() const { return count_; }
  Wide at(Wide index) const;
  Wide least() const { return at(0); }
  Wide greatest() const { return at(count_ - 1); }
  Wide step() const { return step_; }
  bool is_evenly_spaced() const { return listed_.empty(); }
  // Whether only the 64 bits of a cell limit them, as with positive() and integers().
  bool is_endless() const;
  // How many of them are second or later copies of a value.
  u64 extra_copies() const { return extra_copies_; }

  Wide count_below(Wide value) const;
  Wide copies_of(Wide value) const { return count_below(value + 1) - count_below(value); }
  bool contains(Wide value) const { return copies_of(value) > 0; }
  Values within(Wide low, Wide high) const;

  // "1..16", "the positive integers"
  std::string describe(const Scale& scale = {}) const;
  bool operator==(const Values&) const = default;

 private:
  Wide first_ = 0, step_ = 1, count_ = 0;
  u64 extra_copies_ = 0;
  std::vector<i64> listed_;
};

}  // namespace loshu

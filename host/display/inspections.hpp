// What `verify` shows people.
#pragma once

#include "squares/inspect.hpp"
#include "summary/kinship.hpp"
#include "support/screen.hpp"

namespace loshu::host {

// Where a reader can get the whole of a list that is cut short: a flag, or a Python attribute.
struct FullListHints {
  std::string_view matches = "--json", relatives = "--json";
};

// Counts the blocks of some files, and keeps only a few of them to show.
class InspectionSummary {
 public:
  explicit InspectionSummary(Properties required, FullListHints lists = {})
      : required_(required), lists_(lists) {}

  void add(Inspection&& block);
  // `search` says which squares were looked through for a method that gives these.
  void print(const Screen& screen, const std::string& search) const;

 private:
  std::string describe_totals() const;
  void print_several(const Screen& screen) const;
  u64 count_of(BlockStatus status) const { return by_status_.at(static_cast<unsigned>(status)); }

  Properties required_;
  FullListHints lists_;
  u64 count_ = 0, failures_kept_ = 0, titles_kept_ = 0, left_out_ = 0;
  u64 matched_ = 0, only_related_ = 0, linear_ = 0, unrelated_ = 0;
  std::array<u64, 4> by_status_{};
  std::vector<std::pair<Properties, u64>> by_properties_;  // few sets ever occur
  std::map<std::string, u64> by_method_;
  ClassCounter classes_;
  std::vector<Inspection> kept_;
};

}  // namespace loshu::host

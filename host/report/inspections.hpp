// What `verify` shows people.
#pragma once

#include "report/kinship.hpp"
#include "squares/inspect.hpp"
#include "support/screen.hpp"

namespace loshu::host {

// Where the reader gets the whole of each list.
struct KinLists {
  std::string_view matches = "--json", relatives = "--json";
};

// It keeps a few blocks, however many there are.
class InspectionSummary {
 public:
  explicit InspectionSummary(Properties required, KinLists lists = {})
      : required_(required), lists_(lists) {}

  void add(Inspection&& block);
  // `search` says what was looked through for the methods that give them.
  void print(const Screen& screen, const std::string& search) const;

 private:
  std::string tally() const;
  void print_several(const Screen& screen) const;
  u64 count_of(BlockStatus status) const { return by_status_.at(static_cast<unsigned>(status)); }

  Properties required_;
  KinLists lists_;
  u64 count_ = 0, failures_kept_ = 0, titles_kept_ = 0, left_out_ = 0;
  u64 matched_ = 0, only_related_ = 0, linear_ = 0, unrelated_ = 0;
  std::array<u64, 4> by_status_{};
  std::vector<std::pair<Properties, u64>> by_properties_;  // few sets ever occur
  std::map<std::string, u64> by_method_;
  ClassTally classes_;
  std::vector<Inspection> kept_;
};

}  // namespace loshu::host

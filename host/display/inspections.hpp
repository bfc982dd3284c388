// What `verify` shows people.
#pragma once

#include "document/document.hpp"
#include "results/distribution.hpp"
#include "squares/inspect.hpp"
#include "summary/kinship.hpp"

namespace loshu::host {

struct InspectionOptions {
  Properties required;
  bool details = false;  // with formulas, and counts of classes
  // Where a reader can get the whole of a list that is cut short: a flag, or a Python attribute.
  std::string_view matches = "--json", relatives = "--json";
};

// Counts the blocks of some files, and keeps only a few of them to show.
class InspectionSummary {
 public:
  explicit InspectionSummary(InspectionOptions options) : options_(options) {}

  void add(Inspection&& block);
  // `search` says which squares were looked through for a method that gives these. It may be empty.
  Document document(const std::string& search) const;

 private:
  std::string describe_totals() const;
  Document document_of_many() const;
  Blocks describe_measures() const;
  u64 count_of(BlockStatus status) const { return by_status_.at(static_cast<unsigned>(status)); }
  u64 count_verdicts() const { return count_of(BlockStatus::pass) + count_of(BlockStatus::fail); }

  InspectionOptions options_;
  u64 count_ = 0, failures_kept_ = 0, titles_kept_ = 0, left_out_ = 0;
  u64 matched_ = 0, only_related_ = 0, linear_ = 0, unrelated_ = 0;
  std::array<u64, 4> by_status_{};
  std::vector<std::pair<Properties, u64>> by_properties_;  // few sets ever occur
  std::map<std::string, u64> by_method_;
  ByName<Distribution> measures_;
  MissingValues missing_values_;
  ShapeKinds kinds_ = 0;
  ClassCounter classes_;
  std::vector<Inspection> kept_;
};

}  // namespace loshu::host

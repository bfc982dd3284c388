// How the squares of a run or a file are related to each other.
#pragma once

#include "model/digests.hpp"
#include "support/strings.hpp"

#include <unordered_set>

namespace loshu::host {

struct NamedSquare {
  std::string name;
  Digests digests;
};
using NamedSquares = std::vector<NamedSquare>;

// A sentence for each group of related squares, such as "lux and swap are identical".
Strings relations_among(const NamedSquares& squares, Relation loosest);

// At most one sentence, naming the squares that are related to no other.
Strings describe_unrelated(const NamedSquares& squares, const std::string& noun);

// Counts how many different squares there are under each relation: up to rotation and reflection,
// cyclic shifts, and so on.
class ClassCounter {
 public:
  void add(const Digests& square);
  u64 distinct() const { return canonical_digests_.size(); }  // up to rotation and reflection

  // "12 squares: 9 distinct up to rotation and reflection; ...".
  std::string describe(const std::string& noun) const;
  // "880 distinct up to rotation and reflection"
  std::string describe_aspects() const;
  // "255 with cyclic shifts too, ...", and why the kinship of any is unknown.
  std::string describe_kinship() const;

 private:
  u64 squares_ = 0;
  std::unordered_set<u64> canonical_digests_;
  std::vector<u64> by_torus_, by_lines_, by_family_;  // a digest for each distinct square
};

}  // namespace loshu::host

// How the squares of a run or a file are related to each other.
#pragma once

#include "model/relations.hpp"
#include "support/words.hpp"

#include <unordered_set>

namespace loshu::host {

struct NamedSquare {
  std::string name;
  Digests digests;
};
using NamedSquares = std::vector<NamedSquare>;

// A sentence for each group, with the closest relation that all its members share. The first of
// some identical squares stands for them all in any wider group.
Words relations_among(const NamedSquares& squares);

// A sentence for those that are in no group, and one for those that are linear; or none.
Words describe_unrelated(const NamedSquares& squares);
Words describe_linear(const NamedSquares& squares);

// Counts the classes under each relation. It keeps a few words for each distinct square.
class ClassTally {
 public:
  void add(const Digests& square);

  // "12 squares: 9 distinct up to rotation and reflection; ...". Empty for fewer than two.
  std::string describe() const;
  // "880 distinct up to rotation and reflection"
  std::string describe_aspects() const;
  // "255 with cyclic shifts too, ...", and why the kinship of any is unknown.
  std::string describe_kinship() const;

 private:
  u64 squares_ = 0;
  std::unordered_set<u64> forms_;
  std::vector<u64> by_torus_, by_lines_, by_family_;  // one of each for a form of known kinship
};

}  // namespace loshu::host

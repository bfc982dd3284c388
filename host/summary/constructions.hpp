// The stages that an experiment's records carry.
#pragma once

#include "model/record.hpp"

#include <set>

namespace loshu::host {

struct Constructions {
  // For a job that passed.
  void add(const Record& job);

  u64 cells_left;                                   // once they are used, no more stages are kept
  std::vector<Named<std::vector<Diagram>>> kept{};  // by the job's title
  std::set<std::string> methods_without{};          // those that have no stages
  u64 left_out = 0;                                 // jobs whose stages were not kept
  bool has_other_shapes = false;                    // some job's array is not a square
};

}  // namespace loshu::host

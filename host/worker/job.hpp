// A question for a worker, and its answer.
#pragma once

#include <loshu/write.hpp>

#include "results/record.hpp"

namespace loshu::host {

enum class Task {
  describe,  // the library at `path`
  supports,  // and what it claims
  refusals,  // which of `orders` it declines
  verify,
  write,        // to `path`, or to standard output
  corners,      // without building more than it must
  digest,       // the canonical one, without verifying
  tiling,       // are the cells the same however they are asked for?
  sample_lines  // a few whole lines of a square too large to verify quickly
};

struct Job {
  Task task = Task::verify;
  Choice choice{};
  u64 order = 0;
  Settings settings{};
  std::string folder = ".";
  std::string path{};
  std::vector<u64> orders{};

  Properties required{};  // as if claimed
  bool picture = false;
  bool loop = false;         // repeat it until it has run long enough to time
  bool verify_first = true;  // for write
  WriteOptions writing{};
};

struct Refusal {
  u64 order = 0;
  std::string reason{};
  Words methods_used{};
};

struct Reply {
  Record record;
  Json detail{};  // describe: the method; corners: the Frénicle form's; digest: it; write: errno
  Words methods_used{};
  std::vector<Refusal> refusals{};
};

// Reports that a job is alive: its fraction done, or that it waits for its output to be read.
using Heartbeat = std::function<void(double fraction, bool waiting)>;

// The same code in a worker and in --in-process. It does not throw.
Reply execute(const Job& job, const Catalogue& catalogue, int standard_output,
              const Heartbeat& heartbeat);

}  // namespace loshu::host

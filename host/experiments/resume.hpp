// Which stored work a run can go on from.
#pragma once

#include "experiments/manifest.hpp"

#include <deque>
#include <unordered_map>

namespace loshu::host {

// By Record::key().
using RecordsByJob = std::unordered_map<std::string, Record>;

struct Resumed {
  // The earliest of a job's runs that is left, if any.
  std::optional<Record> take_run(const Job& job);

  RecordsByJob finished;
  // The runs that timed jobs had had when they were cut short, by the same key.
  std::unordered_map<std::string, std::deque<Record>> runs;
};

struct SortedOut {
  Resumed resumed;
  std::vector<Record> kept, superseded;  // in the order in which they were stored
};

// Keeps what the manifest's run would do in just the same way. A job that was killed is not kept,
// nor with `retry` any that has no verdict.
SortedOut sort_out(const Manifest& manifest, std::vector<Record> records, std::vector<Record> runs,
                   bool retry);

}  // namespace loshu::host

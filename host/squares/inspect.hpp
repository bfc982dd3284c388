// A user's own square: its verdict, and which installed methods give it.
#pragma once

#include "worker/workers.hpp"

namespace loshu::host {

struct Match {
  std::string method;
  Aspect transform;  // takes the method's square to this one
};

void fields(Match& match, auto& field) {
  field("method", match.method);
  field.derived("transform", match.transform.name());
}

struct Inspection {
  std::string source;
  u64 index = 0;  // within the source, from 1
  Verdict verdict;
  Properties lacking{};  // of those required
  std::vector<Match> matches{};

  std::string describe_lack() const;
  Outcome outcome() const;
};

void fields(Inspection& square, auto& field) {
  field.derived("schema", schema_version);
  field("source", square.source);
  field("index", square.index);
  field("order", square.verdict.order);
  Outcome outcome = square.outcome();
  fields(outcome, field);
  fields(square.verdict, field);
  field("matches", square.matches);
  for (const char* of_jobs : {"construct_cpu_seconds", "wall_seconds", "peak_bytes", "libraries"})
    field.derived(of_jobs, std::monostate());
}

class Inspector {
 public:
  Inspector(FrontEnd front_end, WorkerOptions options, const Settings& settings,
            Properties required)
      : front_end_(std::move(front_end)),
        options_(std::move(options)),
        settings_(settings),
        required_(required) {}

  Inspection inspect(const Matrix& square, const std::string& source, u64 index);

 private:
  struct Candidate : ReadCorners::Answer {
    Job job;
  };
  std::vector<Candidate>& candidates(u64 order);
  std::vector<Match> matches_of(const Square& square, const Verdict& verdict);

  FrontEnd front_end_;
  WorkerOptions options_;
  Settings settings_;
  Properties required_;
  std::unique_ptr<Workers> workers_;  // started by the first square that needs them
  std::map<u64, std::vector<Candidate>> by_order_;
};

}  // namespace loshu::host

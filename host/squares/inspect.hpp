// A user's own square: its verdict, and which installed methods give it.
#pragma once

#include "worker/workers.hpp"

namespace loshu::host {

inline std::string name_of_source(const std::string& source) {
  return source == "-" ? "standard input" : source;
}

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

struct Inspector {
  Inspection inspect(const Matrix& square, const std::string& source, u64 index);

  struct Candidate : ReadCorners::Answer {
    Job job;
  };
  std::vector<Candidate>& candidates(u64 order);
  std::vector<Match> matches_of(const Square& square, const Verdict& verdict);

  FrontEnd front_end;
  WorkerOptions worker_options;
  Settings settings;
  Properties required;
  std::unique_ptr<Workers> workers{};  // started by the first square that needs them
  std::map<u64, std::vector<Candidate>> by_order{};
};

}  // namespace loshu::host

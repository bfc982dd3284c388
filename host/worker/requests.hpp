// What a worker can be asked to do. Each request names the type of its Answer, and has a function
// in handler.cpp. members() lists what is sent. is_complete() checks a reply that claims to pass.
#pragma once

#include <loshu/write.hpp>

#include "model/diagram.hpp"
#include "model/packed_question.hpp"
#include "model/record.hpp"
#include "model/signature.hpp"

#include <functional>

namespace loshu::host {

// Loads a plugin file, for the catalogue.
struct Describe {
  using Answer = PluginDescription;
  std::string path;
  std::optional<std::string> bridge{};
  Job job{};  // only its limits are used
  auto members() { return std::tie(path, bridge); }
};

// Asks which properties the method promises at the job's shape. Nothing is built.
struct AskClaims {
  using Answer = Properties;
  Job job;
  auto members() { return std::tie(job); }
};

// Passes if the method supports any of the candidates. It stops at the first that it does.
struct FindSupport {
  using Answer = std::monostate;
  Job job;
  std::vector<Job> candidates{};
  auto members() { return std::tie(job, candidates); }
};

inline bool passes_at(const std::optional<Verdict>& verdict, Shape shape) {
  return verdict && verdict->passes() && verdict->constant == normal_sum(shape);
}

// Builds the square, verifies it and times it. This is how a job is run.
struct Verify {
  using Answer = JobResult;
  Job job;
  bool with_picture = false;
  bool loop = false;         // repeat it until it has run long enough to time
  bool with_cells = false;   // send back every cell, for the measures
  bool with_stages = false;  // if it passes

  auto members() { return std::tie(job, with_picture, loop, with_cells, with_stages); }
  bool is_complete(const Answer& found) const {
    return found.timing && passes_at(found.verdict, job.shape) &&
           found.cells.size() == (with_cells ? job.shape.cell_count() : 0);
  }
};

// Gets a measure's value for each of some squares. It stops at the first that has none.
struct TakeMeasure {
  using Answer = std::vector<Number>;
  Job job;  // its method is the measure's name, and its shape that of every square
  MeasureInfo measure{};
  std::vector<i64> cells{};  // the squares, one after another

  auto members() { return std::tie(job, measure, cells); }
  bool is_complete(const Answer& values) const {
    return values.size() * job.shape.cell_count() == cells.size();
  }
};

// Searches for the solution with the best value of a measure, and sends each improvement as
// Progress. Unless it can try every solution, it goes on until its timeout.
struct Optimize {
  struct Answer {
    u64 solutions = 0;
    u64 declined = 0;  // how many of them the measure gave no value
  };
  Job job;  // as for TakeMeasure
  MeasureInfo measure{};
  bool wants_least = false;
  PackedQuestion question{};
  std::vector<i64> first_solution{};
  auto members() { return std::tie(job, measure, wants_least, question, first_solution); }
};

// Writes the square to a file.
struct Write {
  struct Answer {
    std::optional<Verdict> verdict;    // of the method's own square
    std::optional<Verdict> on_values;  // of that square on other values, if the options give any
    int write_error = 0;               // an errno
    auto members() { return std::tie(verdict, on_values, write_error); }
  };
  Job job;
  WriteOptions options{};
  Properties required{};
  bool verify_first = true;
  bool even_if_wrong = false;
  std::optional<u64> digest{};  // if set, a square with any other digest is not written
  int output = -1;              // a file descriptor, which is sent along with the request
  auto members() { return std::tie(job, options, required, verify_first, even_if_wrong, digest); }
  bool is_complete(const Answer& written) const {
    return !verify_first || passes_at(written.verdict, job.shape);
  }
};

// Gets the stages of the construction. It fails if the square fails verification, or differs from
// the last stage.
struct Explain {
  struct Answer {
    std::optional<Verdict> verdict;
    std::vector<Diagram> stages;  // just the finished square, if `has_stages` is false
    bool has_stages = false;
    auto members() { return std::tie(verdict, stages, has_stages); }
  };
  Job job;
  Properties required{};
  auto members() { return std::tie(job, required); }
  bool is_complete(const Answer& shown) const {
    return passes_at(shown.verdict, job.shape) && !shown.stages.empty();
  }
};

// Gets the signature of each variant of the job's method, or nothing for one that is unsupported.
// There may be hundreds, and a request for each would take longer than the answers.
struct Identify {
  using Answer = std::vector<std::optional<Signature>>;
  Job job;
  std::vector<Variant> variants{job.variant};
  auto members() { return std::tie(job, variants); }
  bool is_complete(const Answer& found) const { return found.size() == variants.size(); }
};

// Gets the square's canonical digest, without verifying it.
struct TakeDigest {
  using Answer = u64;
  Job job;
  auto members() { return std::tie(job); }
};

// For `plugin check`: tests that the cells are the same however they are asked for.
struct ProbeTiling {
  using Answer = std::monostate;
  Job job;
  Shape other_shape{};  // an array of this shape is opened at the same time
  auto members() { return std::tie(job, other_shape); }
};

// For `plugin check`: tests one part of a large square. If that fails, the answer may be a smaller
// part that shows the fault.
struct ProbePart {
  using Answer = std::optional<Rect>;
  enum class Test {
    same_cells,  // the part has the same cells in one tile as in many
    line_sum,    // the part, a whole row or column, has the right sum
  };
  Job job;
  Test test = Test::same_cells;
  Rect part{};
  auto members() { return std::tie(job, test, part); }
};

using AnyRequest = std::variant<Describe, AskClaims, FindSupport, Verify, TakeMeasure, Optimize,
                                Write, Explain, Identify, TakeDigest, ProbeTiling, ProbePart>;

inline const Job& job_of(const AnyRequest& request) {
  return std::visit([](const auto& typed) -> const Job& { return typed.job; }, request);
}

// How a request ended. Unless it passed, the answer holds only what was known by then.
template <class Answer>
struct Reply : Outcome {
  Answer answer{};
  Strings methods_used{};  // the job's method and its bases
  Strings files_used{};    // gathered by the main process, from FileUsed messages
  auto members() { return std::tie(status, reason, cause, answer, methods_used); }
};

template <class Request>
using ReplyTo = Reply<typename Request::Answer>;

// A reply whose answer is still serialized. That is empty if the worker never replied.
using RawReply = Reply<std::string>;

struct MeasuredSquare {
  std::vector<i64> cells;
  Number value;
  auto members() { return std::tie(cells, value); }
};

// Sent a few times a second during a request, to show that it has not hung.
struct Progress {
  double passes = 0;     // over the square's cells, so 1.5 is half way through the second pass
  bool waiting = false;  // blocked until its output is read, which no timeout counts
  std::optional<MeasuredSquare> best{};  // a new one, for Optimize
  auto members() { return std::tie(passes, waiting, best); }
};
using OnProgress = std::function<void(const Progress&)>;

}  // namespace loshu::host

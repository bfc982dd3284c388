// What a worker can be asked. Each request names the type of its Answer, and has a function in
// answer.cpp.
#pragma once

#include <loshu/write.hpp>

#include "model/diagram.hpp"
#include "model/record.hpp"

#include <functional>

namespace loshu::host {

// The whole of a request that needs nothing but a job.
struct AboutJob {
  Job job;
  auto members() { return std::tie(job); }
};

struct Describe {
  using Answer = MethodInfo;
  std::string path;
  std::optional<std::string> bridge{};
  static inline const Job job{};  // it has none
  auto members() { return std::tie(path, bridge); }
};

// It passes if the method supports the order. Nothing is built.
struct AskClaims : AboutJob {
  using Answer = Properties;
};

// It is declined if the method declines each of these variants at each of these orders.
struct FindSupport {
  using Answer = std::monostate;
  Job job;
  std::vector<Choice> variants{};
  std::vector<u64> orders{};
  auto members() { return std::tie(job, variants, orders); }
};

inline bool passes_at(const std::optional<Verdict>& verdict, u64 order) {
  return verdict && verdict->passes() && verdict->constant == normal_sum(order);
}

struct Verify {
  using Answer = Measurement;
  Job job;
  bool with_picture = false;
  bool loop = false;  // until it has run long enough to time
  auto members() { return std::tie(job, with_picture, loop); }
  bool is_passed_by(const Answer& found) const {
    return found.timing && passes_at(found.verdict, job.order);
  }
};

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
  std::optional<u64> digest{};  // a square with any other is not written
  int output = -1;              // a descriptor, which is sent along with the request
  auto members() { return std::tie(job, options, required, verify_first, even_if_wrong, digest); }
  bool is_passed_by(const Answer& written) const {
    return !verify_first || passes_at(written.verdict, job.order);
  }
};

// It passes if the square does, and its last stage is that square.
struct Explain {
  struct Answer {
    std::optional<Verdict> verdict;
    std::vector<Diagram> stages;  // for a method that has none, just the square
    bool has_stages = false;      // at this order
    auto members() { return std::tie(verdict, stages, has_stages); }
  };
  Job job;
  Properties required{};
  auto members() { return std::tie(job, required); }
  bool is_passed_by(const Answer& shown) const {
    return passes_at(shown.verdict, job.order) && !shown.stages.empty();
  }
};

// The first cells of a square's Frénicle form. One that is small, or must be built whole, gives its
// digests too.
struct Identity {
  Aspect frenicle;
  Corners::Opening opening{};
  std::optional<u64> canonical_digest;
  std::optional<Kinship> kinship;
};

// For each variant of the job's method in turn, or nothing if it declines. Hundreds are asked about
// at once, and a request for each would take longer than the answers.
struct Identify {
  using Answer = std::vector<std::optional<Identity>>;
  Job job;
  std::vector<Choice> variants{job.choice};
  auto members() { return std::tie(job, variants); }
  bool is_passed_by(const Answer& found) const { return found.size() == variants.size(); }
};

// The canonical one, without verifying.
struct TakeDigest : AboutJob {
  using Answer = u64;
};

// It passes if the cells are the same however they are asked for.
struct ProbeTiling {
  using Answer = std::monostate;
  Job job;
  u64 other_order = 0;  // a square of this order is opened beside it
  auto members() { return std::tie(job, other_order); }
};

// These two are for a part of a large square. If it fails, the answer is a smaller part to look at.
struct AboutPart {
  using Answer = std::optional<Rect>;
  Job job;
  Rect part;
  auto members() { return std::tie(job, part); }
};

// It passes if the part has the same cells in one tile as in many.
struct ProbeShape : AboutPart {};

// It passes if the part, a whole row or column, has the right sum.
struct ProbeLine : AboutPart {};

using AnyRequest = std::variant<Describe, AskClaims, FindSupport, Verify, Write, Explain, Identify,
                                TakeDigest, ProbeTiling, ProbeShape, ProbeLine>;

// Whether nothing is built to answer it.
inline bool only_asks(const AnyRequest& request) {
  return std::holds_alternative<AskClaims>(request) || std::holds_alternative<FindSupport>(request);
}

// Unless the outcome is a pass, the answer holds only what was known by then.
template <class Answer>
struct Reply : Outcome {
  Answer answer{};
  Words methods_used{};
  auto members() { return std::tie(status, reason, cause, answer, methods_used); }
};

// With its answer as bytes, which are empty if the worker never replied.
using RawReply = Reply<std::string>;

// A sign that a request is alive.
struct Progress {
  double passes = 0;     // over the square's cells, so 1.5 is half way through the second
  bool waiting = false;  // for its output to be read
};
using OnProgress = std::function<void(Progress)>;

struct Answerer {
  // The same code in a worker and with --in-process. It does not throw.
  RawReply answer(const AnyRequest& request) const;

  const Catalogue& catalogue;
  OnProgress on_progress;
  // Set in a worker, where all the process's memory is the job's but for this.
  std::optional<u64> bytes_left_by_others{};
};

}  // namespace loshu::host

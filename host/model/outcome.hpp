// How a job ended.
#pragma once

#include <loshu/verify.hpp>

#include "model/fields.hpp"
#include "support/strings.hpp"

namespace loshu::host {

enum class Status { pass, fail, unsupported, error, crash, timeout, out_of_memory };

const Strings& status_names();
inline const std::string& name_of(Status status) {
  return status_names().at(static_cast<std::size_t>(status));
}

// An error, crash, timeout or lack of memory: the job ended with no verdict.
constexpr bool is_fault(Status status) { return status > Status::unsupported; }

// Tells apart errors that have one status, for `plugin check`. It is not stored.
enum class Cause { other, overrun };

struct Outcome {
  Status status = Status::pass;
  std::string reason{};  // for people only
  Cause cause = Cause::other;
  std::optional<std::string> killed_by{};  // the signal, if it came from outside loshu

  bool passed() const { return status == Status::pass; }
  bool is_unsupported() const { return status == Status::unsupported; }
  // A wrong square, or a fault.
  bool failed() const { return !passed() && !is_unsupported(); }
  bool is_fault() const { return host::is_fault(status); }
  bool was_killed() const { return killed_by.has_value(); }
  // "timeout: it did not finish ..."
  std::string describe() const { return name_of(status) + ": " + reason; }
};

void fields(Outcome& outcome, auto& field) {
  field("status", outcome.status);
  field("reason", outcome.reason, null_if_empty);
}

// Thrown to end one job with this outcome. The run goes on.
struct Fault : Error {
  explicit Fault(Outcome ending) : Error(ending.reason), outcome(std::move(ending)) {}
  Fault(Status status, const std::string& reason) : Fault(Outcome{status, reason}) {}
  Outcome outcome;
};

// The outcome that the exception being handled stands for. Call it in a catch block.
Outcome outcome_of_exception();

// A pass, or a fail with the verdict's main complaint.
Outcome outcome_of(const Verdict& verdict);

// The outcome of a job that passed its memory limit.
Outcome out_of_memory(u64 limit);

// Adds the problem that the square's cells were not the same each time that they were read.
void mark_unstable(Verdict& verdict, std::string how = "the digest changed between repeats");

// Calls the verifier, and adds to a problem the flag that would tell more.
Verdict verify_with_advice(const Square& square, const VerifyOptions& options,
                           Properties required = {});

// Verifies a square on values other than 1..n² into `verdict`. It must be magic and distinct.
Outcome verify_on_values(const Square& square, const Scale& scale, VerifyOptions options,
                         Properties required, Verdict& verdict);

// A line for each of the verdict's problems, and one for the likely typo.
Strings witnesses(const std::optional<Verdict>& verdict);
// The same, without the line that outcome_of gives as the reason.
Strings witnesses_beyond_reason(const std::optional<Verdict>& verdict);

}  // namespace loshu::host

// How a job ended.
#pragma once

#include <loshu/verify.hpp>

#include "model/fields.hpp"
#include "support/words.hpp"

namespace loshu::host {

enum class Status { pass, fail, unsupported, error, crash, timeout, out_of_memory };

const Words& status_names();
inline const std::string& name_of(Status status) {
  return status_names().at(static_cast<std::size_t>(status));
}

// For code that must tell apart outcomes of one status. It is not stored.
enum class Cause { other, overrun };

struct Outcome {
  Status status = Status::pass;
  std::string reason{};  // for people only
  Cause cause = Cause::other;
  std::optional<std::string> killed_by{};  // the signal, if it came from outside loshu

  bool passed() const { return status == Status::pass; }
  bool declined() const { return status == Status::unsupported; }
  bool failed() const { return !passed() && !declined(); }
  bool was_killed() const { return killed_by.has_value(); }
  // Whether the job got as far as an answer, and left its worker fit for another.
  bool is_orderly() const { return status <= Status::unsupported; }
};

void fields(Outcome& outcome, auto& field) {
  field("status", outcome.status);
  field("reason", outcome.reason, null_if_empty);
}

// Ends one job, and no more.
struct Fault : Error {
  explicit Fault(Outcome ending) : Error(ending.reason), outcome(std::move(ending)) {}
  Fault(Status status, const std::string& reason) : Fault(Outcome{status, reason}) {}
  Outcome outcome;
};

// Of a job that the exception being handled ends.
Outcome outcome_of_exception();

// Of a job whose square was verified.
Outcome outcome_of(const Verdict& verdict);

// Nothing if it is within the limit. What earlier jobs left in the worker does not count.
std::optional<Outcome> over_memory_limit(u64 resident, u64 left_by_others, u64 limit);

// For a square whose cells were not the same each time that they were read.
void mark_unstable(Verdict& verdict, std::string how = "the digest changed between repeats");

// The verifier's verdict, with the flag to use where a problem has a remedy.
Verdict verify_with_advice(const Square& square, const VerifyOptions& options,
                           Properties required = {});

// For a method's square on other values than 1..n², which must be magic and distinct.
Outcome verify_on_values(const Square& square, VerifyOptions options, Properties required,
                         Verdict& verdict);

// The problems' messages, and the likely typo. The second leaves out one that the reason quotes.
Words witnesses(const std::optional<Verdict>& verdict);
Words witnesses_beyond_reason(const std::optional<Verdict>& verdict);

}  // namespace loshu::host

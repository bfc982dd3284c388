#include "model/outcome.hpp"

#include <loshu/orders.hpp>

#include "support/errors.hpp"

namespace loshu::host {
namespace {

// Any other reason is the verdict's headline.
bool reason_is_first_problem(const Verdict& verdict) {
  return !verdict.problems.empty() &&
         (verdict.problems[0].is(Problem::Kind::unstable) || verdict.holds.has_all(normal_magic));
}

}  // namespace

const Strings& status_names() {
  static const Strings names{"pass",  "fail",    "unsupported",  "error",
                             "crash", "timeout", "out-of-memory"};
  return names;
}

Outcome outcome_of_exception() {
  try {
    throw;
  } catch (const Fault& fault) {
    return fault.outcome;
  } catch (const Overrun& overrun) {
    return {Status::error, overrun.what(), Cause::overrun};
  } catch (const MemoryRefusal& refusal) {
    return {Status::out_of_memory, with_advice(refusal)};
  } catch (const std::bad_alloc&) {
    return {Status::out_of_memory, "memory could not be allocated"};
  } catch (const std::exception& error) {
    return {Status::error, error.what()};
  } catch (...) {
    return {Status::error, "it threw something that is no std::exception"};
  }
}

Outcome outcome_of(const Verdict& verdict) {
  if (verdict.passes()) return {};
  if (reason_is_first_problem(verdict)) {
    const Problem& first = verdict.problems[0];
    return {Status::fail, (first.is(Problem::Kind::unstable) ? "unstable: " : "") + first.message};
  }
  if (verdict.least == 0 && verdict.greatest == 0)
    return {Status::fail, "it wrote nothing, or only 0; values start at 1"};
  const bool from_zero =
      verdict.least == 0 && verdict.holds.has_all({Property::consecutive, Property::semi_magic});
  return {Status::fail,
          (from_zero ? "its values run from 0, so add 1 to each; " : "") + verdict.headline()};
}

Outcome out_of_memory(u64 limit) {
  return {Status::out_of_memory, "it passed the memory limit of " +
                                     format_bytes(static_cast<double>(limit)) +
                                     "; raise --memory if it needs more"};
}

void mark_unstable(Verdict& verdict, std::string how) {
  verdict.problems.insert(verdict.problems.begin(),
                          Problem::of(Problem::Kind::unstable, std::move(how)));
}

Verdict verify_with_advice(const Square& square, const VerifyOptions& options,
                           Properties required) {
  Verdict verdict = verify(square, options, required);
  for (Problem& problem : verdict.problems)
    if (problem.is(Problem::Kind::not_normal)) problem.message += "; --normality exact finds which";
  return verdict;
}

Outcome verify_on_values(const Square& square, const Scale& scale, VerifyOptions options,
                         Properties required, Verdict& verdict) {
  required = required | Properties{Property::magic, Property::distinct};
  options.claims = {};  // they were made for 1..n²
  options.typo_goal = required;
  options.scale = scale;
  verdict = verify(square, options, required);
  std::erase_if(verdict.problems, [](const Problem& problem) {
    return !problem.is(Problem::Kind::required) && !problem.is(Problem::Kind::unstable);
  });
  if (verdict.problems.empty() && verdict.holds.has_all(required)) return {};
  return {Status::fail,
          "on these values, " + (verdict.problems.empty() ? "it could not be verified"
                                                          : verdict.problems[0].message)};
}

Strings witnesses(const std::optional<Verdict>& verdict) {
  Strings lines;
  if (!verdict) return lines;
  for (const Problem& problem : verdict->problems) lines.push_back(problem.message);
  if (verdict->likely_typo) lines.push_back("likely typo: " + *verdict->likely_typo);
  return lines;
}

Strings witnesses_beyond_reason(const std::optional<Verdict>& verdict) {
  Strings lines = witnesses(verdict);
  if (verdict && reason_is_first_problem(*verdict)) lines.erase(lines.begin());
  return lines;
}

}  // namespace loshu::host

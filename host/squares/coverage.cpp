#include "squares/coverage.hpp"

#include <fmt/format.h>

namespace loshu::host {

Settings limits_for_asking(const Settings& settings) {
  const auto timeout = settings.timeout;
  return {.timeout = timeout ? std::max(timeout, std::optional(1.0)) : timeout};
}

ReplyTo<AskClaims> ask_claims(Workers& workers, Job job) {
  job.settings = limits_for_asking(job.settings);
  return workers.ask(AskClaims{std::move(job)});
}

std::vector<Choice> methods_for(Workers& workers, u64 order, Properties required,
                                const Settings& settings, std::size_t most) {
  std::vector<Choice> found;
  for (const Choice& choice : default_choices(workers.catalogue())) {
    if (found.size() == most) break;
    const auto claims = workers.ask_in_passing(AskClaims{{{choice, order, settings}}});
    if (claims.passed() && with_implied(claims.answer | normal_magic).has_all(required))
      found.push_back(choice);
  }
  return found;
}

std::string explain_refusal(Workers& workers, const Job& job, const Outcome& refusal) {
  Words others;
  for (const Choice& choice : methods_for(workers, job.order, {}, job.settings))
    others.push_back(choice.method);
  return fmt::format("{} cannot build order {}: {}; {} can", job.choice.spec, job.order,
                     refusal.reason, others.empty() ? "no installed method" : listed(others));
}

}  // namespace loshu::host

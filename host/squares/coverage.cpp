#include "squares/coverage.hpp"

#include <fmt/format.h>

namespace loshu::host {

Settings limits_for_asking(const Settings& settings) {
  const auto timeout = settings.timeout;
  return {.timeout = timeout ? std::max(timeout, std::optional(1.0)) : timeout};
}

ReplyTo<AskClaims> ask_claims(Plugins& plugins, Job job) {
  job.settings = limits_for_asking(job.settings);
  return plugins.ask(AskClaims{std::move(job)});
}

std::vector<Variant> methods_for(Plugins& plugins, Shape shape, Properties required,
                                 const Settings& settings, std::size_t limit) {
  std::vector<Variant> found;
  for (const Variant& variant : default_variants(plugins.catalogue(), shape.kind())) {
    if (found.size() == limit) break;
    const auto claims = plugins.survey(AskClaims{{variant, shape, settings}});
    if (claims.passed() && with_implied(claims.answer | normal_magic).has_all(required))
      found.push_back(variant);
  }
  return found;
}

std::string explain_refusal(Plugins& plugins, const Job& job, const Outcome& refusal) {
  Strings others;
  for (const Variant& variant : methods_for(plugins, job.shape, {}, job.settings))
    others.push_back(variant.method);
  return fmt::format("{} cannot build {}: {}; {} can", job.variant.spec, title_of(job.shape),
                     refusal.reason,
                     others.empty() ? "no installed method" : join_in_prose(others));
}

}  // namespace loshu::host

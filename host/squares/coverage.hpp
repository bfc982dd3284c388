// Which installed methods can do what.
#pragma once

#include "worker/workers.hpp"

namespace loshu::host {

// Limits too tight for a job do not hold for a question about it, or they would change which
// method is picked.
Settings limits_for_asking(const Settings& settings);

// It passes if the method supports the order.
ReplyTo<AskClaims> ask_claims(Workers& workers, Job job);

// Those whose defaults cover the order and claim the properties, the preferred first.
std::vector<Choice> methods_for(Workers& workers, u64 order, Properties required,
                                const Settings& settings, std::size_t most = ~std::size_t{0});

// "lux cannot build order 8: it needs ...; swap and strachey-recursive can"
std::string explain_refusal(Workers& workers, const Job& job, const Outcome& refusal);

}  // namespace loshu::host

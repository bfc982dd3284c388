// Asking the installed methods which shapes and properties they cover.
#pragma once

#include "scheduler/plugins.hpp"

namespace loshu::host {

// The settings for asking what a method supports: the defaults, with the user's timeout raised to
// at least 1 s.
Settings limits_for_asking(const Settings& settings);

// Asks whether the method supports the shape, and what it claims there.
ReplyTo<AskClaims> ask_claims(Plugins& plugins, Job job);

// Up to `limit` methods that, with their default parameters, cover the shape and claim the
// properties. The preferred come first.
std::vector<Variant> methods_for(Plugins& plugins, Shape shape, Properties required,
                                 const Settings& settings, std::size_t limit = ~std::size_t{0});

// "lux cannot build order 8: it needs ...; swap and strachey-recursive can"
std::string explain_refusal(Plugins& plugins, const Job& job, const Outcome& refusal);

}  // namespace loshu::host

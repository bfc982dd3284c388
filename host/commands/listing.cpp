#include "commands/listing.hpp"

#include <loshu/orders.hpp>

#include "squares/coverage.hpp"

namespace loshu::host {
namespace {

// Returns false if a method could not say.
bool keep_covering(std::vector<ListedMethod>& entries, Plugins& plugins, u64 order,
                   const Settings& settings, bool named) {
  bool answered = true;
  for (ListedMethod& entry : entries) {
    if (entry.method.has_required_parameter()) continue;
    const Job job{resolve_variant(plugins.catalogue(), MethodSpec(escaped(entry.method.name))),
                  order, settings};
    const auto reply = plugins.survey(AskClaims{job});
    if (reply.passed())
      entry = {entry.method, order, with_implied(reply.answer) - Properties::basic()};
    if (reply.is_unsupported() && named) throw Error(explain_refusal(plugins, job, reply));
    answered &= !reply.is_fault();
  }
  std::erase_if(entries, [](const ListedMethod& entry) { return !entry.claims; });
  return answered;
}

}  // namespace

MethodList list_methods(const FrontEnd& front_end, const std::optional<std::string>& name,
                        const Options& options) {
  MethodList list{.order = options.parsed("order", u64{0}, parse_order)};
  if (const auto theorem = list.order > 0 ? why_none_exists(list.order, {}) : std::nullopt)
    throw Error(*theorem);
  Plugins plugins(front_end, options.plugin_options());
  const Catalogue& catalogue = plugins.catalogue();
  for (const MethodInfo& method : catalogue.methods())
    if (!name || &method == &catalogue.get(*name)) list.entries.push_back({method});
  list.is_whole = name || catalogue.broken().empty();
  if (list.order > 0)
    list.is_whole &=
        keep_covering(list.entries, plugins, list.order, options.settings(), name.has_value());
  return list;
}

}  // namespace loshu::host

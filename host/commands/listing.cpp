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

PluginList list_plugins(const FrontEnd& front_end, const std::optional<std::string>& name,
                        const Options& options) {
  PluginList list{.order = options.parsed("order", u64{0}, parse_order)};
  if (const auto theorem = list.order > 0 ? why_none_exists(list.order, {}) : std::nullopt)
    throw Error(*theorem);
  PluginOptions plugin_options = options.plugin_options();
  plugin_options.with_bundled_measures = true;
  Plugins plugins(front_end, plugin_options);
  const Catalogue& catalogue = plugins.catalogue();
  const bool only_measures =
      options.has("measures") || (name && catalogue.find_measure(*name) != nullptr);
  for (const MethodInfo& method : catalogue.methods())
    if (!only_measures && (!name || &method == &catalogue.get(*name)))
      list.methods.push_back({method});
  for (const MeasureInfo& measure : catalogue.measures())
    if (name ? only_measures && &measure == &catalogue.get_measure(*name)
             : list.order <= measure.largest_order)
      list.measures.push_back({measure});
  list.is_whole = name || catalogue.broken().empty();
  if (list.order > 0)
    list.is_whole &=
        keep_covering(list.methods, plugins, list.order, options.settings(), name.has_value());
  return list;
}

}  // namespace loshu::host

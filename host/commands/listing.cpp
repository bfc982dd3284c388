#include "commands/listing.hpp"

#include <loshu/orders.hpp>

#include "squares/coverage.hpp"

namespace loshu::host {
namespace {

// Keeps the methods that cover the shape, with their claims. Returns false if one failed to answer.
bool keep_covering(std::vector<ListedMethod>& entries, Plugins& plugins, Shape shape,
                   const Settings& settings, bool named) {
  bool answered = true;
  for (ListedMethod& entry : entries) {
    if (entry.method.has_required_parameter() || (!named && !entry.method.takes(shape.kind())))
      continue;
    const Job job{resolve_variant(plugins.catalogue(), MethodSpec(escaped(entry.method.name))),
                  shape, settings};
    const auto reply = plugins.survey(AskClaims{job});
    if (reply.passed())
      entry = {entry.method, shape,
               (with_implied(reply.answer) & Properties::of(shape)) - Properties::basic()};
    if (reply.is_unsupported() && named) throw Error(explain_refusal(plugins, job, reply));
    answered &= !reply.is_fault();
  }
  std::erase_if(entries, [](const ListedMethod& entry) { return !entry.claims; });
  return answered;
}

}  // namespace

PluginList list_plugins(const FrontEnd& front_end, const std::optional<std::string>& name,
                        const Options& options) {
  PluginList list{.shape = options.shape()};
  if (const auto theorem = list.shape ? why_none_exists(*list.shape, {}) : std::nullopt)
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
             : !list.shape || measure.takes_shape(*list.shape))
      list.measures.push_back({measure});
  list.is_complete = name || catalogue.broken().empty();
  if (list.shape)
    list.is_complete &=
        keep_covering(list.methods, plugins, *list.shape, options.settings(), name.has_value());
  return list;
}

}  // namespace loshu::host

#include "cli/command.hpp"
#include "commands/listing.hpp"

namespace loshu::host {
namespace {

std::string describe_values(const ParameterInfo& parameter) {
  std::string text = parameter.type == ParameterType::choice
                         ? join_in_prose(parameter.choices, "or")
                         : name_of(parameter.type);
  if (parameter.least && parameter.greatest)
    text += fmt::format(" {}..{}", *parameter.least, *parameter.greatest);
  if (parameter.default_value) return text + "; default " + *parameter.default_value;
  return text + (parameter.required ? "; required" : "; optional");
}

std::string describe_claims(Properties claims) {
  return claims.empty() ? "-" : join(claims.names());
}

std::string describe_orders(const MethodInfo& method) {
  return method.orders +
         (method.shapes == LOSHU_SQUARES ? "" : ", in " + plural_for(method.shapes));
}

std::string describe_limit(const MeasureInfo& measure) {
  if (measure.shapes == LOSHU_SQUARES) return fmt::format("up to order {}", measure.largest_order);
  return fmt::format("{} of up to {}", plural_for(measure.shapes),
                     pluralize(measure.largest_order * measure.largest_order, "cell"));
}

Document describe_one(const ListedMethod& entry) {
  const MethodInfo& method = entry.method;
  Table facts{{{}, {}}, {{"orders", describe_orders(method)}}}, parameters{{{}, {}}};
  if (entry.claims) facts.rows.push_back({"claims", describe_claims(*entry.claims)});
  if (method.named_only)
    facts.rows.push_back({"runs", "only when it is named with -m, or in a config"});
  if (method.has_stages) facts.rows.push_back({"stages", "generate --explain shows them"});
  if (method.reference) facts.rows.push_back({"reference", *method.reference});
  facts.rows.push_back({method.bridge ? "file" : "library", method.path});
  for (const ParameterInfo& parameter : method.parameters)
    parameters.rows.push_back(
        {parameter.name, fmt::format("{} ({})", parameter.help, describe_values(parameter))});
  Document document{{Section{fmt::format("{}: {}", method.name, method.summary), {facts}}}};
  if (!method.parameters.empty()) document.blocks.add(Section{"Parameters", {parameters}});
  return document;
}

Document describe_one(const MeasureInfo& measure) {
  Table facts{
      {{}, {}},
      {{"takes", (measure.shapes == LOSHU_SQUARES ? "squares " : "") + describe_limit(measure)}}};
  facts.rows.push_back({"use", fmt::format("--measure {0}, or --where '{0}>0'", measure.name)});
  if (measure.reference) facts.rows.push_back({"reference", *measure.reference});
  facts.rows.push_back({measure.bridge ? "file" : "library", measure.path});
  return {{Section{fmt::format("{}, a measure: {}", measure.name, measure.summary), {facts}}}};
}

Section describe_measures(const std::vector<ListedMeasure>& measures) {
  Table table{{{}, {}}, {}, false};
  for (const MeasureInfo& measure : measures)
    table.rows.push_back({{measure.name, Tone::strong},
                          measure.summary + Text("; " + describe_limit(measure), Tone::faint)});
  return {"Measures, for --measure and --where:", Blocks::of({table})};
}

Document describe_many(const std::vector<ListedMethod>& entries, std::optional<Shape> shape) {
  Table table{{{}, {}}, {}, false};
  for (const ListedMethod& entry : entries) {
    const MethodInfo& method = entry.method;
    table.rows.push_back({{method.name, Tone::strong},
                          entry.claims ? describe_claims(*entry.claims) : method.summary});
    if (entry.claims) continue;
    const Strings names = names_in(method.parameters);
    table.rows.push_back({"",
                          {fmt::format("orders: {}{}{}", describe_orders(method),
                                       names.empty() ? "" : "; parameters: ", join(names)),
                           Tone::faint}});
  }
  if (entries.empty()) return {};
  if (!shape) return {{table}};
  return {
      {Section{fmt::format("Methods that cover {}, and what each claims there:", title_of(*shape)),
               {table}}}};
}

int list(const Arguments& arguments) {
  const bool named = !arguments.words().empty();
  const auto [methods, measures, shape, is_complete] = list_plugins(
      front_end(), named ? std::optional(arguments.words()[0]) : std::nullopt, arguments);
  if (arguments.has("json")) {
    // The lines are all of one kind, for a script's sake.
    std::ranges::for_each(methods, print_json<ListedMethod>);
    if (named || arguments.has("measures"))
      std::ranges::for_each(measures, print_json<ListedMeasure>);
  } else if (named && !measures.empty()) {
    print(describe_one(measures.front()));
  } else if (named && !methods.empty()) {
    print(describe_one(methods.front()));
  } else {
    Document document = describe_many(methods, shape);
    document.blocks.add(describe_measures(measures));
    print(document);
  }
  return is_complete ? exit_ok : exit_failed;
}

}  // namespace

Command list_command() {
  return {"list",
          "[METHOD] [--order N]",
          "Show the installed methods and measures",
          {0, 1},
          Flags{{"order", "N",
                 "only those that cover this order or shape, such as 12 or 3x5, with their claims"},
                {"measures", "", "only the measures; without this, --json has only the methods"},
                json_flag()} +
              plugin_flags(names_in(job_settings()) + Strings{"in-process"}),
          {{"--order 12", "what covers order 12, and what each claims there"},
           {"strachey", "one method's parameters"}},
          list,
          false};
}

}  // namespace loshu::host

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

void print_one(const ListedMethod& entry) {
  const MethodInfo& method = entry.method;
  out.print_wrapped(fmt::format("{}: {}", method.name, method.summary), 2, TextStyle::strong);
  std::vector<TableRow> rows{{"orders", method.orders}};
  if (entry.claims) rows.push_back({"claims", describe_claims(*entry.claims)});
  if (method.named_only) rows.push_back({"runs", "only when it is named with -m, or in a config"});
  if (method.has_stages) rows.push_back({"stages", "generate --explain shows them"});
  if (method.reference) rows.push_back({"reference", *method.reference});
  rows.push_back({method.bridge ? "file" : "library", method.path});
  out.print_table(rows, "ll");
  if (method.parameters.empty()) return;
  rows.clear();
  for (const ParameterInfo& parameter : method.parameters)
    rows.push_back(
        {parameter.name, fmt::format("{} ({})", parameter.help, describe_values(parameter))});
  out.print_heading("Parameters");
  out.print_table(rows, "ll");
}

void print_many(const std::vector<ListedMethod>& entries) {
  std::vector<TableRow> rows;
  for (const auto& [method, order, claims] : entries) {
    if (claims) {
      rows.push_back({{method.name, TextStyle::strong}, describe_claims(*claims)});
      continue;
    }
    const Strings names = names_in(method.parameters);
    rows.push_back({{method.name, TextStyle::strong}, method.summary});
    rows.push_back({"",
                    {fmt::format("orders: {}{}{}", method.orders,
                                 names.empty() ? "" : "; parameters: ", join(names)),
                     TextStyle::faint}});
  }
  out.print_table(rows, "ll", 0);
}

int list(const Arguments& arguments) {
  const bool named = !arguments.words().empty();
  const auto [entries, order, is_whole] = list_methods(
      front_end(), named ? std::optional(arguments.words()[0]) : std::nullopt, arguments);
  if (arguments.has("json")) {
    std::ranges::for_each(entries, print_json<ListedMethod>);
  } else if (named && !entries.empty()) {
    print_one(entries.front());
  } else {
    if (order > 0)
      out.print(fmt::format("Methods that cover order {}, and what each claims there:", order));
    print_many(entries);
  }
  return is_whole ? exit_ok : exit_failed;
}

}  // namespace

Command list_command() {
  return {
      "list",
      "[METHOD] [--order N]",
      "Show the installed methods, their orders and their parameters",
      {0, 1},
      Flags{{"order", "N", "only those that cover this order, with their claims"}, json_flag()} +
          plugin_flags(names_in(all_settings()) + Strings{"in-process"}),
      {{"--order 12", "what covers order 12, and what each claims there"},
       {"strachey", "one method's parameters"}},
      list,
      false};
}

}  // namespace loshu::host

#include "cli/command.hpp"
#include "squares/coverage.hpp"

namespace loshu::host {
namespace {

struct Listed {
  MethodInfo method;
  std::optional<u64> order{};          // that was asked about, if the method covers it
  std::optional<Properties> claims{};  // there, with all that they imply beyond the basic five
};

void fields(Listed& entry, auto& field) {
  field.derived("schema", schema_version);
  fields(entry.method, field);
  field("order", entry.order);
  field("claims", entry.claims);
}

std::string describe_values(const ParameterInfo& parameter) {
  std::string text = parameter.type == ParameterType::choice ? listed(parameter.choices, "or")
                                                             : name_of(parameter.type);
  if (parameter.least && parameter.greatest)
    text += fmt::format(" {}..{}", *parameter.least, *parameter.greatest);
  if (parameter.default_value) return text + "; default " + *parameter.default_value;
  return text + (parameter.required ? "; required" : "; optional");
}

std::string describe_claims(Properties claims) {
  return claims.empty() ? "-" : joined(claims.names());
}

void print_one(const Listed& entry) {
  const MethodInfo& method = entry.method;
  out.print_wrapped(fmt::format("{}: {}", method.name, method.summary), 2, Tone::strong);
  std::vector<TableRow> rows{{"orders", method.orders}};
  if (entry.claims) rows.push_back({"claims", describe_claims(*entry.claims)});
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

void print_many(const std::vector<Listed>& entries) {
  std::vector<TableRow> rows;
  for (const auto& [method, order, claims] : entries) {
    if (claims) {
      rows.push_back({{method.name, Tone::strong}, describe_claims(*claims)});
      continue;
    }
    const Words names = names_in(method.parameters);
    rows.push_back({{method.name, Tone::strong}, method.summary});
    rows.push_back({"",
                    {fmt::format("orders: {}{}{}", method.orders,
                                 names.empty() ? "" : "; parameters: ", joined(names)),
                     Tone::faint}});
  }
  out.print_table(rows, "ll", 0);
}

// Returns false if a method could not say.
bool keep_covering(std::vector<Listed>& entries, Workers& workers, u64 order,
                   const Settings& settings, bool named) {
  bool answered = true;
  for (Listed& entry : entries) {
    if (entry.method.has_required_parameter()) continue;
    const Job job{choose(workers.catalogue(), MethodText(escaped(entry.method.name))), order,
                  settings};
    const auto reply = workers.ask_in_passing(AskClaims{{job}});
    if (reply.passed())
      entry = {entry.method, order, with_implied(reply.answer) - Properties::basic()};
    if (reply.declined() && named) throw Error(explain_refusal(workers, job, reply));
    answered &= reply.is_orderly();
  }
  std::erase_if(entries, [](const Listed& entry) { return !entry.claims; });
  return answered;
}

int list(const Arguments& arguments) {
  const u64 order = arguments.parsed("order", u64{0}, parse_order);
  if (const auto theorem = order > 0 ? why_none_exists(order, {}) : std::nullopt)
    throw Error(*theorem);
  Workers workers(front_end(), arguments.worker_options());
  const Catalogue& catalogue = workers.catalogue();
  const bool named = !arguments.words().empty();

  std::vector<Listed> entries;
  for (const MethodInfo& method : catalogue.methods())
    if (!named || &method == &catalogue.get(arguments.words()[0])) entries.push_back({method});
  const bool answered =
      order == 0 || keep_covering(entries, workers, order, arguments.settings(), named);

  if (arguments.has("json")) {
    std::ranges::for_each(entries, print_json<Listed>);
  } else if (named && !entries.empty()) {
    print_one(entries.front());
  } else {
    if (order > 0)
      out.print(fmt::format("Methods that cover order {}, and what each claims there:", order));
    print_many(entries);
  }
  return answered && (named || catalogue.broken().empty()) ? exit_ok : exit_failed;
}

}  // namespace

Command list_command() {
  return {
      "list",
      "[METHOD] [--order N]",
      "Show the installed methods, their orders and their parameters",
      {0, 1},
      Flags{{"order", "N", "only those that cover this order, with their claims"}, json_flag()} +
          plugin_flags(),
      {{"--order 12", "what covers order 12, and what each claims there"},
       {"strachey", "one method's parameters"}},
      list};
}

}  // namespace loshu::host

#include "cli/help.hpp"

#include "document/template.hpp"
#include "support/escape.hpp"

#include <boost/algorithm/string/replace.hpp>

namespace loshu::host {
namespace {

Section examples_of(std::span<const Command> commands, std::size_t max_each) {
  Verbatim examples;
  for (const Command& command : commands) {
    for (const auto& [arguments, purpose] : take_first(command.examples, max_each)) {
      examples.lines.emplace_back("# " + purpose, Tone::faint);
      examples.lines.emplace_back(fmt::format("loshu {} {}", command.name, arguments));
    }
  }
  return {"Examples:", {examples}};
}

// "-m, --method METHOD"
std::string label_of(const Flag& flag) {
  const Strings names = split(flag.name, ',');
  return fmt::format("{}--{}{}{}", names.size() > 1 ? "-" + names[1] + ", " : "", names[0],
                     flag.value_name.empty() ? "" : " ", flag.value_name);
}

// \& keeps a dot at the start from being taken for a request.
std::string roff_text(std::string text) {
  for (const auto& [plain, escape] : {std::pair("\\", "\\e"), {"-", "\\-"}, {"\"", "\\(dq"}})
    boost::replace_all(text, plain, escape);
  return "\\&" + text;
}

TemplateValues man_section(const Command& command) {
  TemplateList flags, examples;
  for (const Flag& flag : shown_flags(command.flags)) {
    if (flag.name == "help,h") continue;
    flags.emplace_back(
        TemplateValues{{"label", roff_text(label_of(flag))}, {"help", roff_text(flag.help)}});
  }
  for (const auto& [arguments, purpose] : command.examples) {
    examples.emplace_back(TemplateValues{{"line", roff_text(command.name + " " + arguments)},
                                         {"purpose", roff_text(purpose)}});
  }
  return {{"usage", roff_text(command.name + " " + command.usage)},
          {"summary", roff_text(command.summary)},
          {"flags", flags},
          {"examples", examples}};
}

TemplateValues man_entry(const MethodInfo& method) {
  TemplateValues entry{{"name", roff_text(method.name)},
                       {"summary", roff_text(method.summary)},
                       {"orders", roff_text(method.orders)}};
  if (!method.parameters.empty())
    entry.emplace("parameters", roff_text(join(names_in(method.parameters))));
  return entry;
}

}  // namespace

void print_overview(const std::vector<Command>& commands) {
  Table table{{{}, {}}};
  for (const Command& command : commands) table.rows.push_back({command.name, command.summary});
  if (commands.size() == all_commands().size())
    table.rows.push_back({"--version", "Print the version"});
  print({{Section{"Usage: loshu COMMAND [ARGUMENTS]", {table}},
          examples_of(take_first(commands, 5), 1),
          Paragraph{"loshu COMMAND --help shows a command's flags, with more examples."}},
         "loshu builds, verifies, compares and searches for magic squares."});
}

void print_help(const Command& command) {
  Table table{{{}, {}}};
  bool has_repeats = false;
  for (const Flag& flag : shown_flags(command.flags)) {
    table.rows.push_back(
        {(flag.name == flag.long_name() ? "    " : "") + label_of(flag), flag.help});
    has_repeats |= flag.value_name.ends_with("...");
  }
  Section usage{fmt::format("Usage: loshu {} {}", command.name, command.usage), {table}};
  if (has_repeats)
    usage.blocks.add(Paragraph{
        {"A flag with ... may be repeated. A list has commas and no spaces.", Tone::faint}});
  print({{usage, examples_of({&command, 1}, any_number)}, command.summary + "."});
}

std::string man_page(const Catalogue& catalogue) {
  TemplateList commands, methods;
  for (const Command& command : all_commands()) commands.emplace_back(man_section(command));
  for (const MethodInfo& method : catalogue.methods())
    if (method.is_bundled()) methods.emplace_back(man_entry(method));
  std::string text =
      render("shell/loshu.1.in", {{"version", std::string(loshu_version)},
                                  {"properties", roff_text(join(Properties::all().names()))},
                                  {"commands", commands},
                                  {"methods", methods}});
  // The template's own tags leave empty lines, which roff would print.
  while (text.find("\n\n") != std::string::npos) boost::replace_all(text, "\n\n", "\n");
  return text;
}

std::string explain_unknown_flag(const Command& command, const std::string& flag) {
  std::string name = flag.substr(0, flag.find('='));
  name.erase(0, name.find_first_not_of('-'));
  const Flags own = shown_flags(command.flags);
  Strings long_names, owners;
  for (const Flag& other : own) long_names.push_back(other.long_name());
  Strings near = nearest_names(name, long_names);
  for (std::string& other : near) other.insert(0, "--");
  // Such as --json for --format json, or --pandiagonal for --require pandiagonal.
  for (const Flag& other : own)
    if (near.empty() && std::ranges::count(other.choices, name) > 0)
      return fmt::format("unknown flag '{}' for {}; {}", flag, command.name,
                         did_you_mean({fmt::format("--{} {}", other.long_name(), name)}));

  for (const Command& other : all_commands())
    for (const Flag& its_flag : shown_flags(other.flags))
      if (std::ranges::count(split(its_flag.name, ','), name) > 0) owners.push_back(other.name);
  // A long list would say only that the flag is a common one.
  constexpr std::size_t max_owners = 3;
  const bool is_elsewhere = !owners.empty() && owners.size() <= max_owners;
  return fmt::format(
      "unknown flag '{}' for {}{}; {}", shortened(flag, 80), command.name,
      is_elsewhere ? " (it is for " + join_in_prose(owners) + ")" : "",
      near.empty() ? fmt::format("see 'loshu {} --help'", command.name) : did_you_mean(near));
}

}  // namespace loshu::host

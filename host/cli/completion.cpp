// Tab completion. The shells' scripts only ask this program what fits, so they never go out of
// date.
#include "cli/command.hpp"
#include "document/template.hpp"
#include "support/escape.hpp"

#include <wordexp.h>

namespace loshu::host {
namespace {

// What may follow the start of the word that is being typed.
struct Completions {
  void add(const std::string& word, const std::string& help = "") {
    // A plugin's words end up on a command line, so any that would need quoting are left out.
    if (lower_case(word).starts_with(lower_case(rest)) && shell_word(word) == word)
      lines.push_back(printable(start) + word + (help.empty() ? "" : "\t" + printable(help)));
  }

  // Moves `count` characters from `rest`, which is being completed, to `start`, which is kept.
  void settle(std::size_t count) {
    start += rest.substr(0, count);
    rest.erase(0, count);
  }
  void settle_through_last(const char* separators) { settle(rest.find_last_of(separators) + 1); }

  std::string rest, start{};
  std::string kind = "words";  // or files or folders, which the shell finds
  Strings lines{};
};

// The shell has not yet expanded ~ or $HOME. No command in the word is run.
std::string expanded(const std::string& word) {
  wordexp_t words{};
  if (fs::exists(word) || wordexp(word.c_str(), &words, WRDE_NOCMD) != 0) return word;
  std::string first = words.we_wordc == 1 ? words.we_wordv[0] : word;
  wordfree(&words);
  return first;
}

Catalogue catalogue_for(const Strings& typed, bool with_measures) {
  constexpr double longest_wait = 1;
  const std::string flag = "--plugin-dir";
  PluginOptions options{.load_timeout = longest_wait, .with_bundled_measures = with_measures};
  for (std::size_t k = 0; k < typed.size(); ++k) {
    const bool is_joined = typed[k].starts_with(flag + "=");
    if (!is_joined && (k == 0 || typed[k - 1] != flag)) continue;
    const std::string folder = expanded(typed[k].substr(is_joined ? flag.size() + 1 : 0));
    if (fs::is_directory(folder)) options.plugin_dirs.push_back(fs::canonical(folder));
  }
  return Plugins(front_end(), options).catalogue();
}

// Completes a text of the form NAME,NAME:PARAMETER=VALUE,PARAMETER=VALUE.
void offer_methods(const Catalogue& catalogue, Completions& completions) {
  const auto offer_names = [&] {
    for (const MethodInfo& method : catalogue.methods())
      completions.add(method.name, method.summary);
  };
  const std::size_t colon = completions.rest.find(':');
  if (colon == std::string::npos) {
    completions.settle_through_last(",");
    return offer_names();
  }
  const MethodInfo* method = catalogue.find(split(completions.rest.substr(0, colon), ',').back());
  if (method == nullptr) return;
  completions.settle_through_last(":,");
  const Strings sides = split(completions.rest, '=');
  completions.settle_through_last("=");
  for (const ParameterInfo& parameter : method->parameters) {
    if (sides.size() == 1) completions.add(parameter.name + "=", parameter.help);
    if (sides.size() == 1 || !same_name(parameter.name, sides[0])) continue;
    if (parameter.type == ParameterType::method) offer_names();
    for (const std::string& choice : parameter.choices) completions.add(choice);
  }
}

// `placeholder` is what the help calls the value, such as FILE, DIR... or grid|flat.
void offer_values(const std::string& placeholder, const Strings& choices, const Strings& typed,
                  Completions& completions) {
  const auto is = [&](std::string_view kind) {
    return placeholder.find(kind) != std::string::npos;
  };
  if (is("METHOD")) return offer_methods(catalogue_for(typed, false), completions);
  if (is("FILE") || is("CONFIG") || is("DIR")) {
    completions.kind = is("DIR") ? "folders" : "files";
    return;
  }
  completions.settle_through_last(",");
  if (is("MEASURE") || is("TEST")) {
    const Catalogue catalogue = catalogue_for(typed, true);
    for (const MeasureInfo& measure : catalogue.measures())
      completions.add(measure.name, measure.summary);
  }
  for (const std::string& choice : is("|") ? split(placeholder, '|') : choices)
    completions.add(choice);
}

// `typed` has the words between the command's name and the one to complete.
void offer_arguments(const Command& command, const Strings& typed, Completions& completions) {
  const auto taking_value = [&](const std::string& word) -> const Flag* {
    for (const Flag& flag : command.flags)
      for (const std::string& name : split(flag.name, ','))
        if (!flag.value_name.empty() && word == (name.size() > 1 ? "--" : "-") + name) return &flag;
    return nullptr;
  };
  const Flag* flag = typed.empty() ? nullptr : taking_value(typed.back());
  if (const std::size_t equals = completions.rest.find('=');
      flag == nullptr && equals != std::string::npos) {
    flag = taking_value(completions.rest.substr(0, equals));
    completions.settle(equals + 1);
  }
  if (flag != nullptr) return offer_values(flag->value_name, flag->choices, typed, completions);

  std::size_t words = 0;
  for (std::size_t k = 0; k < typed.size(); k += taking_value(typed[k]) != nullptr ? 2 : 1)
    if (!typed[k].starts_with('-') || typed[k] == "-") ++words;
  if (!completions.rest.starts_with('-') && words < command.word_count.second)
    return offer_values(split(command.usage, ' ')[0], {}, typed, completions);
  for (const Flag& shown : shown_flags(command.flags))
    completions.add("--" + shown.long_name(), shown.help);
}

int print_script(const Arguments& arguments) {
  const Strings shells{"bash", "zsh"};
  put(resource("shell/loshu." + shells[index_among("shell", arguments.words()[0], shells)]));
  return exit_ok;
}

}  // namespace

void print_completions(Strings typed) {
  Completions completions{typed.back()};
  typed.pop_back();
  if (!typed.empty() && typed[0] == "help") typed.erase(typed.begin());
  for (const Command& command : all_commands()) {
    const Strings name = split(command.name, ' ');
    const auto [in_name, after] = std::ranges::mismatch(name, typed, same_name);
    if (in_name == name.end()) {
      offer_arguments(command, {after, typed.end()}, completions);
    } else if (after == typed.end()) {
      completions.add(*in_name, in_name + 1 == name.end() ? command.summary
                                                          : "Start or test a plugin of your own");
    }
  }
  if (typed.empty() && completions.rest.starts_with('-'))
    for (const char* flag : {"--help", "--version"}) completions.add(flag);

  put_line(completions.kind);
  completions.lines.erase(std::unique(completions.lines.begin(), completions.lines.end()),
                          completions.lines.end());
  for (const std::string& line : completions.lines) put_line(line);
}

Command completion_command() {
  return {"completion",
          "bash|zsh",
          "Print the script that lets a shell complete loshu's arguments",
          {1, 1},
          {},
          {{"bash > ~/.loshu.bash", "then add `source ~/.loshu.bash` to ~/.bashrc"}},
          print_script,
          false};
}

}  // namespace loshu::host

// Tab completion. The shells' scripts only ask this program what fits, so they never go out of
// date.
#include "cli/command.hpp"
#include "report/template.hpp"
#include "support/escape.hpp"

#include <wordexp.h>

namespace loshu::host {
namespace {

// What may follow the start of the word that is being typed.
struct Offers {
  void add(const std::string& word, const std::string& help = "") {
    // A plugin's words end up on a command line, so any that would need quoting are left out.
    if (lower_case(word).starts_with(lower_case(rest)) && shell_word(word) == word)
      lines.push_back(printable(start) + word + (help.empty() ? "" : "\t" + printable(help)));
  }

  // Takes all before `rest[count]` as settled.
  void settle(std::size_t count) {
    start += rest.substr(0, count);
    rest.erase(0, count);
  }
  void settle_through_last(const char* separators) { settle(rest.find_last_of(separators) + 1); }

  std::string rest, start{};
  std::string kind = "words";  // or files or folders, which the shell finds
  Words lines{};
};

// The shell has not yet expanded ~ or $HOME. No command in the word is run.
std::string expanded(const std::string& word) {
  wordexp_t words{};
  if (fs::exists(word) || wordexp(word.c_str(), &words, WRDE_NOCMD) != 0) return word;
  std::string first = words.we_wordc == 1 ? words.we_wordv[0] : word;
  wordfree(&words);
  return first;
}

Catalogue catalogue_for(const Words& typed) {
  constexpr double longest_wait = 1;
  const std::string flag = "--plugin-dir";
  WorkerOptions options{.load_timeout = longest_wait};
  for (std::size_t k = 0; k < typed.size(); ++k) {
    const bool is_joined = typed[k].starts_with(flag + "=");
    if (!is_joined && (k == 0 || typed[k - 1] != flag)) continue;
    const std::string folder = expanded(typed[k].substr(is_joined ? flag.size() + 1 : 0));
    if (fs::is_directory(folder)) options.plugin_dirs.push_back(fs::canonical(folder));
  }
  return Workers(front_end(), options).catalogue();
}

// Of NAME,NAME:PARAMETER=VALUE,PARAMETER=VALUE.
void offer_methods(const Catalogue& catalogue, Offers& offers) {
  const auto offer_names = [&] {
    for (const MethodInfo& method : catalogue.methods()) offers.add(method.name, method.summary);
  };
  const std::size_t colon = offers.rest.find(':');
  if (colon == std::string::npos) {
    offers.settle_through_last(",");
    return offer_names();
  }
  const MethodInfo* method = catalogue.find(split(offers.rest.substr(0, colon), ',').back());
  if (method == nullptr) return;
  offers.settle_through_last(":,");
  const Words sides = split(offers.rest, '=');
  offers.settle_through_last("=");
  for (const ParameterInfo& parameter : method->parameters) {
    if (sides.size() == 1) offers.add(parameter.name + "=", parameter.help);
    if (sides.size() == 1 || !same_name(parameter.name, sides[0])) continue;
    if (parameter.type == ParameterType::method) offer_names();
    for (const std::string& choice : parameter.choices) offers.add(choice);
  }
}

// `placeholder` is what the help calls the value, such as FILE, DIR... or grid|flat.
void offer_values(const std::string& placeholder, const Words& choices, const Words& typed,
                  Offers& offers) {
  const auto is = [&](std::string_view kind) {
    return placeholder.find(kind) != std::string::npos;
  };
  if (is("METHOD")) return offer_methods(catalogue_for(typed), offers);
  if (is("FILE") || is("CONFIG") || is("DIR")) {
    offers.kind = is("DIR") ? "folders" : "files";
    return;
  }
  offers.settle_through_last(",");
  for (const std::string& choice : is("|") ? split(placeholder, '|') : choices) offers.add(choice);
}

// `typed` has the words between the command's name and the one to complete.
void offer_arguments(const Command& command, const Words& typed, Offers& offers) {
  const auto taking_value = [&](const std::string& word) -> const Flag* {
    for (const Flag& flag : command.flags)
      for (const std::string& name : split(flag.name, ','))
        if (!flag.value_name.empty() && word == (name.size() > 1 ? "--" : "-") + name) return &flag;
    return nullptr;
  };
  const Flag* flag = typed.empty() ? nullptr : taking_value(typed.back());
  if (const std::size_t equals = offers.rest.find('=');
      flag == nullptr && equals != std::string::npos) {
    flag = taking_value(offers.rest.substr(0, equals));
    offers.settle(equals + 1);
  }
  if (flag != nullptr) return offer_values(flag->value_name, flag->choices, typed, offers);

  std::size_t words = 0;
  for (std::size_t k = 0; k < typed.size(); k += taking_value(typed[k]) != nullptr ? 2 : 1)
    if (!typed[k].starts_with('-') || typed[k] == "-") ++words;
  if (!offers.rest.starts_with('-') && words < command.word_count.second)
    return offer_values(split(command.usage, ' ')[0], {}, typed, offers);
  for (const Flag& shown : shown_flags(command.flags))
    offers.add("--" + shown.long_name(), shown.help);
}

int print_script(const Arguments& arguments) {
  const Words shells{"bash", "zsh"};
  std::string script =
      resource("shell/loshu." + shells[index_among("shell", arguments.words()[0], shells)]);
  out.put_line(script.erase(script.size() - 1));
  return exit_ok;
}

}  // namespace

void print_completions(Words typed) {
  Offers offers{typed.back()};
  typed.pop_back();
  if (!typed.empty() && typed[0] == "help") typed.erase(typed.begin());
  for (const Command& command : all_commands()) {
    const Words name = split(command.name, ' ');
    const auto [in_name, after] = std::ranges::mismatch(name, typed, same_name);
    if (in_name == name.end()) {
      offer_arguments(command, {after, typed.end()}, offers);
    } else if (after == typed.end()) {
      offers.add(*in_name, in_name + 1 == name.end() ? command.summary
                                                     : "Start or test a method of your own");
    }
  }
  if (typed.empty() && offers.rest.starts_with('-'))
    for (const char* flag : {"--help", "--version"}) offers.add(flag);

  out.put_line(offers.kind);
  offers.lines.erase(std::unique(offers.lines.begin(), offers.lines.end()), offers.lines.end());
  for (const std::string& line : offers.lines) out.put_line(line);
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

#include "cli/arguments.hpp"

#include <fmt/format.h>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <boost/program_options/value_semantic.hpp>

namespace loshu::host {
namespace {

namespace po = boost::program_options;

// "-3" is a bad order, not an unknown flag.
std::vector<po::option> negative_number(Strings& tokens) {
  if (tokens[0].size() < 2 || tokens[0][0] != '-' ||
      std::isdigit(static_cast<unsigned char>(tokens[0][1])) == 0)
    return {};
  po::option word;
  word.value = word.original_tokens = {tokens[0]};
  tokens.erase(tokens.begin());
  return {word};
}

std::vector<po::option> tokenize(const Strings& arguments, const Flags& flags) {
  po::options_description description;
  for (const Flag& flag : flags) {
    if (flag.value_name.empty()) {
      description.add_options()(flag.name.c_str(), "");
    } else {
      description.add_options()(flag.name.c_str(), po::value<std::string>(), "");
    }
  }
  try {
    // Guessing from a prefix would let a new flag break an old script.
    const int style = po::command_line_style::unix_style ^ po::command_line_style::allow_guessing;
    return po::command_line_parser(arguments)
        .options(description)
        .style(style)
        .extra_style_parser(negative_number)
        .run()
        .options;
  } catch (const po::unknown_option& error) {
    throw UnknownFlag{error.get_option_name()};
  } catch (const po::error& error) {
    throw Error(error.what());
  }
}

}  // namespace

Flags shown_flags(Flags flags) {
  std::erase_if(flags, [](const Flag& flag) { return !flag.is_shown; });
  return flags;
}

Flags with_help(Flags flags, std::string_view name, const char* help) {
  std::ranges::find(flags, name, &Flag::name)->help = help;
  return flags;
}

Flags flags_for(std::span<const SettingInfo> settings) {
  Flags flags;
  for (const SettingInfo& setting : settings)
    flags.push_back({setting.flag, setting.value_name, setting.help,
                     setting.choices != nullptr ? setting.choices() : Strings{}});
  return flags;
}

Flags plugin_flags(const Strings& not_shown) {
  Flags flags = Flags{plugin_dir_flag(),
                      {"in-process", "",
                       "run plugins inside this process, with no timeout, for a debugger"}} +
                flags_for(job_settings());
  for (Flag& flag : flags) flag.is_shown = std::ranges::count(not_shown, flag.name) == 0;
  return flags;
}

Flags search_flags(const char* timeout) {
  return {{"threads", "N", "how many to use (default: one for each core that loshu may use)"},
          {"timeout", "TIME", timeout},
          {"memory", "SIZE",
           "the limit, such as 256MiB (default: 4GiB, or less if the system allows less)"}};
}

Flag require_flag(const char* help) {
  return {"require", "LIST...", help, Properties::all().names()};
}

Flag measure_flag(const char* help) { return {"measure", "MEASURE...", help}; }

Flag where_flag(const char* help) { return {"where", "TEST...", help}; }

Flag plugin_dir_flag() { return {"plugin-dir", "DIR...", "look for plugins in this folder first"}; }

Flag json_flag() { return {"json", "", "print JSON Lines and nothing else"}; }

Flag details_flag() {
  return {"details", "", "show more: formulas, counts of related squares, what was tried"};
}

Flag dimensions_flag(std::string help) { return {"dimensions", "D", std::move(help)}; }

Flag range_flag() {
  return {"range", "B2:E5", "read just these cells; of one sheet, as in 'Sheet 2!B2:E5'"};
}

Arguments::Arguments(const Strings& arguments, const Flags& flags) {
  if (const auto format = std::ranges::find(flags, "format", &Flag::long_name);
      format != flags.end())
    formats = format->choices;
  for (const po::option& option : tokenize(arguments, flags)) {
    if (option.string_key.empty()) {
      words_.insert(words_.end(), option.value.begin(), option.value.end());
      continue;
    }
    const Flag& flag = *std::ranges::find(flags, option.string_key, &Flag::long_name);
    const bool repeated = has(option.string_key);
    Strings& its_values = values[option.string_key];
    if (flag.value_name.empty()) continue;
    if (repeated && !flag.value_name.ends_with("..."))
      throw Error(fmt::format("--{} is given twice; give it once", option.string_key));
    std::string value = option.value.at(0);
    // As with a long flag, the = of -o=FILE is no part of the value.
    const Strings& typed = option.original_tokens;
    if (value.starts_with('=') && typed.size() == 1 && !typed[0].starts_with("--"))
      value.erase(0, 1);
    if (value.empty() || (value.starts_with("--") && typed.size() > 1))
      throw Error(fmt::format("--{} needs a value: {}", option.string_key, flag.help));
    its_values.push_back(value);
  }
}

}  // namespace loshu::host

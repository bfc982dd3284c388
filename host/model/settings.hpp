// How jobs are run. Each setting is both a flag and a config key.
#pragma once

#include <loshu/verify.hpp>

#include "support/strings.hpp"

namespace loshu::host {

struct SettingInfo;

struct Settings {
  unsigned threads = 0;  // every core
  std::optional<double> timeout{};
  u64 memory = default_memory();
  unsigned repeats = 1;
  std::optional<u64> seed{};
  Normality normality = Normality::automatic;
  Properties properties = Properties::all();  // if empty, a method's claims are not checked either

  // What an experiment expects, beyond normal magic squares.
  Properties required{};
  bool unsupported_fails = false;  // an unsupported job fails the run
  Strings measures{};              // to take of each square; their names are in lower case
  bool stages = false;             // the report shows how each square is built

  // Parses the text into the setting of this name, and ignores an unknown name. Throws Error.
  void set(std::string_view name, std::string_view text);

  // Each setting that is not at its default, with its text.
  std::vector<std::pair<const SettingInfo*, std::string>> as_typed() const;

  VerifyOptions verify_options() const;
  bool operator==(const Settings&) const = default;

  auto members() {
    return std::tie(threads, timeout, memory, repeats, seed, normality, properties, required,
                    unsupported_fails, measures, stages);
  }
};

// One row of the table from which the flags, the config keys and their help are made.
struct SettingInfo {
  const char *name, *value_name, *help;  // a switch has an empty value_name
  void (*parse)(Settings&, std::string_view);
  std::string (*format)(const Settings&);  // as it would be typed
  Strings (*choices)() = nullptr;
  const char* flag = name;  // where it differs from the config key
};
std::span<const SettingInfo> all_settings();
// The rows for every command that runs plugins, and those only for experiments.
std::span<const SettingInfo> job_settings();
std::span<const SettingInfo> experiment_settings();

}  // namespace loshu::host

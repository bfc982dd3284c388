#include "model/settings.hpp"

#include "model/measures.hpp"
#include "model/values.hpp"

#include <fmt/format.h>

#include <cmath>

namespace loshu::host {
namespace {

using Text = std::string_view;

Strings normality_names() { return {"auto", "exact", "fingerprint"}; }
Strings unsupported_modes() { return {"allow", "fail"}; }

Properties parse_properties_or_none(Text text) {
  return same_name(text, "none") ? Properties{} : parse_properties(text);
}

Properties parse_tested(Text text) {
  return same_name(text, "all") ? Properties::all() : parse_properties_or_none(text);
}

std::string format_tested(Properties properties) {
  if (properties == Properties::all()) return "all";
  return properties.empty() ? "none" : join(properties.names(), ",");
}

constexpr auto settings_table = std::to_array<SettingInfo>({
    {"threads", "N", "how many to use (default: one for each core that loshu may use)",
     [](Settings& s, Text text) {
       s.threads = static_cast<unsigned>(parse_integer<u64>(text, 1, 1024));
     },
     [](const Settings& s) { return std::to_string(s.threads); }},
    {"timeout", "TIME",
     "stop a job after this long, such as 30s (default: after 60s without progress)",
     [](Settings& s, Text text) { s.timeout = parse_duration(text); },
     [](const Settings& s) {
       return s.timeout ? fmt::format("{}ms", static_cast<u64>(std::llround(*s.timeout * 1000)))
                        : "";
     }},
    {"memory", "SIZE",
     "the limit for each job, such as 256MiB (default: 4GiB, or less if the system allows less)",
     [](Settings& s, Text text) { s.memory = parse_size(text); },
     [](const Settings& s) {
       return s.memory % (1 << 20) == 0 ? fmt::format("{}MiB", s.memory >> 20)
                                        : fmt::format("{}B", s.memory);
     }},
    {"repeats", "N", "time each job this many times (default: 1)",
     [](Settings& s, Text text) {
       s.repeats = static_cast<unsigned>(parse_integer<u64>(text, 1, 100'000));
     },
     [](const Settings& s) { return std::to_string(s.repeats); }},
    {"seed", "N", "the fingerprint's key; it changes no square (default: random)",
     [](Settings& s, Text text) { s.seed = parse_integer<u64>(text, 0, ~u64{0}); },
     [](const Settings& s) { return s.seed ? std::to_string(*s.seed) : ""; }},
    {"normality", "MODE",
     "how to test that no value repeats: exact, fingerprint, or auto, which is exact if that "
     "fits in half the memory (default: auto)",
     [](Settings& s, Text text) {
       s.normality = static_cast<Normality>(index_among("mode", text, normality_names()));
     },
     [](const Settings& s) { return normality_names()[static_cast<std::size_t>(s.normality)]; },
     normality_names},
    {"properties", "LIST",
     "which to look for, but not require: all, none, or a list (default: all)",
     [](Settings& s, Text text) { s.properties = parse_tested(text); },
     [](const Settings& s) { return format_tested(s.properties); },
     [] {
       return Strings{"all", "none"} + Properties::all().names();
     }},

    {"require", "LIST...", "fail each job whose result lacks one of these properties",
     [](Settings& s, Text text) { s.required = parse_properties_or_none(text); },
     [](const Settings& s) { return join(s.required.names(), ","); },
     [] { return Properties::all().names(); }},
    {"unsupported", "MODE",
     "allow, or fail if every method must cover every order (default: allow)",
     [](Settings& s, Text text) {
       s.unsupported_fails = index_among("mode", text, unsupported_modes()) == 1;
     },
     [](const Settings& s) { return unsupported_modes()[s.unsupported_fails ? 1 : 0]; },
     unsupported_modes},
    {"measures", "MEASURE...", "take these measures of each square, such as rank,water",
     [](Settings& s, Text text) {
       s.measures.clear();
       if (!same_name(text, "none")) add_measure_names(s.measures, split(text, ','));
     },
     [](const Settings& s) { return join(s.measures, ","); }, nullptr, "measure"},
    {"stages", "",
     "show how each square is built, up to order 64, in the report and with --details",
     [](Settings& s, Text text) {
       // The flag has no text. The words alternate between on and off.
       s.stages =
           text.empty() || index_among("value", text, {"true", "false", "yes", "no"}) % 2 == 0;
     },
     [](const Settings& s) -> std::string { return s.stages ? "true" : "false"; }},
});
constexpr std::size_t experiment_setting_count = 4;  // the last rows

}  // namespace

std::span<const SettingInfo> all_settings() { return settings_table; }
std::span<const SettingInfo> job_settings() {
  return all_settings().first(settings_table.size() - experiment_setting_count);
}
std::span<const SettingInfo> experiment_settings() {
  return all_settings().last(experiment_setting_count);
}

void Settings::set(std::string_view name, std::string_view text) {
  for (const SettingInfo& setting : settings_table)
    if (name == setting.name) setting.parse(*this, text);
}

VerifyOptions Settings::verify_options() const {
  return {.properties = properties,
          .normality = normality,
          .seed = seed,
          .threads = threads,
          .memory = memory};
}

std::vector<std::pair<const SettingInfo*, std::string>> Settings::as_typed() const {
  std::vector<std::pair<const SettingInfo*, std::string>> texts;
  if (*this == Settings{}) return texts;
  for (const SettingInfo& setting : settings_table)
    if (std::string text = setting.format(*this); text != setting.format({}))
      texts.emplace_back(&setting, std::move(text));
  return texts;
}

}  // namespace loshu::host

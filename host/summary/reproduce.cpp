#include "summary/reproduce.hpp"

#include <fmt/format.h>

namespace loshu::host {

std::string reproduce_command(const Record& job, const Plan& plan, const Strings& generate_flags) {
  Strings words{"loshu", generate_flags.empty() ? "compare" : "generate", to_string(job.shape),
                "-m", job.variant.spec};
  words.insert(words.end(), generate_flags.begin(), generate_flags.end());
  for (const std::string& plugin_dir : plan.plugin_dirs)
    words.insert(words.end(), {"--plugin-dir", plugin_dir});
  Settings settings = job.settings;
  if (job.verdict && job.verdict->fingerprint_seed) settings.seed = job.verdict->fingerprint_seed;
  for (const auto& [setting, text] : settings.as_typed()) {
    words.push_back(std::string("--") + setting->flag);
    if (*setting->value_name != '\0') words.push_back(text);
  }

  // A list parameter is a command line, whose paths start at the config's folder.
  const bool needs_folder = std::ranges::any_of(job.variant.params, [](const auto& param) {
    return std::holds_alternative<Strings>(param.value);
  });
  return (needs_folder && plan.folder != "." ? fmt::format("cd {} && ", shell_word(plan.folder))
                                             : "") +
         shell_command(std::move(words));
}

}  // namespace loshu::host

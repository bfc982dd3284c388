#include "report/commands.hpp"

#include <fmt/format.h>

namespace loshu::host {

std::string Cut::command(const std::string& folder) const {
  Words words = Words{"loshu", "query", folder.starts_with('-') ? "./" + folder : folder} + flags;
  std::ranges::transform(words, words.begin(), shell_word);
  return joined(words, " ");
}

std::string reproduce_command(const Record& job, const Plan& plan, const Words& generate_flags) {
  Words words{"loshu", generate_flags.empty() ? "compare" : "generate", std::to_string(job.order),
              "-m", job.choice.spec};
  words.insert(words.end(), generate_flags.begin(), generate_flags.end());
  for (const std::string& plugin_dir : plan.plugin_dirs)
    words.insert(words.end(), {"--plugin-dir", plugin_dir});
  Settings settings = job.settings;
  if (job.verdict && job.verdict->fingerprint_seed) settings.seed = job.verdict->fingerprint_seed;
  for (const auto& [name, text] : settings.as_typed())
    words.insert(words.end(), {"--" + name, text});
  std::ranges::transform(words, words.begin(), shell_word);

  // A list parameter is a command line, whose paths start at the config's folder.
  const bool needs_folder = std::ranges::any_of(job.choice.params, [](const auto& param) {
    return std::holds_alternative<Words>(param.value);
  });
  return (needs_folder && plan.folder != "." ? fmt::format("cd {} && ", shell_word(plan.folder))
                                             : "") +
         joined(words, " ");
}

}  // namespace loshu::host

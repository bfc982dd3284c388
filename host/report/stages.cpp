// How each square was built, for an experiment that asks for its stages.
#include "display/stages.hpp"
#include "report/experiment_report.hpp"

#include <fmt/format.h>

namespace loshu::host {

void ExperimentReport::add_stages() {
  if (!summary.experiment.settings.stages) return;
  const Constructions& found = summary.constructions;
  if (options.details)
    for (const auto& [title, stages] : found.kept)
      main.add(Section{title + ", stage by stage", {numbered_stages(stages)}});
  else
    main.add(Omission{found.kept.size(), "construction",
                      "The report has their stages, and so has --details."});
  if (const auto& names = found.methods_without; !names.empty())
    main.add(Paragraph{fmt::format("{} {} no stages to show.",
                                   join_in_prose({names.begin(), names.end()}),
                                   names.size() == 1 ? "has" : "have")});
  if (found.has_other_shapes) main.add(Paragraph{"Stages are shown only for squares."});
  main.add(Omission{found.left_out, "more construction",
                    fmt::format("Only the first few are kept, and none above order {}. "
                                "generate --explain shows any up to that order.",
                                largest_explained_order)});
}

}  // namespace loshu::host

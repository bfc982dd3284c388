#include "report/experiment_report.hpp"
#include "summary/order_patterns.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

std::string folder_word(const ReportOptions& options) {
  const std::string folder = options.folder.value_or("DIR");
  return folder.starts_with('-') ? "./" + folder : folder;
}

Omission left_to_query(u64 count, std::string noun, const Strings& flags,
                       const ReportOptions& options) {
  const std::string folder = folder_word(options);
  Strings words = Strings{"loshu", "query", folder} + flags;
  std::ranges::transform(words, words.begin(), shell_word);
  return {count, std::move(noun),
          !options.folder ? "Run it with -o DIR, and then:"
          : folder == "." ? "In the results folder, run:"
                          : "",
          join(words, " ")};
}

std::vector<u64> sorted_orders(const Experiment& experiment) {
  std::vector<u64> orders = experiment.orders;
  std::ranges::sort(orders);
  return orders;
}

Text describe_passes(const Summary& summary, bool starts_sentence, bool counts_distinct) {
  const bool is_all =
      summary.passed > 1 &&
      summary.failed + summary.allowed_to_fail + summary.unsupported + summary.missing == 0;
  std::string squares = pluralize(summary.passed, "square");
  if (is_all) squares = summary.passed == 2 ? "both squares" : "all " + squares;
  if (starts_sentence) squares[0] = static_cast<char>(std::toupper(squares[0]));
  Text text = squares + " " + Text("passed", terms::pass);
  if (counts_distinct && summary.passed > 1)
    text += ", " + format_count(summary.experiments[0]->classes.distinct()) + " " +
            Text(terms::distinct);
  return text;
}

// It starts with what matters most: failures, or the winner of a race, or else the passes.
Text headline_of(const Summary& summary) {
  const auto& planned = summary.manifest.plan.experiments;
  const bool is_alone = planned.size() == 1 && summary.experiments.size() == 1;
  const bool is_sweep = is_alone && std::ranges::any_of(summary.experiments[0]->sweeps(),
                                                        &SweepSummary::has_findings);
  const bool is_one_order = is_alone && !is_sweep && planned[0].orders.size() == 1;
  const Text start = summary.missing > 0 ? "Unfinished: "
                     : is_one_order
                         ? Text("Order", terms::order) + fmt::format(" {}: ", planned[0].orders[0])
                         : "";
  Texts clauses;
  if (const u64 unsupported = summary.failed_as_unsupported; summary.failed > 0) {
    const u64 jobs = summary.passed + summary.failed + summary.allowed_to_fail;
    clauses.push_back(fmt::format("{} of {} ", format_count(summary.failed), format_count(jobs)) +
                      Text(jobs == 1 ? "job" : "jobs", terms::job) + " failed");
    if (unsupported > 0)
      clauses[0] += ", " + format_count(unsupported) + " as " + Text(terms::unsupported);
  } else if (is_alone) {
    clauses.emplace_back(describe_winner(*summary.experiments[0]));
  }
  clauses.push_back(describe_passes(summary, (start + join(clauses)).empty(), is_sweep));
  if (summary.allowed_to_fail > 0)
    clauses.emplace_back(format_count(summary.allowed_to_fail) + " failed as allowed");
  if (summary.unsupported > 0 && is_one_order)
    clauses.back() +=
        fmt::format(", and {} {} not cover it", pluralize(summary.unsupported, "method"),
                    summary.unsupported == 1 ? "does" : "do");
  else if (summary.unsupported > 0)
    clauses.push_back(format_count(summary.unsupported) + " " + Text(terms::unsupported));
  if (summary.missing > 0) clauses.emplace_back(format_count(summary.missing) + " not yet run");
  return (start + join(clauses, "; ") + ".")
      .in(summary.failed > 0     ? Tone::bad
          : summary.is_success() ? Tone::good
                                 : Tone::strong);
}

Blocks run_warnings(const Summary& summary) {
  Blocks blocks;
  const auto warn = [&](const std::string& text) { blocks.add(Paragraph{{text, Tone::warning}}); };
  if (const auto shard = summary.manifest.shard; shard && shard->count > 1)
    warn(fmt::format("This is only shard {} of {} of the run. loshu merge joins them.",
                     shard->index, shard->count));
  for (const auto& [method, hashes] : summary.builds)
    if (hashes.size() > 1)
      warn(fmt::format(
          "These jobs ran {} different builds of {}. --resume runs again those of an older one.",
          hashes.size(), method));
  if (const auto& files = summary.changed_files; !files.empty())
    warn(fmt::format("{} changed during the run. --resume runs again the jobs that used {}.",
                     join_in_prose({files.begin(), files.end()}),
                     files.size() == 1 ? "it" : "them"));
  return blocks;
}

// What was, and was not, looked for.
Blocks remarks_on_checks(const ExperimentSummary& summary) {
  Blocks blocks;
  const Properties untested = summary.counts.never_tested();
  const Properties required = summary.experiment.settings.required - normal_magic;
  if (!required.empty())
    blocks.add(Paragraph{"To pass, a square must also be " + text_of(required) + "."});
  if (untested.has_all(Properties::all() - Properties::basic()))
    blocks.add(Paragraph{"Further properties were not tested."});
  else if (!untested.empty())
    blocks.add(Paragraph{fmt::format("The squares were {}.", describe_untested(untested))});
  else if (summary.counts.passed > 0 && summary.counts.worth_naming().empty())
    blocks.add(Paragraph{"No square that passed has a further property, such as " +
                         text_of(Property::pandiagonal) + "."});
  if (summary.has_fingerprints)
    blocks.add(Paragraph{"Some passed by " + Text(terms::fingerprint) +
                         "; --json gives the chance of a false pass."});
  return blocks;
}

ExperimentReport::Part experiment_blocks(ExperimentReport report) {
  const ExperimentSummary& summary = report.summary;
  const auto failures = report.failures();
  auto times = report.times(), methods = report.methods();
  const bool is_alone = summary.plan.experiments.size() == 1;
  const auto pictures = report.pictures();
  Blocks blocks, details = pictures.details;
  if (summary.missing() > 0 && !is_alone)
    blocks.add(Paragraph{
        {fmt::format("Unfinished: this is from only {} of its {}.",
                     format_count(summary.counts.jobs), pluralize(summary.planned_jobs, "job")),
         Tone::warning}});
  // A race's table has a row for each method already, and that is all there is to ask about.
  const bool is_about_time = summary.failures == 0 && !races_in(summary).empty();
  if (is_about_time) {
    blocks.add_all(std::exchange(times.main, {}));
    details.add(Section{"Each method's results", std::exchange(methods.main, {}), true});
  } else if (is_alone && summary.experiment.orders.size() > 1 && !methods.main.empty()) {
    blocks.add(Paragraph{
        "At " + Text(describe_orders(sorted_orders(summary.experiment)), terms::order) + ":"});
  }
  const auto add = [&](const ExperimentReport::Part& part) {
    blocks.add_all(part.main);
    details.add_all(part.details);
  };
  add(methods);
  // On a page, the counts of a sweep would push its failures out of sight.
  if (report.options.draws) add(failures);
  add(report.sweeps());
  auto sameness = report.sameness();
  if (is_about_time) sameness.main.clear();
  add(sameness);
  blocks.add_all(remarks_on_checks(summary));
  if (!report.options.draws) add(failures);
  add(times);
  blocks.add_all(pictures.main);
  return {std::move(blocks), report.options.details ? std::move(details) : Blocks()};
}

Blocks closing_blocks(const Summary& summary, const ReportOptions& options, Table glossary) {
  if (!options.details) {
    const std::string hint =
        options.folder
            ? "For more, run: loshu report " + shell_word(folder_word(options)) + " --details"
            : "--details shows more, such as small squares and times.";
    return {std::move(glossary), Entry{{hint, Tone::faint}}};
  }
  Blocks blocks{Section{"Terms", {std::move(glossary)}}};
  const Provenance& provenance = summary.manifest.provenance;
  const std::string threads = summary.threads.describe();
  if (options.folder)
    blocks.add(Paragraph{{fmt::format("loshu {}, started {}, on {}{}{}.", provenance.version,
                                      provenance.started, provenance.describe_machines(),
                                      threads.empty() ? "" : "; the jobs ran ", threads),
                          Tone::faint}});
  return blocks;
}

}  // namespace

Omission ExperimentReport::omission(u64 how_many, std::string noun, const Strings& flags) const {
  const Strings experiment = summary.plan.experiments.size() > 1
                                 ? Strings{"--experiment", summary.experiment.name}
                                 : Strings{};
  return left_to_query(how_many, std::move(noun), experiment + flags, options);
}

Document run_document(const Summary& summary, const ReportOptions& options) {
  constexpr std::size_t max_experiments = 100;
  const Manifest& manifest = summary.manifest;
  Document document{run_warnings(summary), headline_of(summary),
                    shortened(manifest.plan.name, 160)};
  if (manifest.shard) document.title += ", " + folder_name(*manifest.shard);

  auto experiments = summary.experiments;
  std::ranges::stable_partition(experiments, [](const auto* one) { return one->failures > 0; });
  const auto shown = take_first(experiments, max_experiments);
  Blocks details;  // they follow the answers of all the experiments
  for (std::size_t k = 0; k < shown.size(); ++k) {
    const Experiment& experiment = shown[k]->experiment;
    auto part = experiment_blocks({*shown[k], options, k, shown.size()});
    if (manifest.plan.experiments.size() == 1) {
      document.blocks.add_all(std::move(part.main));
      details = std::move(part.details);
      continue;
    }
    const std::string name = shortened(experiment.name, 160);
    document.blocks.add(
        Section{name + ": " + Text(describe_orders(sorted_orders(experiment)), terms::order),
                std::move(part.main)});
    details.add(Section{name + ", in detail", std::move(part.details)});
  }
  document.blocks.add(left_to_query(experiments.size() - shown.size(), "more experiment",
                                    {"--group-by", "experiment"}, options));
  document.blocks.add_all(std::move(details));
  document.blocks.add_all(closing_blocks(summary, options, glossary_of(document)));
  return document;
}

}  // namespace loshu::host

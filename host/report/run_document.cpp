#include "report/experiment_report.hpp"
#include "summary/programs.hpp"
#include "support/order_patterns.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

std::string command_on_folder(const char* name, const Strings& flags,
                              const ReportOptions& options) {
  const std::string folder = options.folder.value_or("DIR");
  return shell_command(Strings{"loshu", name, folder.starts_with('-') ? "./" + folder : folder} +
                       flags);
}

Omission query_omission(u64 count, std::string noun, const Strings& flags,
                        const ReportOptions& options) {
  const char* advice = !options.folder         ? "Run it with -o DIR, and then:"
                       : options.folder == "." ? "In the results folder, run:"
                                               : "";
  return {count, std::move(noun), advice, command_on_folder("query", flags, options)};
}

Text shapes_of(const Experiment& experiment) {
  const std::string words = describe_shapes(experiment.shapes);
  return {words, experiment.kinds == LOSHU_SQUARES ? terms::order
                 : words.starts_with("shape")      ? terms::shape
                                                   : terms::order_of_any_shape};
}

// "24 of 30 programs passed", if the run is finished and nothing else in it failed.
Text describe_programs(const Summary& run) {
  const bool is_whole = run.missing == 0 && run.manifest.shard.value_or(Shard{}).count == 1;
  if (run.experiments.size() != 1 || !is_whole || run.measure_faults > 0) return {};
  const ExperimentSummary& summary = *run.experiments[0];
  if (!summary.has_programs()) return {};
  u64 programs = 0, passed = 0;
  for (const VariantSummary* one : summary.variants) {
    if (!one->is_program() && one->disposition() == Disposition::failed) return {};
    programs += one->is_program() ? 1 : 0;
    passed += one->is_program() && has_passed(*one, summary) ? 1 : 0;
  }
  return fmt::format("{} of {} ", format_count(passed), pluralize(programs, "program")) +
         Text("passed", terms::pass) + (run.unsupported > 0 ? " at the orders they cover." : ".");
}

// It starts with what matters most: failures, or the winner of a race, or else the passes.
Text describe_jobs(const Summary& run) {
  const bool is_alone = run.manifest.plan.experiments.size() == 1 && run.experiments.size() == 1;
  const ExperimentSummary* only = is_alone ? run.experiments[0] : nullptr;
  const bool is_sweep = is_alone && only->has_sweep();
  const bool is_one_shape = is_alone && !is_sweep && only->experiment.shapes.size() == 1;
  const u64 jobs = run.passed + run.failed + run.allowed_to_fail + run.unsupported;

  const ShapeKinds kinds = run.manifest.plan.kinds();
  Text text = run.missing > 0 ? "Unfinished: "
              : is_one_shape
                  ? Text(kinds == LOSHU_SQUARES ? "Order" : "Shape", terms::size_for(kinds)) + " " +
                        to_string(only->experiment.shapes[0]) + ": "
                  : "";
  if (run.failed > 0) {
    text +=
        format_count(run.failed) + " of " + Text(pluralize(jobs, "job"), terms::job) + " failed";
    if (run.failed_as_unsupported > 0)
      text += ", " + format_count(run.failed_as_unsupported) + " as " + Text(terms::unsupported);
    if (is_alone && !is_one_shape && only->variant_count > 1 &&
        only->variants.size() == only->variant_count)
      text += fmt::format(
          ", from {} of {}",
          std::ranges::count(only->variants, Disposition::failed, &VariantSummary::disposition),
          pluralize(only->variant_count, is_sweep ? "variant" : "method"));
    text += "; ";
  } else if (const std::string winner = is_alone ? describe_winner(*only) : ""; !winner.empty()) {
    text += winner + "; ";
  }
  const bool is_all = run.passed > 2 && run.passed == jobs + run.missing;
  if (is_all) text += text.empty() ? "All " : "all ";
  text += pluralize(run.passed, noun_for(kinds)) + " " + Text("passed", terms::pass_for(kinds));
  if (is_sweep && run.passed > 1)
    text += ", " + format_count(only->classes.distinct()) + " " + Text(terms::distinct);
  if (run.allowed_to_fail > 0)
    text += "; " + format_count(run.allowed_to_fail) + " " + Text(terms::allowed);
  if (run.unsupported > 0)
    text += is_one_shape
                ? fmt::format(", and {} {} not cover it", pluralize(run.unsupported, "method"),
                              run.unsupported == 1 ? "does" : "do")
                : "; " + format_count(run.unsupported) + " " + Text(terms::unsupported);
  if (run.measure_faults > 0) text += "; a measure failed " + pluralize(run.measure_faults, "time");
  if (run.missing > 0) text += "; " + format_count(run.missing) + " not yet run";
  return text + ".";
}

// A good tone, which a page shows as a tick, means that the run is finished, some square passed,
// and nothing failed unless it was allowed to.
Text headline_of(const Summary& run) {
  const Text of_programs = describe_programs(run);
  return (of_programs.empty() ? describe_jobs(run) : of_programs)
      .in(run.has_failures() ? Tone::bad
          : run.is_success() ? Tone::good
                             : Tone::strong);
}

Blocks run_warnings(const Summary& run) {
  Blocks blocks;
  const auto warn = [&](const std::string& text) { blocks.add(Paragraph{{text, Tone::warning}}); };
  if (const auto shard = run.manifest.shard; shard && shard->count > 1)
    warn(fmt::format("This is only shard {} of {} of the run. loshu merge joins them.",
                     shard->index, shard->count));
  for (const auto& [method, hashes] : run.builds)
    if (hashes.size() > 1)
      warn(fmt::format(
          "These jobs ran {} different builds of {}. --resume runs again those of an older one.",
          hashes.size(), method));
  if (const auto& files = run.changed_files; !files.empty())
    warn(fmt::format("{} changed during the run. --resume runs again the jobs that used {}.",
                     join_in_prose({files.begin(), files.end()}),
                     files.size() == 1 ? "it" : "them"));
  return blocks;
}

// What was, and was not, looked for.
Blocks remarks_on_checks(const ExperimentSummary& summary) {
  Blocks blocks;
  const auto say = [&](const Text& text) { blocks.add(Paragraph{text}); };
  const Properties untested = summary.counts.never_tested();
  if (const Properties required = summary.experiment.settings.required - normal_magic;
      !required.empty())
    say("To pass, " + std::string(summary.noun() == "array" ? "an " : "a ") + summary.noun() +
        " must also be " + text_of(required) + ".");
  if (!untested.empty() && untested.has_all(summary.counts.further()))
    say("Further properties were not tested.");
  else if (!untested.empty())
    say("The " + summary.noun() + "s were " +
        describe_untested(untested, summary.counts.defined()) + ".");
  else if (summary.counts.passed > 0 && summary.counts.worth_naming().empty() &&
           !summary.has_programs())
    say("No " + summary.noun() + " that passed has a further property, such as " +
        text_of(summary.counts.defined().has(Property::pandiagonal) ? Property::pandiagonal
                                                                    : Property::associative) +
        ".");
  if (summary.has_fingerprints)
    say("Some passed by " + Text(terms::fingerprint) +
        "; --json gives the chance of a false pass.");
  return blocks;
}

void add_all_parts(ExperimentReport& report) {
  const ExperimentSummary& summary = report.summary;
  Section failures = report.list_failures();
  report.add_methods();
  if (summary.is_alone() && summary.by_shape.size() > 1 && !report.main.empty())
    report.main = Blocks{Paragraph{"At " + shapes_of(summary.experiment) + ":"}} + report.main;
  report.add_sweep_counts();
  report.add_relations();
  // A race is about time, and its table has a row for each method already.
  if (summary.is_race() && summary.failures == 0) {
    report.add_sweep_findings();
    report.add_detail("Each method's results", std::exchange(report.main, {}));
    report.add_times();
    report.main.add_all(remarks_on_checks(summary));
  } else {
    report.main.add_all(remarks_on_checks(summary));
    report.main.add(std::move(failures));
    report.add_sweep_findings();
    report.add_times();
  }
  report.add_squares();
  report.add_stages();
  // Measures were asked for by name, so they come before all but a failure or a race.
  Blocks others = std::exchange(report.main, {});
  report.add_measures();
  report.main =
      summary.failures > 0 || summary.is_race() ? others + report.main : report.main + others;
  if (summary.missing() > 0 && !summary.is_alone())
    report.main = Blocks{Paragraph{{fmt::format("Unfinished: this is from only {} of its {}.",
                                                format_count(summary.counts.jobs),
                                                pluralize(summary.planned_jobs, "job")),
                                    Tone::warning}}} +
                  report.main;
}

Blocks closing_blocks(const Summary& run, const ReportOptions& options, Table glossary) {
  if (!options.details) {
    const std::string hint =
        options.folder ? "For more, run: " + command_on_folder("report", {"--details"}, options)
                       : "--details shows more, such as small " +
                             noun_for(run.manifest.plan.kinds()) + "s and times.";
    return {std::move(glossary), Entry{{hint, Tone::faint}}};
  }
  const Provenance& made = run.manifest.provenance;
  const std::string footer = fmt::format("loshu {}, started {}, on {}.", made.version, made.started,
                                         made.describe_machines());
  return {Section{"Terms", {std::move(glossary)}},
          Paragraph{{options.folder ? footer : "", Tone::faint}}};
}

}  // namespace

Omission ExperimentReport::omission(u64 count, std::string noun, const Strings& flags) const {
  const Strings experiment{"--experiment", summary.experiment.name};
  return query_omission(count, std::move(noun), summary.is_alone() ? flags : experiment + flags,
                        options);
}

// To `query`, an order alone is of any dimensions.
Strings ExperimentReport::shape_flags(Shape shape) const {
  return {"--order",
          summary.experiment.kinds == LOSHU_SQUARES ? to_string(shape) : sides_text(shape)};
}

Document run_document(const Summary& summary, const ReportOptions& options) {
  const Manifest& manifest = summary.manifest;
  Document document{run_warnings(summary), headline_of(summary), short_name(manifest.plan.name)};
  if (manifest.shard) document.title += ", " + folder_name(*manifest.shard);

  auto experiments = summary.experiments;
  std::ranges::stable_sort(experiments, {}, [](const auto* one) { return one->failures == 0; });
  const auto shown = take_first(experiments, 100);
  Blocks details;  // they follow the answers of all the experiments
  for (std::size_t k = 0; k < shown.size(); ++k) {
    ExperimentReport report{*shown[k], options, k};
    add_all_parts(report);
    if (const Experiment& one = shown[k]->experiment; !shown[k]->is_alone()) {
      report.main = {Section{short_name(one.name) + ": " + shapes_of(one), std::move(report.main)}};
      report.details = {Section{short_name(one.name) + ", in detail", std::move(report.details)}};
    }
    document.blocks.add_all(std::move(report.main));
    details.add_all(std::move(report.details));
  }
  document.blocks.add(query_omission(experiments.size() - shown.size(), "more experiment",
                                     {"--group-by", "experiment"}, options));
  document.blocks.add_all(std::move(details));
  document.blocks.add_all(closing_blocks(summary, options, glossary_of(document)));
  return document;
}

}  // namespace loshu::host

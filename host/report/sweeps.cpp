// A sweep's findings: its counts at each shape, the values with which nothing passes, how many
// squares have each property, and how many pass with each value.
#include "report/experiment_report.hpp"
#include "summary/statements.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

constexpr std::size_t max_sweeps = 24;

Cell unless_zero(u64 count, Tone tone = Tone::plain) {
  return {count > 0 ? format_count(count) : "", tone};
}

// The flags with which `query` counts the sweep's jobs by these keys.
Strings grouped_by(const SweepSummary& sweep, const std::string& keys) {
  return {"-m", escaped(sweep.name()), "--group-by",
          (sweep.shares_name ? "label,method," : "") + keys};
}

// The values with which nothing passes, and the parameters whose values all give the same counts.
// Such a parameter may still change which squares come out.
Blocks describe_effects(const SweepSummary& sweep) {
  StatementGroups statements;
  for (const auto& [shape, parameters] : sweep.values.by_shape) {
    Strings never_passing, without_effect;
    for (const ParameterCounts& parameter : parameters) {
      if (const auto values = parameter.never_passing(); !values.empty())
        never_passing.push_back(parameter.describe(values));
      if (parameter.varies() && parameter.groups(false).size() == 1)
        without_effect.push_back(parameter.key);
    }
    if (!never_passing.empty())
      statements.add("Nothing passes with " + join(never_passing, ", or with "), shape);
    if (!without_effect.empty())
      statements.add(
          fmt::format("The choice of {} changes neither how many pass nor their properties",
                      join_in_prose(without_effect, "or")),
          shape);
  }
  return paragraphs(
      std::move(statements).sentences(sweep.values.is_pooled() ? 1 : sweep.shape_count));
}

Table property_table(const SweepSummary& sweep, const ExperimentSummary& summary) {
  const Properties never_tested = summary.counts.never_tested();
  Table table{{{"property"},
               {summary.noun() + "s", true},
               {terms::distinct, true},
               {"not tested", true},
               {"at"}}};
  for (const auto& [property, totals] : sweep.properties)
    if (!never_tested.has(property))
      table.rows.push_back(
          {text_of(property), format_count(totals.squares), format_count(totals.distinct),
           unless_zero(totals.untested),
           sweep.shape_count > 1 && totals.squares > 0 ? describe_shapes(totals.shapes) : ""});
  return table;
}

// "7 pandiagonal, 0 bimagic (2 not tested)"
Text counts_of(const JobCounts& counts, Properties properties) {
  Texts parts;
  (counts.worth_naming() & properties).for_each([&](Property one) {
    parts.push_back(format_count(counts.with[one]) + " " + text_of(one));
    if (counts.untested[one] > 0)
      parts.back() += " (" + format_count(counts.untested[one]) + " not tested)";
  });
  return join(parts);
}

// The parameters whose values differ in their counts, with the largest effect first.
Blocks value_table(const ExperimentReport& report, const SweepSummary& sweep, Shape shape,
                   bool only_passes, std::size_t max_rows) {
  const bool is_pooled = sweep.values.is_pooled();
  Table table{
      {{is_pooled ? report.with_size_noun("value, at all") + "s" : "value, at " + title_of(shape)},
       {{"jobs", terms::job}, true},
       {terms::pass_for(report.summary.experiment.kinds), true},
       {"properties that differ"}}};
  Blocks omissions;
  for (const ParameterCounts* parameter : sweep.values.by_effect(shape)) {
    const auto groups = parameter->groups(only_passes);
    if (groups.size() == 1) continue;
    u64 left_out = parameter->has_too_many ? 0 : parameter->by_value.size();
    const Properties differing =
        parameter->differing_properties() - report.summary.counts.never_tested();
    for (const auto& [counts, values] :
         take_first(groups, std::min(max_rows / 3, max_rows - table.rows.size()))) {
      table.rows.push_back({parameter->describe(values) + (values.size() > 1 ? ", each" : ""),
                            format_count(counts.jobs), format_count(counts.passed),
                            counts_of(counts, differing)});
      left_out -= values.size();
    }
    const Strings flags =
        grouped_by(sweep, parameter->key) + (is_pooled ? Strings{} : report.shape_flags(shape));
    omissions.add(
        parameter->has_too_many
            ? report.omission(1, "table, for the very many values of " + parameter->key, flags)
            : report.omission(left_out, "more " + parameter->key + " value", flags));
  }
  return Blocks::of({std::move(table)}) + omissions;
}

// At the largest shape at which the values change what passes, or failing that, the properties.
Blocks main_value_table(const ExperimentReport& report, const SweepSummary& sweep) {
  for (const bool only_passes : {true, false})
    for (auto one = sweep.values.by_shape.rbegin(); one != sweep.values.by_shape.rend(); ++one)
      if (Blocks blocks = value_table(report, sweep, one->first, only_passes, 12); !blocks.empty())
        return blocks;
  return {};
}

}  // namespace

void ExperimentReport::add_sweep_counts() {
  Table table{{{"method"},
               {{"at", terms::size_for(summary.experiment.kinds)}},
               {{"variants", terms::variant}, true},
               {terms::pass_for(summary.experiment.kinds), true},
               {terms::distinct, true},
               {"fail", true},
               {terms::no_verdict, true},
               {terms::unsupported, true}}};
  Blocks omissions;
  const auto all = summary.sweeps_with_findings();
  for (const SweepSummary* sweep : take_first(all, max_sweeps)) {
    const auto add = [&](const std::string& where, const OutcomeCounts& counts) {
      table.rows.push_back({short_name(sweep->name()), where, format_count(counts.jobs),
                            format_count(counts.passed), format_count(counts.distinct),
                            unless_zero(counts.wrong), unless_zero(counts.faults, Tone::bad),
                            unless_zero(counts.unsupported)});
    };
    if (sweep->shape_groups.size() < limit(7, SweepSummary::max_shape_groups)) {
      for (const auto& [shapes, at_each] : sweep->shape_groups)
        add(describe_shapes(shapes) + (shapes.size() > 1 ? " (each)" : ""), at_each);
    } else {
      add(pluralize(sweep->shape_count, summary.size_noun()) + " together", sweep->totals);
      omissions.add(omission(sweep->shape_count, with_size_noun("separate"),
                             grouped_by(*sweep, summary.size_noun())));
    }
  }
  main.add_all(Blocks::of({std::move(table)}) + omissions);
  main.add(omission(all.size() - std::min(all.size(), max_sweeps), "more method",
                    {"--group-by", "label,method," + summary.size_noun()}));
}

void ExperimentReport::add_sweep_findings() {
  const auto all = summary.sweeps_with_findings();
  for (const SweepSummary* sweep : take_first(all, max_sweeps)) {
    const bool is_listed = sweep->is_listed();
    const auto& by_shape = sweep->values.by_shape;
    // The rows of a listed sweep have said much of this already.
    Blocks found = is_listed && sweep->values.varying().size() == 1 ? Blocks()
                                                                    : describe_effects(*sweep),
           in_full;
    (is_listed ? in_full : found).add(property_table(*sweep, summary));
    if (!is_listed) found.add_all(main_value_table(*this, *sweep));
    if (!is_listed && sweep->totals.passed < sweep->totals.jobs)
      found.add(omission(sweep->totals.passed, "passing job",
                         {"-m", escaped(sweep->name()), "--status", "pass"}));
    main.add_all(summary.sweeps().size() > 1 || summary.failures > 0
                     ? Blocks{Section{short_name(sweep->name()), found}}
                     : found);
    if (!options.details) continue;

    for (const auto& [shape, parameters] : by_shape)
      in_full.add_all(value_table(*this, *sweep, shape, false, 60));
    in_full.add(omission(
        sweep->values.is_pooled() ? 0 : sweep->shape_count - by_shape.size(),
        with_size_noun("more"),
        grouped_by(*sweep, join(Strings{summary.size_noun()} + sweep->values.varying(), ","))));
    add_detail("All the counts for " + short_name(sweep->name()), std::move(in_full));
  }
}

}  // namespace loshu::host

// What a sweep found: its counts, and the settings that matter.
#include "report/experiment_report.hpp"
#include "summary/statements.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

// "step-row = 0, 2 to 5, 9"
std::string describe_values(const std::string& key, const std::vector<const Value*>& values) {
  constexpr std::size_t max_parts = 7;
  const auto follows = [&](std::size_t k) {
    const auto *before = std::get_if<i64>(values[k - 1]), *number = std::get_if<i64>(values[k]);
    return before != nullptr && number != nullptr && *before + 1 == *number;
  };
  Strings parts;
  for (std::size_t first = 0, end = 0; first < values.size(); first = end) {
    while (++end < values.size() && follows(end)) continue;
    if (end - first < 3) end = first + 1;
    parts.push_back(values[first]->index() == 0 ? "unset" : shortened(text_of(*values[first]), 80));
    if (end - first > 1) parts.back() += " to " + text_of(*values[end - 1]);
  }
  return key + " = " + abridged(parts, max_parts, values.size());
}

Cell unless_zero(u64 count, Tone tone = Tone::plain) {
  return {count > 0 ? format_count(count) : "", tone};
}

// How far apart the shares of its jobs that pass are, between its best and worst values.
double effect_of(const ParameterCounts& parameter) {
  const auto groups = parameter.groups(true);
  const auto share = [](const ValueGroup& group) {
    return static_cast<double>(group.counts.passed) / static_cast<double>(group.counts.jobs);
  };
  return groups.empty() ? 0 : share(groups.front()) - share(groups.back());
}

struct SweepReport {
  // The flags with which `query` counts its jobs by these keys.
  Strings grouped_by(const std::string& keys) const {
    const bool shares_name = std::ranges::any_of(report.summary.sweeps(), [&](const auto& other) {
      return &other != &sweep &&
             (same_name(other.method, sweep.name()) || same_name(other.name(), sweep.name()));
    });
    return {"-m", escaped(sweep.name()), "--group-by", (shares_name ? "label,method," : "") + keys};
  }

  // Too many rows give way to one for all the orders together.
  void add_counts(Table& table, Blocks& omissions) const {
    const auto add = [&](const std::string& where, const OutcomeCounts& counts) {
      const Tone tone = report.summary.fails_run(Status::fail) ? Tone::bad : Tone::plain;
      table.rows.push_back({shortened(sweep.name(), 160), where, format_count(counts.jobs),
                            format_count(counts.passed), format_count(counts.distinct),
                            unless_zero(counts.wrong, tone), unless_zero(counts.faults, Tone::bad),
                            unless_zero(counts.unsupported)});
    };
    if (sweep.order_groups.size() < report.limit(7, SweepSummary::max_order_groups)) {
      for (const auto& [orders, at_each] : sweep.order_groups)
        add(describe_orders(orders) + (orders.size() > 1 ? " (each)" : ""), at_each);
      return;
    }
    add(pluralize(sweep.order_count, "order") + " together", sweep.totals);
    omissions.add(report.omission(sweep.order_count, "separate order", grouped_by("order")));
  }

  Blocks sentences() const {
    StatementGroups never_pass, no_effect;
    const auto& by_order = sweep.values.by_order;
    for (const auto& [order, parameters] : by_order) {
      Strings hopeless, idle;
      for (const ParameterCounts& parameter : parameters) {
        std::vector<const Value*> values;
        for (const auto& [value, counts] : parameter.by_value)
          if (counts.passed == 0) values.push_back(&value);
        if (!values.empty() && values.size() < parameter.by_value.size())
          hopeless.push_back(describe_values(parameter.key, values));
        if (parameter.varies() && parameter.groups(false).size() == 1)
          idle.push_back(parameter.key);
      }
      if (!hopeless.empty()) never_pass.add(join(hopeless, ", or with "), order);
      if (!idle.empty())
        no_effect.add(join_in_prose(idle) + " passes as often, with the same properties", order);
    }
    const u64 order_count = by_order.contains(ValueCounts::all_orders) ? 1 : sweep.order_count;
    Blocks blocks;
    // In a list of one parameter's values, the rows have said this already.
    if (is_listed(sweep) && sweep.values.count_varying() == 1) return blocks;
    const bool is_alone = report.summary.sweeps().size() == 1;
    const std::string in_sweep = "For " + shortened(sweep.name(), 160) + ", ";
    for (const std::string& line : std::move(never_pass).lines(order_count))
      blocks.add(
          Paragraph{{(is_alone ? "Nothing" : in_sweep + "nothing") + " passes with " + line + ".",
                     Tone::strong}});
    for (const std::string& line : std::move(no_effect).lines(order_count))
      blocks.add(Paragraph{(is_alone ? "Each " : in_sweep + "each ") + line + "."});
    return blocks;
  }

  Table properties() const {
    Table table{
        {{"property"}, {"squares", true}, {terms::distinct, true}, {"not tested", true}, {"at"}}};
    for (const auto& [property, totals] : sweep.properties)
      if (!report.summary.counts.never_tested().has(property))
        table.rows.push_back(
            {text_of(property), format_count(totals.squares), format_count(totals.distinct),
             unless_zero(totals.untested),
             sweep.order_count > 1 && totals.squares > 0 ? describe_orders(totals.orders) : ""});
    table.drop_empty_columns();
    return table;
  }

  // Only the properties in which the parameter's values differ.
  Text describe_properties(const JobCounts& counts, const std::vector<ValueGroup>& all) const {
    Texts parts;
    (counts.worth_naming() - report.summary.counts.never_tested()).for_each([&](Property one) {
      const auto is_alike = [&](const ValueGroup& other) {
        return other.counts.with[one] == counts.with[one] &&
               other.counts.untested[one] == counts.untested[one];
      };
      if (std::ranges::all_of(all, is_alike)) return;
      parts.push_back(format_count(counts.with[one]) + " " + text_of(one));
      if (counts.untested[one] > 0)
        parts.back() += fmt::format(" ({} not tested)", format_count(counts.untested[one]));
    });
    return join(parts);
  }

  // The parameters whose values differ in their counts, with the largest effect first.
  Blocks value_table(u64 order, bool only_passes, std::size_t max_rows) const {
    std::multimap<double, const ParameterCounts*, std::greater<>> by_effect;
    for (const ParameterCounts& parameter : sweep.values.by_order.at(order))
      by_effect.emplace(effect_of(parameter), &parameter);
    const bool is_pooled = order == ValueCounts::all_orders;
    const Strings at_order = is_pooled ? Strings{} : Strings{"--order", std::to_string(order)};
    Table table{
        {{is_pooled ? "each value, at all orders" : fmt::format("each value, at order {}", order)},
         {{"jobs", terms::job}, true},
         {terms::pass, true},
         {"properties that differ"}}};
    Blocks omissions;
    for (const auto& [effect, parameter] : by_effect) {
      const auto groups = parameter->groups(only_passes);
      if (groups.size() < 2) continue;
      const std::size_t room = std::min(report.limit(4, 16), max_rows - table.rows.size());
      u64 left_out = parameter->by_value.size();
      for (const auto& [counts, values] : take_first(groups, room)) {
        table.rows.push_back({describe_values(parameter->key, values), format_count(counts.jobs),
                              format_count(counts.passed), describe_properties(counts, groups)});
        left_out -= values.size();
      }
      omissions.add(report.omission(left_out, "more " + parameter->key + " value",
                                    grouped_by(parameter->key) + at_order));
    }
    table.drop_empty_columns();
    Blocks blocks;
    blocks.add(std::move(table));
    blocks.add_all(std::move(omissions));
    return blocks;
  }

  // At the largest order at which the values change what passes, or failing that, the properties.
  Blocks main_value_table() const {
    const auto& by_order = sweep.values.by_order;
    for (const bool only_passes : {true, false})
      for (auto one = by_order.rbegin(); one != by_order.rend(); ++one)
        if (Blocks blocks = value_table(one->first, only_passes, 12); !blocks.empty())
          return blocks;
    return {};
  }

  Paragraph fixed_values() const {
    std::map<std::string, std::set<Value>> values;
    for (const auto& [order, parameters] : sweep.values.by_order)
      for (const ParameterCounts& parameter : parameters)
        values[parameter.key].insert(parameter.varies() ? Value()
                                                        : parameter.by_value.begin()->first);
    Strings fixed;
    for (const auto& [key, seen] : values)
      if (seen.size() == 1 && seen.begin()->index() != 0)
        fixed.push_back(describe_values(key, {&*seen.begin()}));
    return {fixed.empty() ? "" : "Not varied: " + join(fixed) + "."};
  }

  // Says which parameters and orders have no counts by value.
  Blocks uncounted() const {
    std::set<std::string> varying, too_many;
    const auto& by_order = sweep.values.by_order;
    for (const auto& [order, parameters] : by_order)
      for (const ParameterCounts& parameter : parameters)
        if (parameter.varies()) (parameter.has_too_many ? too_many : varying).insert(parameter.key);
    const auto by_keys = [&](const std::set<std::string>& keys) {
      return grouped_by(join(Strings{"order"} + Strings(keys.begin(), keys.end()), ","));
    };
    Blocks blocks;
    Omission parameters = report.omission(too_many.size(), "parameter", by_keys(too_many));
    parameters.advice.insert(0, "There are too many values to count. ");
    blocks.add(std::move(parameters));
    if (report.options.details && !by_order.contains(ValueCounts::all_orders))
      blocks.add(
          report.omission(sweep.order_count - by_order.size(), "more order", by_keys(varying)));
    return blocks;
  }

  const ExperimentReport& report;
  const SweepSummary& sweep;
};

}  // namespace

ExperimentReport::Part ExperimentReport::sweeps() const {
  std::vector<SweepReport> all;
  for (const SweepSummary& sweep : summary.sweeps())
    if (sweep.has_findings()) all.push_back({*this, sweep});
  const auto shown = take_first(all, limit(8, 24));

  Table counts{{{"method"},
                {{"at", terms::order}},
                {{"variants", terms::variant}, true},
                {terms::pass, true},
                {terms::distinct, true},
                {"fail", true},
                {terms::no_verdict, true},
                {terms::unsupported, true}}};
  Blocks rest;
  for (const SweepReport& one : shown) one.add_counts(counts, rest);
  rest.add(
      omission(all.size() - shown.size(), "more method", {"--group-by", "label,method,order"}));
  counts.drop_empty_columns();

  Part part;
  for (const SweepReport& one : shown) rest.add_all(one.sentences());
  for (const SweepReport& one : shown) {
    const std::string name = shortened(one.sweep.name(), 160);
    Blocks tables, in_full;
    (is_listed(one.sweep) ? in_full : tables).add(one.properties());
    if (!is_listed(one.sweep)) tables.add_all(one.main_value_table());
    if (summary.sweeps().size() == 1)
      rest.add_all(std::move(tables));
    else
      rest.add(Section{name, std::move(tables)});
    if (options.details)
      for (const auto& [order, parameters] : one.sweep.values.by_order)
        in_full.add_all(one.value_table(order, false, 100));
    in_full.add(one.fixed_values());
    (options.details ? in_full : rest).add_all(one.uncounted());
    part.details.add(Section{"All the counts for " + name, std::move(in_full), true});
  }
  part.main.add(std::move(counts));
  part.main.add_all(std::move(rest));
  return part;
}

}  // namespace loshu::host

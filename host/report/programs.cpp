// For grading programs (summary/programs.hpp): which give the same squares, and programs.csv.
#include "summary/programs.hpp"
#include "report/experiment_report.hpp"

namespace loshu::host {

void ExperimentReport::add_groups_of_programs() {
  Table table{{{"group"}, {"programs", true}, {"with the same squares at every order"}}};
  for (const Variants& group : groups_with_same_squares(summary)) {
    Strings names;
    for (const VariantSummary* variant : group) names.push_back(variant->name);
    const bool is_wrong = group[0]->counts.wrong() > 0;
    const auto programs = std::ranges::count_if(group, &VariantSummary::is_program);
    table.rows.push_back(
        {std::to_string(table.rows.size() + 1), std::to_string(programs),
         join(names) + Text(is_wrong ? " (wrong in the same way)" : "", Tone::bad)});
  }
  if (table.rows.empty() && programs_of(summary).size() > 1)
    main.add(Paragraph{"No two programs give the same squares at every order."});
  main.add(std::move(table));
}

Table program_table(const Summary& run) {
  Table table;
  for (const char* heading : {"experiment", "program", "file", "result", "orders", "passed",
                              "first_failing_order", "reason", "group"})
    table.columns.push_back({heading});
  for (const ExperimentSummary* summary : run.experiments) {
    if (!summary->has_programs()) continue;
    std::map<const VariantSummary*, std::string> group_numbers;
    for (std::size_t number = 1; const Variants& group : groups_with_same_squares(*summary)) {
      for (const VariantSummary* variant : group) group_numbers[variant] = std::to_string(number);
      ++number;
    }
    for (const VariantSummary* program : programs_of(*summary)) {
      const auto failure = std::ranges::find_if(program->jobs, &JobSummary::is_failure);
      const JobSummary* first = failure != program->jobs.end() ? *failure : nullptr;
      const bool is_finished = program->jobs.size() == summary->experiment.shapes.size();
      const std::string result = first != nullptr ? name_of(first->status)
                                 : is_finished    ? name_of(program->leading_job().status)
                                                  : "unfinished";
      table.rows.push_back({summary->experiment.name, program->name, *program->file, result,
                            std::to_string(summary->experiment.shapes.size()),
                            std::to_string(program->counts.passed),
                            first != nullptr ? to_string(first->shape) : "",
                            first != nullptr && first->reason != nullptr ? first->reason->text : "",
                            group_numbers[program]});
    }
  }
  return table;
}

}  // namespace loshu::host

#include "summary/programs.hpp"

#include "model/hash.hpp"

namespace loshu::host {

Variants programs_of(const ExperimentSummary& summary) {
  Variants programs = summary.variants;
  std::erase_if(programs, std::not_fn(&VariantSummary::is_program));
  return programs;
}

bool has_passed(const VariantSummary& program, const ExperimentSummary& summary) {
  return program.jobs.size() == summary.experiment.shapes.size() && program.counts.passed > 0 &&
         std::ranges::none_of(program.jobs, &JobSummary::is_failure);
}

std::vector<Variants> groups_with_same_squares(const ExperimentSummary& summary) {
  OrderedGroups<Variants, u64> by_squares;
  for (const VariantSummary* variant : summary.variants) {
    std::optional<u64> hash;
    for (const JobSummary* job : variant->jobs)
      if (job->has_square())
        hash = hash_combine(hash.value_or(0), job->digests.up_to(Relation::identical).value_or(0));
    if (hash) by_squares[*hash].push_back(variant);
  }
  std::vector<Variants> groups = std::move(by_squares.groups);
  std::erase_if(groups, [](const Variants& group) {
    return group.size() < 2 || std::ranges::none_of(group, &VariantSummary::is_program);
  });
  std::ranges::stable_sort(groups, std::greater(), &Variants::size);
  return groups;
}

}  // namespace loshu::host

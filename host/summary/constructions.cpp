#include "summary/constructions.hpp"

namespace loshu::host {

void Constructions::add(const Record& job) {
  has_other_shapes |= !job.shape.is_square();
  if (!job.shape.is_square()) return;
  if (job.stages && job.stages->empty()) methods_without.insert(job.variant.method);
  const bool has_stages = job.stages && !job.stages->empty() &&
                          std::ranges::all_of(*job.stages, &Diagram::has_all_cells);
  if (!has_stages || cells_left == 0) {
    left_out += has_stages || !methods_without.contains(job.variant.method) ? 1 : 0;
    return;
  }
  for (const Diagram& stage : *job.stages) cells_left -= std::min(cells_left, stage.cells.size());
  kept.push_back({short_name(job.title()), *job.stages});
}

}  // namespace loshu::host

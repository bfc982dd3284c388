#include "runner/rebuild.hpp"

#include <fmt/format.h>

namespace loshu::host {

Job job_to_rebuild(const Plugins& plugins, Job job) {
  if (plugins.catalogue().find(job.variant.method) == nullptr)
    throw Error(
        fmt::format("{} is not installed, so its squares cannot be built again; name its "
                    "folder with --plugin-dir",
                    job.variant.method));
  job.variant = resolve_variant(plugins.catalogue(), MethodSpec(job.variant.spec));
  job.settings.properties = job.settings.required = {};
  return job;
}

void restore_cells(Plugins& plugins, const Measurer& measurer, std::span<Record> jobs) {
  std::vector<AnyRequest> requests;
  std::vector<Record*> senders;
  for (Record& job : jobs) {
    if (!measurer.wants_cells(job.shape)) continue;
    requests.emplace_back(Verify{.job = job_to_rebuild(plugins, job), .with_cells = true});
    senders.push_back(&job);
  }
  const auto keep = [&](std::size_t index, Record&& again) {
    Record& job = *senders[index];
    if (!again.verdict) {
      measurer.fail(job.measures, {Status::error, "its square could not be built again: " +
                                                      Outcome(again).describe()});
    } else if (again.verdict->digest != job.verdict.value().digest) {
      measurer.fail(job.measures, {Status::error, "built again, the job gave another " +
                                                      noun_for(job.shape.kind())});
    } else {
      job.cells = std::move(again.cells);
    }
  };
  plugins.run_jobs(requests, keep, {});
}

}  // namespace loshu::host

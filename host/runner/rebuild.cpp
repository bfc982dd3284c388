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
  std::vector<Record*> jobs_by_request;
  for (Record& job : jobs) {
    if (!measurer.wants_cells(job.shape)) continue;
    requests.emplace_back(Verify{.job = job_to_rebuild(plugins, job), .with_cells = true});
    jobs_by_request.push_back(&job);
  }
  const auto keep = [&](std::size_t index, Record&& rebuilt) {
    Record& job = *jobs_by_request[index];
    if (!rebuilt.verdict) {
      measurer.fail(job.measures, {Status::error, "its square could not be built again: " +
                                                      Outcome(rebuilt).describe()});
    } else if (rebuilt.verdict->digest != job.verdict.value().digest) {
      measurer.fail(job.measures, {Status::error, "built again, the job gave another " +
                                                      noun_for(job.shape.kind())});
    } else {
      job.cells = std::move(rebuilt.cells);
    }
  };
  plugins.run_jobs(requests, keep, {});
}

}  // namespace loshu::host

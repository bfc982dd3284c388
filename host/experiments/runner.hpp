// Runs a plan's jobs, times them fairly, and makes their records.
#pragma once

#include "experiments/folder.hpp"

namespace loshu::host {

// Passes on each record in plan order, as soon as its job is done. The finished are not run again.
void run_jobs(const Manifest& manifest, Workers& workers, RecordsByJob finished,
              const std::function<void(Record)>& on_record);

Record make_record(JobId job, const Settings& settings, ReplyTo<Verify> reply, Workers& workers);

}  // namespace loshu::host

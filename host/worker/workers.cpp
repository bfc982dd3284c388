#include "worker/workers.hpp"

#include "support/interrupt.hpp"

#include <unistd.h>

namespace loshu::host {
namespace {

// Small jobs take turns among many methods, and starting a worker would cost more than they do.
// Beside a large job it costs nothing, and the others' memory is better given back.
constexpr std::size_t most_workers = 24;
constexpr u64 large_order = 16'000;
constexpr double shortest_patience_seconds = 1;

}  // namespace

Workers::Workers(const PluginSearch& search)
    : in_process_(search.in_process),
      spare_(in_process_ ? nullptr : std::make_unique<WorkerProcess>()),
      catalogue_(scan_plugins(search)) {}

Workers::~Workers() { keep_only(0); }

void Workers::keep_only(std::size_t count) {
  if (workers_.size() <= count) return;
  const auto first = std::next(workers_.begin(), static_cast<std::ptrdiff_t>(count));
  std::for_each(first, workers_.end(), [](const Assigned& worker) { worker.process->kill(); });
  workers_.erase(first, workers_.end());
}

Reply Workers::run_in_worker(const Job& job, const OnProgress& on_progress) {
  const InterruptGuard guard;
  // Every method is asked for its corners, and starting a worker for each would take far longer.
  const bool shared = job.task == Task::corners || job.task == Task::digest;
  const std::string method = shared ? "" : job.choice.method;
  const auto found = std::find_if(workers_.begin(), workers_.end(),
                                  [&](const Assigned& worker) { return worker.method == method; });
  if (found != workers_.end()) {
    workers_.splice(workers_.begin(), workers_, found);
  } else {
    workers_.push_front({method, spare_ ? std::move(spare_) : std::make_unique<WorkerProcess>()});
    workers_.front().process->give(catalogue_);
  }
  const bool builds = job.task != Task::supports && job.task != Task::refusals;
  keep_only(builds && job.order >= large_order ? 1 : most_workers);

  Reply reply = workers_.front().process->run(job, on_progress);
  if (!is_orderly(reply.record.status)) workers_.pop_front();
  InterruptGuard::check();
  return reply;
}

Reply Workers::run(const Job& job, const OnProgress& on_progress) {
  Reply reply = in_process_ ? execute(job, catalogue_, STDOUT_FILENO, [](double, bool) {})
                            : run_in_worker(job, on_progress);
  complete_record(job, reply);
  return reply;
}

void Workers::complete_record(const Job& job, Reply& reply) {
  Record& record = reply.record;
  record.choice = job.choice;
  record.name = job.choice.spec;
  record.order = job.order;
  record.settings = job.settings;
  if (record.timing) record.timing->note = catalogue_.get(job.choice.method).timing_note;

  for (const std::string& method : reply.methods_used) record.libraries[method];
  // A worker that died has not said what it loaded, so anything the job names counts too.
  record.libraries[job.choice.method];
  if (!is_orderly(record.status)) {
    for (const Json& value : job.choice.params)
      if (const MethodInfo* base =
              value.is_string() ? catalogue_.find(value.get<std::string>()) : nullptr)
        record.libraries[base->name];
  }
  for (auto& [method, hash] : record.libraries) hash = hash_of(method);
}

Record Workers::ask(const Choice& choice, u64 order, const Settings& settings,
                    const std::string& folder) {
  // Limits too tight for a job must not change which method is picked for it.
  Settings patient;
  if (settings.timeout) patient.timeout = std::max(*settings.timeout, shortest_patience_seconds);
  return run({Task::supports, choice, order, patient, folder}).record;
}

std::map<u64, Record> Workers::refusals(Job job, std::vector<u64> orders) {
  Job question{Task::refusals, job.choice, job.order, {}, job.folder};
  question.settings.timeout = shortest_patience_seconds;
  question.orders = std::move(orders);

  std::map<u64, Record> records;
  for (Refusal& refusal : run(question).refusals) {
    Reply reply{.record = {}, .methods_used = std::move(refusal.methods_used)};
    static_cast<Outcome&>(reply.record) = {Status::unsupported, std::move(refusal.reason)};
    job.order = refusal.order;
    complete_record(job, reply);
    records.emplace(job.order, std::move(reply.record));
  }
  return records;
}

const std::string& Workers::hash_of(const std::string& method) {
  std::string& hash = hashes_[method];
  if (const MethodInfo* info = hash.empty() ? catalogue_.find(method) : nullptr)
    hash = content_hash(info->path);
  return hash;
}

}  // namespace loshu::host

#include "scheduler/plugins.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

// A survey always has a timeout, so that a method that hangs cannot hold up the rest. The user's
// limits can only raise that, and the memory limit if nothing is built, so that tight limits do not
// change which method is picked.
void set_survey_limits(AnyRequest& request) {
  constexpr double base_seconds = 2, seconds_per_cell = 1e-6;
  Job& job = std::visit([](auto& typed) -> Job& { return typed.job; }, request);
  const bool builds_nothing = std::holds_alternative<AskClaims>(request);
  Wide squares = builds_nothing ? 0 : 1;
  if (const auto* several = std::get_if<Identify>(&request)) squares = several->variants.size();
  const auto cells = static_cast<double>(squares * job.shape.cell_count());
  job.settings.timeout =
      std::max(job.settings.timeout.value_or(0), base_seconds + seconds_per_cell * cells);
  if (builds_nothing) job.settings.memory = std::max(job.settings.memory, Settings().memory);
}

}  // namespace

Plugins::Plugins(FrontEnd front_end, PluginOptions options)
    : front_end_(std::move(front_end)), options_(std::move(options)) {
  catalogue_ = discover_plugins(front_end_, options_, [&](const Describe& file) {
    hashes_.watch(file.path);
    return decoded(file, send(file, /*is_shared=*/true));
  });
  if (options_.in_process) pool_.switch_to_in_process();
}

RawReply Plugins::send(const AnyRequest& request, bool is_shared, const OnProgress& on_progress) {
  RawReply result;
  const auto keep = [&](std::size_t /*index*/, RawReply reply) { result = std::move(reply); };
  scheduler_.run({&request, 1},
                 {.on_reply = keep, .on_progress = on_progress, .is_shared = is_shared});
  return result;
}

RawReply Plugins::send_survey(AnyRequest request) {
  const Job& job = job_of(request);
  const std::string& method = job.variant.method;
  const auto earlier = survey_faults_.find(method);
  if (earlier != survey_faults_.end() && earlier->second.status == Status::timeout)
    return {earlier->second};
  set_survey_limits(request);
  RawReply reply = send(request, /*is_shared=*/true);
  if (reply.is_fault() && survey_faults_.insert_or_assign(method, reply).second)
    front_end_.say(fmt::format("warning: {} is left out: {}", method, job.describe(reply)));
  return reply;
}

Record Plugins::run_job(const Verify& request, const OnProgress& on_progress) {
  return make_record(request.job, ask(request, on_progress));
}

void Plugins::run_jobs(std::span<AnyRequest> requests,
                       const std::function<void(std::size_t, Record&&)>& on_record,
                       const std::function<void()>& before_wait) {
  const auto on_reply = [&](std::size_t index, RawReply raw) {
    auto& request = std::get<Verify>(requests[index]);
    auto reply = decoded(request, std::move(raw));
    on_record(index, make_record(std::move(request.job), std::move(reply)));
  };
  send_all(requests, on_reply, before_wait);
}

void Plugins::take_measures(
    std::span<AnyRequest> requests,
    const std::function<void(std::size_t, ReplyTo<TakeMeasure>&&)>& on_reply,
    const std::function<void()>& before_wait) {
  const auto decode = [&](std::size_t index, RawReply raw) {
    on_reply(index, decoded(std::get<TakeMeasure>(requests[index]), std::move(raw)));
  };
  send_all(requests, decode, before_wait);
}

void Plugins::send_all(std::span<AnyRequest> requests,
                       const std::function<void(std::size_t, RawReply)>& on_reply,
                       const std::function<void()>& before_wait) {
  if (requests.empty()) return;
  scheduler_.run(requests, {.on_reply = on_reply,
                            .before_wait = before_wait,
                            .max_workers = threads_or_all(job_of(requests[0]).settings.threads)});
}

Record Plugins::make_record(Job job, ReplyTo<Verify> reply) {
  std::set<std::string> used(reply.methods_used.begin(), reply.methods_used.end());
  used.insert(job.variant.method);
  // A worker that died has not said what it loaded. Any plugin may have been half rebuilt, and any
  // that the job names counts as used.
  if (reply.is_fault()) {
    for (const MethodInfo& method : catalogue_.methods()) hashes_.check_unchanged(method.path);
    for (const auto& [key, value] : job.variant.params)
      if (const MethodInfo* base = catalogue_.find(text_of(value))) used.insert(base->name);
  }
  Record record{std::move(job), std::move(static_cast<Outcome&>(reply)), std::move(reply.answer)};
  if (record.verdict) record.verdict->shape = record.shape;
  std::vector<const PluginInfo*> methods;
  for (const std::string& name : used)
    if (const MethodInfo* method = catalogue_.find(name)) methods.push_back(method);
  for (const PluginInfo* method : methods) note_build(record, *method);
  note_files(record, methods, reply.files_used);
  return record;
}

void Plugins::note_build(Record& record, const PluginInfo& plugin) {
  record.libraries.push_back({plugin.name, hash_of(plugin)});
}

void Plugins::note_files(Record& record, const std::vector<const PluginInfo*>& users,
                         const Strings& paths) {
  used_files_.add_entries(paths, record.folder, users,
                          record.files ? *record.files : record.files.emplace());
}

}  // namespace loshu::host

// The installed plugins, as the rest of the host sees them: a catalogue, and a way to send them
// requests. Only workers load a plugin, as a damaged library can crash the process that loads it.
#pragma once

#include "scheduler/discovery.hpp"
#include "scheduler/plugin_hashes.hpp"
#include "scheduler/process_worker.hpp"
#include "scheduler/scheduler.hpp"
#include "scheduler/used_files.hpp"

namespace loshu::host {

class Plugins {
 public:
  // Finds and describes them. Throws Error.
  explicit Plugins(FrontEnd front_end, PluginOptions options = {});

  const FrontEnd& front_end() const { return front_end_; }
  const PluginOptions& options() const { return options_; }
  const Catalogue& catalogue() const { return catalogue_; }

  // Sends one request to a worker of its method, and waits for the reply.
  template <class Request>
  ReplyTo<Request> ask(const Request& request, const OnProgress& on_progress = {}) {
    return decoded(request, send(request, /*is_shared=*/false, on_progress));
  }

  // The same, for a request that is put to every method in turn. They share one worker and get a
  // short timeout. The user is warned of a method that fails; one that hangs is not asked again.
  template <class Request>
  ReplyTo<Request> survey(const Request& request) {
    return decoded(request, send_survey(request));
  }

  // Runs one job. This and run_jobs throw PluginChanged.
  Record run_job(const Verify& request, const OnProgress& on_progress = {});
  // Runs Verify requests that have the same settings, on as many workers as `threads` says. Each
  // job is moved into its record. `before_wait` is called every few milliseconds.
  void run_jobs(std::span<AnyRequest> requests,
                const std::function<void(std::size_t index, Record&&)>& on_record,
                const std::function<void()>& before_wait);

  // The same for TakeMeasure requests.
  void take_measures(std::span<AnyRequest> requests,
                     const std::function<void(std::size_t index, ReplyTo<TakeMeasure>&&)>& on_reply,
                     const std::function<void()>& before_wait);

  // These add to a record a plugin that its job used, and the files that some plugins used.
  void note_build(Record& record, const PluginInfo& plugin);
  void note_files(Record& record, const std::vector<const PluginInfo*>& users,
                  const Strings& paths);

  // The plugin's next request will then go to a new worker.
  void kill_idle_workers(const std::string& plugin) { pool_.kill_idle(plugin); }

  // The hash of a plugin's file. Throws PluginChanged.
  const std::string& hash_of(const PluginInfo& plugin) { return hashes_.hash_of(plugin.path); }

 private:
  // A plugin shares its worker's memory and descriptors, so a reply is checked before it is used.
  template <class Request>
  static ReplyTo<Request> decoded(const Request& request, RawReply raw) try {
    ReplyTo<Request> reply{raw, {}, std::move(raw.methods_used), std::move(raw.files_used)};
    if (raw.passed() || !raw.answer.empty())
      reply.answer = deserialize<typename Request::Answer>(raw.answer);
    if constexpr (requires { request.is_complete(reply.answer); })
      if (reply.passed() && !request.is_complete(reply.answer))
        throw Error("a pass has no verdict to show for it");
    return reply;
  } catch (const Error& error) {
    return {garbled(error)};
  }

  RawReply send(const AnyRequest& request, bool is_shared, const OnProgress& on_progress = {});
  RawReply send_survey(AnyRequest request);
  void send_all(std::span<AnyRequest> requests,
                const std::function<void(std::size_t, RawReply)>& on_reply,
                const std::function<void()>& before_wait);
  Record make_record(Job job, ReplyTo<Verify> reply);

  FrontEnd front_end_;
  PluginOptions options_;
  Catalogue catalogue_;
  PluginHashes hashes_;
  UsedFiles used_files_;
  WorkerPool pool_{front_end_, catalogue_, options_.longest_silence};
  Scheduler scheduler_{front_end_, pool_};
  std::map<std::string, Outcome> survey_faults_;  // by method
};

}  // namespace loshu::host

// The one way to a plugin: every request goes through here, to a worker.
#pragma once

#include "worker/builds.hpp"
#include "worker/pool.hpp"
#include "worker/wire.hpp"

namespace loshu::host {

struct WorkerOptions {
  Words plugin_dirs{};                   // searched before LOSHU_PLUGIN_PATH and the bundled ones
  std::optional<std::string> library{};  // a canonical path; it comes before them all
  std::optional<double> load_timeout{};
  double longest_silence = 60;  // seconds without progress that end a job with no timeout
  bool in_process = false;
};

template <class Request>
using ReplyTo = Reply<typename Request::Answer>;

class Workers {
 public:
  explicit Workers(FrontEnd front_end, WorkerOptions options = {});
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;

  const FrontEnd& front_end() const { return front_end_; }
  const WorkerOptions& options() const { return options_; }
  const Catalogue& catalogue() const { return catalogue_; }

  // Sends a batch, all to one method under one set of limits, and passes on each reply as it comes.
  // A reply that is not orderly is the last. `on_reply` must not ask anything itself.
  template <class Request>
  void ask_each(const std::vector<Request>& requests,
                const std::function<void(ReplyTo<Request>)>& on_reply,
                const OnProgress& on_progress = {}) {
    if (requests.empty()) return;
    const auto on_raw_reply = [&, next = requests.begin()](RawReply raw) mutable {
      on_reply(checked(*next++, std::move(raw)));
    };
    const Job& first = requests[0].job;
    send({requests.begin(), requests.end()}, first.choice.method, first, on_raw_reply, on_progress);
  }

  template <class Request>
  ReplyTo<Request> ask(const Request& request, const OnProgress& on_progress = {}) {
    ReplyTo<Request> only;
    ask_each<Request>(
        {request}, [&](auto reply) { only = std::move(reply); }, on_progress);
    return only;
  }

  // In a worker that has done nothing else.
  template <class Request>
  ReplyTo<Request> ask_afresh(const Request& request, const OnProgress& on_progress = {}) {
    pool_.end(request.job.choice.method);
    return ask(request, on_progress);
  }

  // As `ask`, but a failure that earlier jobs may have caused is tried afresh too, and says so.
  ReplyTo<Verify> run_job(const Verify& request, const OnProgress& on_progress = {});

  // For a question that is put to every method, which none should hold up. The user is warned of a
  // method that fails, and one that takes too long is not asked again.
  template <class Request>
  ReplyTo<Request> ask_in_passing(const Request& request) {
    return checked(request, send_in_passing(request, request.job));
  }

  // Saves starting a worker for this method, unless the shared one may have run others' plugins.
  void hand_over_shared_worker(const std::string& method) {
    if (has_only_bundled_) pool_.rename(shared_worker, method);
  }

  // A checksum of the build of an installed method that its jobs run on.
  std::string hash_of(const std::string& method);

 private:
  friend class Batches;
  using OnRawReply = std::function<void(RawReply)>;
  static inline const std::string shared_worker;  // its name in the pool

  // A plugin shares its worker's memory and descriptors, so a reply is not taken on trust.
  template <class Request>
  static ReplyTo<Request> checked(const Request& request, RawReply raw) try {
    ReplyTo<Request> reply{raw, {}, std::move(raw.methods_used)};
    if (raw.passed() || !raw.answer.empty())
      reply.answer = decode<typename Request::Answer>(raw.answer);
    if constexpr (requires { request.is_passed_by(reply.answer); })
      if (reply.passed() && !request.is_passed_by(reply.answer))
        throw Error("a pass has no verdict to show for it");
    return reply;
  } catch (const Error& error) {
    return {garbled(error)};
  }

  void scan_plugins();  // in scan.cpp; it warns of any that is hidden or will not load
  void send(const std::vector<AnyRequest>& requests, const std::string& worker_name,
            const Job& first, const OnRawReply& on_reply, const OnProgress& on_progress = {});
  RawReply send_in_passing(const AnyRequest& request, Job job);
  void wait_for_any(std::span<WorkerProcess* const> workers);
  bool is_void(const RawReply& reply, const AnyRequest& request, const WorkerProcess& worker,
               const std::string& worker_name, unsigned& tries);
  bool notice_rebuilds(const RawReply& reply);
  bool deserves_second_try(const std::string& method, const Outcome& first, double seconds);
  ReplyTo<Verify> of_both_tries(const std::string& method, ReplyTo<Verify> first,
                                ReplyTo<Verify> alone);

  FrontEnd front_end_;
  WorkerOptions options_;
  Catalogue catalogue_;
  bool has_only_bundled_ = false;
  Builds builds_;
  u64 rebuilds_ = 0;
  Pool pool_;
  std::map<std::string, Outcome> left_out_;             // by method
  std::map<std::string, unsigned> confirmed_failures_;  // by method
};

}  // namespace loshu::host

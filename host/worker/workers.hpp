// The one way to a plugin: every request goes through here, to a worker.
#pragma once

#include "worker/process.hpp"
#include "worker/wire.hpp"

#include <map>

namespace loshu::host {

struct WorkerOptions {
  Words plugin_dirs{};                   // searched before LOSHU_PLUGIN_PATH and the bundled ones
  std::optional<std::string> library{};  // comes before them all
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
  ~Workers() { stop_idle(); }

  const FrontEnd& front_end() const { return front_end_; }
  const WorkerOptions& options() const { return options_; }
  const Catalogue& catalogue() const { return catalogue_; }

  // Sends a batch, all to one method under one set of limits, and passes on each reply as it comes.
  // A reply that is not orderly is the last. `on_reply` must not ask anything itself.
  template <class Request>
  void ask_each(const std::vector<Request>& requests,
                const std::function<void(ReplyTo<Request>)>& on_reply,
                const OnProgress& on_progress = {}) {
    const auto on_raw_reply = [&](RawReply raw) {
      ReplyTo<Request> reply{raw, {}, std::move(raw.methods_used)};
      if (raw.passed() || !raw.answer.empty())
        reply.answer = decode<typename Request::Answer>(raw.answer);
      on_reply(std::move(reply));
    };
    if (requests.empty()) return;
    send({requests.begin(), requests.end()}, requests[0].job, on_raw_reply, on_progress);
  }

  template <class Request>
  ReplyTo<Request> ask(const Request& request, const OnProgress& on_progress = {}) {
    ReplyTo<Request> only;
    ask_each<Request>(
        {request}, [&](auto reply) { only = std::move(reply); }, on_progress);
    return only;
  }

  // A checksum of an installed method's library, to notice that it has been rebuilt.
  const std::string& hash_of(const std::string& method);

 private:
  void scan_plugins();  // in scan.cpp; it warns of any that is hidden or will not load
  void send(std::vector<AnyRequest> requests, const Job& first, const OnRawReply& on_reply,
            const OnProgress& on_progress);
  std::unique_ptr<WorkerProcess> start_worker() const;
  void stop_idle();

  FrontEnd front_end_;
  WorkerOptions options_;
  Catalogue catalogue_;
  std::unique_ptr<WorkerProcess> spare_;  // starts up while the libraries are scanned
  std::map<std::string, std::unique_ptr<WorkerProcess>> idle_;  // by method
  std::map<std::string, std::string> hashes_;
};

}  // namespace loshu::host

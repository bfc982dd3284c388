// One worker, seen from the main process.
#pragma once

#include "support/front_end.hpp"
#include "worker/channel.hpp"

#include <sys/types.h>

namespace loshu::host {

using OnRawReply = std::function<void(RawReply)>;

class WorkerProcess {
 public:
  // The worker is sent the catalogue, as it then is, with its first batch.
  WorkerProcess(const FrontEnd& front_end, const Catalogue& catalogue, double longest_silence);
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;
  ~WorkerProcess() { stop(); }

  // Any way in which a request ends is a reply. One that is not orderly is the last, and makes this
  // return false: the worker must then be replaced.
  bool run(std::vector<AnyRequest> requests, const Settings& limits, const OnRawReply& on_reply,
           const OnProgress& on_progress = {});

  // Lets it die while others are being told to; the destructor waits.
  void kill() const;

 private:
  RawReply await_reply(const Settings& limits, const OnProgress& on_progress);
  std::optional<Outcome> passed_limit(const Settings& limits, double running, double silent) const;
  std::optional<Response> next_response();
  bool has_ended() const;
  Outcome describe_death();
  bool collect_output();
  std::string last_output();
  int stop();

  const FrontEnd& front_end_;
  const Catalogue& catalogue_;
  double longest_silence_;
  pid_t pid_ = 0;
  Channel channel_;
  u64 awaited_ = 0;  // the number of the request
  File output_;      // all that the plugin prints
  std::string output_tail_;
};

}  // namespace loshu::host

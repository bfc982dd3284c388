// One worker, seen from the main process.
#pragma once

#include "support/front_end.hpp"
#include "worker/channel.hpp"

#include <sys/types.h>

namespace loshu::host {

// What ends a request that goes on too long or takes too much.
struct Limits {
  std::optional<double> timeout;
  u64 memory = Settings().memory;
  double longest_silence = 0;  // counts only when there is no timeout
};

using OnRawReply = std::function<void(RawReply)>;

class WorkerProcess {
 public:
  explicit WorkerProcess(const FrontEnd& front_end);
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;
  ~WorkerProcess() { stop(); }

  void give(const Catalogue& catalogue) const;

  // Any way in which a request ends is a reply. One that is not orderly is the last, and makes this
  // return false: the worker must then be replaced.
  bool run(std::vector<AnyRequest> requests, const Limits& limits, const OnRawReply& on_reply,
           const OnProgress& on_progress = {});

  // Lets it die while others are being told to; the destructor waits.
  void kill() const;

 private:
  RawReply await_reply(const Limits& limits, const OnProgress& on_progress);
  std::optional<Response> next_response();
  bool has_ended() const;
  Outcome describe_death();
  bool collect_output();
  std::string last_output();
  int stop();

  const FrontEnd& front_end_;
  pid_t pid_ = 0;
  Channel channel_;
  u64 awaited_ = 0;  // the number of the request
  File output_;      // all that the plugin prints
  std::string output_tail_;
};

}  // namespace loshu::host

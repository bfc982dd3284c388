// The messages between the main process and its workers, and between it and the supervisor.
#pragma once

#include "worker/channel.hpp"
#include "worker/requests.hpp"
#include "worker/serialize.hpp"

namespace loshu::host {

// Requests for a worker. It replies to each as it finishes, and may drop the rest after any reply.
struct Batch {
  u64 first_number = 0;               // a worker's requests are numbered consecutively
  std::string requests{};             // each an AnyRequest, serialized end to end
  std::vector<MethodInfo> methods{};  // the catalogue; empty if the worker has it already
  auto members() { return std::tie(first_number, requests, methods); }
};

// Tells the main process of a child process whose memory counts as the worker's.
struct NewInterpreter {
  pid_t pid = 0;
};

// A local file on which the request's square depends. It is sent at once, so that a crash loses
// none, and the main process hashes it for the record.
struct FileUsed {
  std::string path;
  auto members() { return std::tie(path); }
};

// A message from a worker about one request. The flags matter only with a reply.
struct Response {
  u64 request_number = 0;
  std::variant<Progress, RawReply, NewInterpreter, FileUsed> content;
  bool ends_batch = false;
  bool is_reusable = true;  // false if the worker must be replaced after this batch
  bool has_run_programs = false;
  auto members() {
    return std::tie(request_number, content, ends_batch, is_reusable, has_run_programs);
  }
};

// A worker prints this before each request, so that a plugin's output is quoted for the right one.
inline constexpr std::string_view output_separator = "\x1e next request \x1e";

struct SupervisorRequest {
  // `start` comes with two file descriptors: the new worker's channel, and its output pipe.
  enum class Kind { start, exit_status, kill };
  Kind kind = Kind::start;
  pid_t worker = 0;
};

// How a process ended: by a signal or, if that is 0, with an exit code.
struct ExitStatus {
  int signal = 0, code = 0;
};

struct SupervisorReply {
  pid_t worker = 0;
  int error = 0;                            // an errno, if the worker could not be started
  std::optional<ExitStatus> exit_status{};  // unset while the worker is running
};

// A front end's worker program must call supervisor_main() when this is its only argument.
inline constexpr std::string_view supervisor_argument = "--serve-as-worker";
// Its channel is standard input.
[[noreturn]] void supervisor_main();

// Runs in each worker that the supervisor forks. All that a plugin prints goes to `output`.
[[noreturn]] void worker_main(Channel channel, File output);

}  // namespace loshu::host

// What the main process says to a worker and to the keeper, and what they say back.
#pragma once

#include "worker/channel.hpp"
#include "worker/leftovers.hpp"
#include "worker/requests.hpp"

namespace loshu::host {

// To a worker. It replies to each request as it finishes. It drops the rest after a fault, and may
// after any job.
struct Batch {
  u64 first_number = 0;               // a worker's requests are numbered in turn
  std::string requests{};             // each an AnyRequest, encoded end to end
  std::vector<MethodInfo> methods{};  // the catalogue, unless the worker has it
  auto members() { return std::tie(first_number, requests, methods); }
};

struct NewInterpreter {
  pid_t pid = 0;
};

// From a worker.
struct Response {
  u64 request_number = 0;
  std::variant<Progress, RawReply, NewInterpreter> content;
  Leftovers leftovers{};
  bool is_last = false;  // of its batch
  auto members() { return std::tie(request_number, content, leftovers, is_last); }
};

// A worker prints this between requests, so that what a plugin printed is laid to the right one.
inline constexpr std::string_view output_separator = "\x1e next request \x1e";

struct ToKeeper {
  enum class Kind { start, look, end };  // a start comes with the worker's channel and output
  Kind kind = Kind::start;
  pid_t worker = 0;
  std::vector<MethodInfo> methods{};  // the catalogue, once; each later worker inherits it
  auto members() { return std::tie(kind, worker, methods); }
};

struct Death {
  int signal = 0, exit_status = 0;
};

struct FromKeeper {
  pid_t worker = 0;
  int error = 0;  // an errno, if it could not be started
  std::optional<Death> death{};
};

// A front end's worker program calls keep_workers() when this is its only argument.
inline constexpr std::string_view worker_argument = "--serve-as-worker";
[[noreturn]] void keep_workers();

// In serve.cpp: the main function of each worker that the keeper forks.
[[noreturn]] void serve(Channel channel, File output, Catalogue catalogue);

}  // namespace loshu::host

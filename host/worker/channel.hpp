// What passes between the main process and a worker. Each message is a length, then its bytes.
#pragma once

#include "support/files.hpp"
#include "worker/requests.hpp"

namespace loshu::host {

// To the worker. It replies to each request as it finishes, and drops the rest after a fault.
struct Batch {
  u64 first_number = 0;  // a worker's requests are numbered in turn
  std::vector<AnyRequest> requests{};
  std::vector<MethodInfo> methods{};  // the catalogue, with request 0
  auto members() { return std::tie(first_number, requests, methods); }
};

// From the worker.
struct Response {
  u64 request_number = 0;
  std::variant<Progress, RawReply> content;
  auto members() { return std::tie(request_number, content); }
};

// The descriptors that a worker is started with, beside the usual three.
inline constexpr int worker_channel = 3, worker_output = 4;

// A worker prints this between requests, so that what a plugin printed is laid to the right one.
inline constexpr std::string_view output_separator = "\x1e next request \x1e";

class Channel {
 public:
  explicit Channel(File socket = {}) : socket_(std::move(socket)) {}

  int descriptor() const { return socket_.descriptor(); }

  // A peer that has gone is noticed when reading.
  void send(std::string message) const;

  // Waits for more bytes. False once the peer has gone.
  bool receive();

  // The next whole message received, if any. Throws Error if the bytes cannot be one.
  std::optional<std::string> take();

 private:
  File socket_;
  std::string received_;
};

// A front end's worker program calls serve() when this is its only argument.
inline constexpr std::string_view worker_argument = "--serve-as-worker";
[[noreturn]] void serve();

}  // namespace loshu::host

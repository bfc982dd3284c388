// What the scheduler needs of something that runs requests. The usual form is a child process
// (process_worker.hpp). The other, below, is for --in-process, as under a debugger.
#pragma once

#include "worker/handler.hpp"

#include <poll.h>

namespace loshu::host {

class Worker {
 public:
  virtual ~Worker() = default;

  // Starts a batch of requests, which share their limits and must outlive it. They are answered in
  // order. The worker may stop after any reply, and always does after a fault.
  virtual void start(const std::vector<const AnyRequest*>& batch) = 0;
  // Whether more replies to the batch are still to come.
  virtual bool is_busy() const = 0;
  // The replies that are ready. A crash, a timeout or too much memory is a reply too.
  virtual std::vector<RawReply> collect_replies(const OnProgress& on_progress) = 0;
  // Adds the file descriptors to wait on before the next collect_replies.
  virtual void add_descriptors(std::vector<pollfd>& /*descriptors*/) const {}

  // Whether it may be given another batch: it is alive, and has had no fault and no leak.
  virtual bool is_reusable() const { return false; }
  // The memory that killing it would free.
  virtual u64 private_bytes() const { return 0; }
  // Whether a plugin has started another program from it.
  virtual bool has_run_programs() const { return false; }
};

// Runs plugins in this process, with no limits and no protection. It answers only the first request
// of a batch.
class InProcessWorker final : public Worker {
 public:
  explicit InProcessWorker(const Catalogue& catalogue) : catalogue_(catalogue) {}

  void start(const std::vector<const AnyRequest*>& batch) override { request_ = batch.front(); }
  bool is_busy() const override { return request_ != nullptr; }
  std::vector<RawReply> collect_replies(const OnProgress& /*on_progress*/) override {
    const AnyRequest& request = *std::exchange(request_, nullptr);
    Strings files;
    RawReply reply = handle_request(
        request, {catalogue_, [](const Progress&) {}, [&](auto& path) { files.push_back(path); }});
    reply.files_used = std::move(files);
    return {std::move(reply)};
  }

 private:
  const Catalogue& catalogue_;
  const AnyRequest* request_ = nullptr;
};

}  // namespace loshu::host

// A worker's main function. This process is the library's own, so it may set signals here.
#include "worker/channel.hpp"
#include "worker/wire.hpp"

#include <fcntl.h>
#include <malloc.h>
#include <poll.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <mutex>

namespace loshu::host {
namespace {

// A worker leads its own process group, so this also ends any program that a plugin started.
[[noreturn]] void end_process_group(int /*signal*/) {
  if (getpgrp() == getpid()) kill(0, SIGKILL);
  _exit(1);
}

void prepare_process() {
  std::signal(SIGHUP, end_process_group);
  // A file size limit, or a reader that has gone, is then an error that can be reported.
  for (const int signal : {SIGXFSZ, SIGPIPE}) std::signal(signal, [](int /*signal*/) {});
  prctl(PR_SET_NAME, "loshu");
  prctl(PR_SET_PDEATHSIG, SIGHUP);
  // The main process may have gone before that, leaving a job in the channel.
  if (pollfd channel{worker_channel, 0, 0}; poll(&channel, 1, 0) != 0) end_process_group(0);
  for (const int descriptor : {worker_channel, worker_output})
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  std::setvbuf(stdout, nullptr, _IOLBF, 0);  // so that a crash does not lose a plugin's last words
  // Large buffers go back to the system when freed, so an idle worker holds none.
  mallopt(M_MMAP_THRESHOLD, 1 << 20);
  mallopt(M_TRIM_THRESHOLD, 2 << 20);
}

void answer_batch(const Batch& batch, const Catalogue& catalogue, const Channel& channel) {
  std::mutex sending;  // progress comes from any thread
  for (u64 number = batch.first_number; const AnyRequest& request : batch.requests) {
    const auto respond = [&](auto content) {
      const std::lock_guard lock(sending);
      channel.send(encode(Response{number, std::move(content)}));
    };
    if (number > batch.first_number)
      std::ignore = write(STDERR_FILENO, output_separator.data(), output_separator.size());
    RawReply reply = Answerer{catalogue, worker_output, respond}.answer(request);
    const bool orderly = reply.is_orderly();
    respond(std::move(reply));
    if (!orderly) return;
    ++number;
  }
}

}  // namespace

void serve() {
  prepare_process();
  Channel channel(File(worker_channel, "the worker's channel"));
  Catalogue catalogue;
  // Waiting in read() would also wake each time the main process took a reply.
  pollfd next_message{worker_channel, POLLIN, 0};
  while (TEMP_FAILURE_RETRY(poll(&next_message, 1, -1)) > 0 && channel.receive()) {
    while (const auto message = channel.take()) {
      auto batch = decode<Batch>(*message);
      if (batch.first_number == 0) catalogue.methods = std::move(batch.methods);
      answer_batch(batch, catalogue, channel);
    }
  }
  end_process_group(0);
}

}  // namespace loshu::host

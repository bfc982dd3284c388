#include "worker/channel.hpp"
#include "worker/job.hpp"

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
  prctl(PR_SET_NAME, "loshu");
  prctl(PR_SET_PDEATHSIG, SIGHUP);
  // The main process may have gone before that, leaving a job in the channel.
  if (pollfd channel{worker_channel, 0, 0}; poll(&channel, 1, 0) != 0) end_process_group(0);
  for (const int descriptor : {worker_channel, worker_results})
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  std::setvbuf(stdout, nullptr, _IOLBF, 0);  // so that a crash does not lose a plugin's last words
  // Large buffers go back to the system when freed, so an idle worker holds none.
  mallopt(M_MMAP_THRESHOLD, 1 << 20);
  mallopt(M_TRIM_THRESHOLD, 2 << 20);
}

}  // namespace

void serve() {
  prepare_process();
  Channel channel(File(worker_channel, "the worker's channel"));
  std::mutex sending;
  const auto send = [&](Message message) {
    const std::lock_guard lock(sending);
    channel.send(std::move(message));
  };
  const Heartbeat heartbeat = [&](double fraction, bool waiting) { send(Beat{fraction, waiting}); };

  Catalogue catalogue;
  // Waiting in read() would also wake each time the main process took a reply.
  pollfd next_message{worker_channel, POLLIN, 0};
  while (TEMP_FAILURE_RETRY(poll(&next_message, 1, -1)) > 0 && channel.receive()) {
    while (const auto message = channel.take()) {
      if (const Job* job = std::get_if<Job>(&*message)) {
        send(execute(*job, catalogue, worker_results, heartbeat));
      } else {
        std::get<Json>(*message).get_to(catalogue.methods);
      }
    }
  }
  end_process_group(0);
}

}  // namespace loshu::host

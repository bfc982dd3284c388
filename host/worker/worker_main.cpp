// A worker's main function. Unlike the rest of the library it owns its process, so it may set
// signal handlers.
#include "loader/interpreters.hpp"
#include "support/clock.hpp"
#include "worker/handler.hpp"
#include "worker/leaks.hpp"
#include "worker/messages.hpp"

#include <malloc.h>
#include <poll.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <mutex>

namespace loshu::host {
namespace {

void prepare_process(File output) {
  dup2(STDOUT_FILENO, STDIN_FILENO);  // the supervisor's standard output is /dev/null
  for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) dup2(output.descriptor(), descriptor);
  output.close();
  std::setvbuf(stdout, nullptr, _IOLBF, 0);  // so that a crash does not lose a plugin's output

  // A file size limit, or a reader that has gone, is then an error that can be reported.
  for (const int signal : {SIGXFSZ, SIGPIPE}) std::signal(signal, [](int /*signal*/) {});
  // To the terminal this is a background job, which it would stop at the first read or write.
  for (const int signal : {SIGTTIN, SIGTTOU}) std::signal(signal, SIG_IGN);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);

  prctl(PR_SET_NAME, "loshu");
  prctl(PR_SET_CHILD_SUBREAPER, 1);  // all that a plugin starts then stays below this process
  // Large buffers go back to the system when freed, so an idle worker holds none.
  mallopt(M_MMAP_THRESHOLD, 1 << 20);
  mallopt(M_TRIM_THRESHOLD, 2 << 20);
}

class BatchServer {
 public:
  explicit BatchServer(Channel& channel) : channel_(channel) {
    on_new_interpreter([this](pid_t pid) { send({number_, NewInterpreter{pid}}); });
  }

  void serve(Batch batch) {
    // After so long the rest goes back to the scheduler, which can share it among idle workers.
    constexpr std::chrono::milliseconds time_slice{20};
    if (!batch.methods.empty()) catalogue_ = Catalogue(std::move(batch.methods));
    const auto deadline = Clock::now() + time_slice;
    Deserializer read{batch.requests};
    u64 leaks = 0;
    for (number_ = batch.first_number;; ++number_) {
      AnyRequest request;
      read(request);
      RawReply reply = handle(request);
      // A thread pool or a log file is made once. So a worker that has leaked may finish its batch,
      // as long as it leaks no more.
      const u64 leaks_before = std::exchange(leaks, leaks_.count_leaks());
      const bool must_stop =
          reply.is_fault() || is_near_cpu_limit() || (leaks_before > 0 && leaks > leaks_before);
      const bool ends_batch = must_stop || read.unread.empty() || Clock::now() > deadline;
      const bool is_reusable = !must_stop && leaks == 0;
      send({number_, std::move(reply), ends_batch, is_reusable, ends_batch && has_run_programs()});
      if (ends_batch) return;
    }
  }

 private:
  RawReply handle(AnyRequest& request) {
    std::ignore = write(STDERR_FILENO, output_separator.data(), output_separator.size());
    const std::vector<File> files = channel_.take_files();
    if (auto* writing = std::get_if<Write>(&request)) writing->output = files.at(0).descriptor();
    const auto on_progress = [&](const Progress& progress) { send({number_, progress}); };
    const auto on_file_used = [&](const std::string& path) { send({number_, FileUsed{path}}); };
    return handle_request(request,
                          {catalogue_, on_progress, on_file_used, /*is_worker_process=*/true});
  }

  void send(const Response& response) {
    const std::lock_guard lock(send_mutex_);
    channel_.send(serialize(response));
  }

  Channel& channel_;
  Catalogue catalogue_;
  LeakDetector leaks_;
  u64 number_ = 0;         // of the current request
  std::mutex send_mutex_;  // progress comes from any thread
};

}  // namespace

void worker_main(Channel channel, File output) try {
  prepare_process(std::move(output));
  BatchServer server(channel);
  // It waits in poll, as a blocked recvmsg is also woken whenever the peer reads.
  pollfd readable{channel.descriptor(), POLLIN, 0};
  while (TEMP_FAILURE_RETRY(poll(&readable, 1, -1)) > 0 && channel.receive())
    while (const auto message = channel.next_message()) server.serve(deserialize<Batch>(*message));
  _exit(1);
} catch (const std::exception& error) {
  std::fprintf(stderr, "its worker cannot go on: %s\n", error.what());
  _exit(1);
}

}  // namespace loshu::host

// A worker's main function. This process is the library's own, so it may set signals here.
#include "loader/interpreters.hpp"
#include "support/clock.hpp"
#include "worker/messages.hpp"
#include "worker/wire.hpp"

#include <malloc.h>
#include <poll.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <mutex>

namespace loshu::host {
namespace {

void prepare_process(File output) {
  dup2(STDOUT_FILENO, STDIN_FILENO);  // the keeper's is /dev/null
  for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) dup2(output.descriptor(), descriptor);
  output.close();
  std::setvbuf(stdout, nullptr, _IOLBF, 0);  // so that a crash does not lose a plugin's last words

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

struct Serving {
  void answer(Batch batch, const std::vector<File>& files) {
    if (!batch.methods.empty()) catalogue = Catalogue(std::move(batch.methods));
    const auto began = Clock::now();
    Wire requests{batch.requests};
    AnyRequest request;  // each takes over the memory of the last
    for (number = batch.first_number;;) {
      if (number > batch.first_number)
        std::ignore = write(STDERR_FILENO, output_separator.data(), output_separator.size());
      requests.move(request);
      if (auto* writing = std::get_if<Write>(&request)) writing->output = files.at(0).descriptor();
      const auto on_progress = [&](Progress progress) { respond({number, progress}); };
      RawReply reply = Answerer{catalogue, on_progress, leftovers.bytes}.answer(request);

      const auto* verifying = std::get_if<Verify>(&request);
      bool is_last = !reply.is_orderly() || requests.unread == "" ||
                     (verifying != nullptr && Clock::now() - began > longest_batch);
      if (reply.is_orderly() && is_last) leftovers = Leftovers::since(start);
      if (!is_last && verifying != nullptr) is_last = has_gathered_leftovers(verifying->job);
      respond({number++, std::move(reply), leftovers, is_last});
      if (is_last) return;
    }
  }

  // If so, the main process must decide whether this worker is fit for the next job.
  bool has_gathered_leftovers(const Job& job) {
    if (const Footprint now = Footprint::now(); std::exchange(footprint, now) == now) return false;
    const Leftovers before = std::exchange(leftovers, Leftovers::since(start));
    return leftovers.count() > before.count() || leftovers.is_worn ||
           leftovers.bytes > most_bytes_kept(job.settings.memory);
  }

  void respond(const Response& response) {
    const std::lock_guard lock(sending);
    channel.send(encode(response));
  }

  // Slow jobs are better shared out again.
  static constexpr std::chrono::milliseconds longest_batch{20};

  Channel& channel;
  Catalogue catalogue;
  const Leftovers start = Leftovers::since({});
  u64 number = 0;  // of the request in hand
  Leftovers leftovers{};
  Footprint footprint{};
  std::mutex sending{};  // progress comes from any thread
};

}  // namespace

void serve(Channel channel, File output, Catalogue catalogue) try {
  prepare_process(std::move(output));
  Serving serving{channel, std::move(catalogue)};
  on_new_interpreter([&](pid_t pid) { serving.respond({serving.number, NewInterpreter{pid}}); });
  // Waiting in a read would also wake each time the main process took a reply.
  pollfd next_message{channel.descriptor(), POLLIN, 0};
  while (TEMP_FAILURE_RETRY(poll(&next_message, 1, -1)) > 0 && channel.receive())
    while (const auto message = channel.take())
      serving.answer(decode<Batch>(*message), channel.take_files());
  _exit(1);
} catch (const std::exception& error) {
  std::fprintf(stderr, "its worker cannot go on: %s\n", error.what());
  _exit(1);
}

}  // namespace loshu::host

// A worker's main function. This process is the library's own, so it may set signals here.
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
    if (!batch.methods.empty()) catalogue.methods = std::move(batch.methods);
    for (u64 number = batch.first_number; AnyRequest & request : batch.requests) {
      if (number > batch.first_number)
        std::ignore = write(STDERR_FILENO, output_separator.data(), output_separator.size());
      if (auto* writing = std::get_if<Write>(&request)) writing->output = files.at(0).descriptor();
      const auto on_progress = [&](Progress progress) { respond({number, progress}); };
      RawReply reply = Answerer{catalogue, on_progress, leftovers.bytes}.answer(request);
      const bool orderly = reply.is_orderly();
      if (orderly && &request == &batch.requests.back()) leftovers = Leftovers::since(start);
      respond({number, std::move(reply), leftovers});
      if (!orderly) return;
      ++number;
    }
  }

  void respond(Response response) {
    const std::lock_guard lock(sending);
    channel.send(encode(std::move(response)));
  }

  Channel& channel;
  const Leftovers start = Leftovers::since({});
  Leftovers leftovers{};
  Catalogue catalogue{};
  std::mutex sending{};  // progress comes from any thread
};

}  // namespace

void serve(Channel channel, File output) try {
  prepare_process(std::move(output));
  Serving serving{channel};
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

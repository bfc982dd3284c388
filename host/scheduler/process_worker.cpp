#include "scheduler/process_worker.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

namespace loshu::host {
namespace {

Outcome crash_outcome(ExitStatus status) {
  const auto [number, code] = status;
  if (number == 0)
    return {Status::crash, fmt::format("it exited with status {} before it had answered", code)};
  const char* abbreviation = sigabbrev_np(number);
  const std::string name = fmt::format("SIG{}", abbreviation != nullptr ? abbreviation : "RT");
  // No mistake in a program raises these, and loshu sends them only once it has given up.
  constexpr std::array from_outside{SIGKILL, SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGXCPU};
  if (std::ranges::count(from_outside, number) == 0)
    return {Status::crash, fmt::format("it crashed with signal {} ({})", name, strsignal(number))};
  return {.status = Status::crash,
          .reason = fmt::format(
              "it was killed by {}, which loshu did not send; that need not be the method's fault",
              name),
          .killed_by = name};
}

}  // namespace

ProcessWorker::ProcessWorker(Supervisor& supervisor, const Catalogue& catalogue,
                             double longest_silence)
    : supervisor_(supervisor), catalogue_(catalogue), longest_silence_(longest_silence) {
  const File its_channel = channel_.connect();
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw FileError("cannot start a worker");
  output_ = File(ends[0], "a worker's output");
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
  channel_poll_ = {channel_.descriptor(), POLLIN, 0};
  output_poll_ = {output_.descriptor(), POLLIN, 0};
  pid_ = supervisor_.start_worker(its_channel, File(ends[1], "a worker's output"));
}

void ProcessWorker::start(const std::vector<const AnyRequest*>& batch) {
  Serializer write;
  for (const AnyRequest* request : batch) write(*request);
  Batch message{current_request_, std::move(write.bytes)};
  if (!has_catalogue_) message.methods = catalogue_.methods();
  has_catalogue_ = !catalogue_.methods().empty();
  std::vector<int> descriptors;
  if (const auto* writing = std::get_if<Write>(batch.front())) descriptors = {writing->output};
  channel_.send(serialize(message), descriptors);
  batch_end_ = current_request_ + batch.size();
  limits_ = job_of(*batch.front()).settings;
  stopwatch_ = {};
}

void ProcessWorker::add_descriptors(std::vector<pollfd>& descriptors) const {
  descriptors.insert(descriptors.end(), {channel_poll_, output_poll_});
}

std::vector<RawReply> ProcessWorker::collect_replies(const OnProgress& on_progress) {
  constexpr std::size_t longest_message = 1 << 28;  // room for the largest measured square
  // This comes before the read, so that no reply that was sent before a crash is missed.
  std::optional<Outcome> fault = check_health();
  read_output();
  if (poll(&channel_poll_, 1, 0) > 0 && !channel_.receive()) channel_poll_.fd = -1;
  std::vector<RawReply> replies;
  while (is_busy()) {
    Response response;
    try {
      const auto message = channel_.next_message(longest_message);
      if (!message) break;
      response = deserialize<Response>(*message);
      if (response.request_number != current_request_) throw Error("one is for another request");
    } catch (const Error& error) {
      response = {current_request_, RawReply{garbled(error)}};
    }
    handle(std::move(response), on_progress, replies);
  }
  if (fault && replies.empty()) handle({current_request_, RawReply{*fault}}, on_progress, replies);
  return replies;
}

void ProcessWorker::handle(Response response, const OnProgress& on_progress,
                           std::vector<RawReply>& replies) {
  if (const auto* progress = std::get_if<Progress>(&response.content)) {
    stopwatch_.since_progress = 0;
    stopwatch_.is_paused = progress->waiting;
    if (on_progress) on_progress(*progress);
  } else if (const auto* interpreter = std::get_if<NewInterpreter>(&response.content)) {
    interpreters_.push_back(interpreter->pid);
  } else if (const auto* file = std::get_if<FileUsed>(&response.content)) {
    files_used_.push_back(file->path);
  } else {
    RawReply& reply = replies.emplace_back(std::get<RawReply>(std::move(response.content)));
    if (reply.is_fault()) reply.reason += last_output();
    reply.files_used = std::exchange(files_used_, {});
    ++current_request_;
    stopwatch_ = {};
    is_reusable_ = response.is_reusable && !reply.is_fault();
    has_run_programs_ = response.has_run_programs;
    if (response.ends_batch || reply.is_fault()) batch_end_ = current_request_;
  }
}

Memory ProcessWorker::with_interpreters(Memory total) const {
  for (const pid_t interpreter : interpreters_) {
    const Memory more = memory_of(interpreter);
    total = {total.resident + more.resident, total.not_from_files + more.not_from_files};
  }
  return total;
}

// Returns the fault, if the process has died or passed a limit. It polls the resident memory. A
// limit on address space would be simpler, but would count thread stacks and break sanitizers.
std::optional<Outcome> ProcessWorker::check_health() {
  constexpr double longest_gap = 0.1;  // any more, and this process was itself suspended
  if (Clock::now() - stopwatch_.last_checked < health_check_interval) return std::nullopt;
  const double gap =
      stopwatch_.is_paused ? 0 : std::min(seconds_since(stopwatch_.last_checked), longest_gap);
  stopwatch_.last_checked = Clock::now();
  stopwatch_.running += gap;
  stopwatch_.since_progress += gap;

  const Memory own = memory_of(pid_);
  if (own.resident == 0)
    if (const auto status = supervisor_.exit_status(pid_)) return crash_outcome(*status);
  if (with_interpreters(own).resident > limits_.memory) return out_of_memory(limits_.memory);
  if (limits_.timeout && stopwatch_.running > *limits_.timeout)
    return {{Status::timeout,
             "it did not finish within the timeout of " + format_seconds(*limits_.timeout)}};
  if (limits_.timeout || stopwatch_.since_progress <= longest_silence_) return std::nullopt;
  return {{Status::timeout, "it made no progress for " + format_seconds(longest_silence_) +
                                "; --timeout sets a limit in place of this one"}};
}

// Keeps only the end of what was printed during the latest request.
void ProcessWorker::read_output() {
  constexpr std::size_t tail_bytes = 400;
  std::array<char, 1 << 16> buffer;
  const ssize_t count = read(output_.descriptor(), buffer.data(), buffer.size());
  if (count == 0) output_poll_.fd = -1;
  if (count <= 0) return;
  output_tail_.append(buffer.data(), static_cast<std::size_t>(count));
  if (const auto last = output_tail_.rfind(output_separator); last != std::string::npos)
    output_tail_.erase(0, last + output_separator.size());
  output_tail_.erase(0, output_tail_.size() - std::min(output_tail_.size(), tail_bytes));
}

std::string ProcessWorker::last_output() {
  constexpr std::ptrdiff_t max_lines = 4;
  read_output();
  Strings lines = split(output_tail_, '\n');
  std::erase(lines, "");
  if (std::ssize(lines) > max_lines) lines.erase(lines.begin(), lines.end() - max_lines);
  return lines.empty() ? "" : "; its last output: " + join(lines, " | ");
}

}  // namespace loshu::host

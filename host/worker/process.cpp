#include "worker/process.hpp"

#include "support/clock.hpp"
#include "support/processes.hpp"
#include "worker/wire.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

namespace loshu::host {
namespace {

constexpr std::chrono::milliseconds health_interval{5};
constexpr double longest_gap_counted = 0.1;  // any more, and this process was itself suspended
constexpr std::size_t tail_bytes = 400;

Outcome outcome_of(Death death) {
  const auto [number, exit_status] = death;
  if (number == 0)
    return {Status::crash,
            fmt::format("it exited with status {} before it had answered", exit_status)};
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

WorkerProcess::WorkerProcess(std::shared_ptr<Keeper> keeper, const FrontEnd& front_end,
                             const Catalogue& catalogue, double longest_silence)
    : keeper_(std::move(keeper)),
      front_end_(front_end),
      catalogue_(catalogue),
      longest_silence_(longest_silence) {
  const File its_channel = channel_.connect();
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw FileError("cannot start a worker");
  output_ = File(ends[0], "a worker's output");
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
  pid_ = keeper_->start_worker(its_channel, File(ends[1], "a worker's output"));
}

bool WorkerProcess::run(std::span<const AnyRequest> requests, const Settings& limits,
                        const std::function<bool(RawReply)>& accept,
                        const OnProgress& on_progress) {
  output_tail_.clear();
  signal_leftovers(SIGCONT);
  send(requests);
  const Leftovers before = leftovers_;
  bool fit = true;
  front_end_.defer_interrupts([&] {
    for (const u64 end = awaited_ + requests.size(); fit && awaited_ < end; ++awaited_) {
      Response response = await_reply(limits, on_progress);
      auto& reply = std::get<RawReply>(response.content);
      leftovers_ = std::move(response.leftovers);
      fit = reply.is_orderly();
      if (!fit) reply.reason += last_output();
      fit &= accept(std::move(reply));
    }
  });
  if (!fit || leftovers_.is_worn || leftovers_.grew_again_from(before)) return false;
  signal_leftovers(SIGSTOP);  // they would slow the next method's job
  return true;
}

void WorkerProcess::send(std::span<const AnyRequest> requests) {
  Batch batch{awaited_, {requests.begin(), requests.end()}};
  if (!std::holds_alternative<Describe>(requests[0]) && !std::exchange(has_catalogue_, true))
    batch.methods = catalogue_.methods;
  has_built_ |= !std::holds_alternative<AskClaims>(requests[0]);
  const auto* writing = std::get_if<Write>(requests.data());
  channel_.send(encode(std::move(batch)),
                writing != nullptr ? std::vector{writing->output} : std::vector<int>());
}

void WorkerProcess::signal_leftovers(int signal) const {
  if (!leftovers_.can_run()) return;
  kill(pid_, signal);
  for (const pid_t process : leftovers_.processes) kill(process, signal);
}

Response WorkerProcess::await_reply(const Settings& limits, const OnProgress& on_progress) {
  auto last_checked = Clock::now();
  double running = 0, silent = 0;
  bool waiting = false;
  std::optional<Death> death;
  std::array<pollfd, 2> watched{
      {{channel_.descriptor(), POLLIN, 0}, {output_.descriptor(), POLLIN, 0}}};
  while (true) {
    while (auto response = next_response()) {
      const auto* progress = std::get_if<Progress>(&response->content);
      if (progress == nullptr) return std::move(*response);
      silent = 0;
      waiting = progress->waiting;
      if (on_progress) on_progress(*progress);
    }
    if (Clock::now() - last_checked >= health_interval && !death) {
      const double gap = waiting ? 0 : std::min(seconds_since(last_checked), longest_gap_counted);
      last_checked = Clock::now();
      running += gap;
      silent += gap;
      const u64 resident = memory_of(pid_).resident;
      if (resident == 0) death = keeper_->death_of(pid_);
      if (auto fault = passed_limit(limits, resident, running, silent))
        return {awaited_, RawReply{*fault}};
    }
    front_end_.check_interrupt();
    if (poll(watched.data(), watched.size(), death ? 0 : health_interval.count()) < 0) continue;
    if (watched[1].revents != 0 && !collect_output()) watched[1].fd = -1;
    // What it sent before it died still counts.
    if (watched[0].revents != 0 && !channel_.receive()) watched[0].fd = -1;
    if (watched[0].revents == 0 && death) return {awaited_, RawReply{outcome_of(*death)}};
  }
}

std::optional<Outcome> WorkerProcess::passed_limit(const Settings& limits, u64 resident,
                                                   double running, double silent) const {
  if (auto fault = over_memory_limit(resident, leftovers_.bytes, limits.memory)) return fault;
  if (limits.timeout && running > *limits.timeout)
    return {{Status::timeout,
             "it did not finish within the timeout of " + format_seconds(*limits.timeout)}};
  if (limits.timeout || silent <= longest_silence_) return std::nullopt;
  return {{Status::timeout, "it made no progress for " + format_seconds(longest_silence_) +
                                "; --timeout sets a limit in place of this one"}};
}

// Anything but a response to the awaited request is a crash.
std::optional<Response> WorkerProcess::next_response() try {
  const auto message = channel_.take();
  if (!message) return std::nullopt;
  if (auto response = decode<Response>(*message); response.request_number == awaited_)
    return response;
  throw Error("one is for another request");
} catch (const Error& error) {
  return Response{awaited_, RawReply{garbled(error)}};
}

bool WorkerProcess::collect_output() {
  std::array<char, 1 << 16> buffer;
  const ssize_t count = read(output_.descriptor(), buffer.data(), buffer.size());
  if (count <= 0) return count < 0;
  output_tail_.append(buffer.data(), static_cast<std::size_t>(count));
  if (const auto last = output_tail_.rfind(output_separator); last != std::string::npos)
    output_tail_.erase(0, last + output_separator.size());
  output_tail_.erase(0, output_tail_.size() - std::min(output_tail_.size(), tail_bytes));
  return true;
}

std::string WorkerProcess::last_output() {
  collect_output();
  Words lines = split(output_tail_, '\n');
  std::erase(lines, "");
  constexpr std::ptrdiff_t most_lines = 4;
  if (std::ssize(lines) > most_lines) lines.erase(lines.begin(), lines.end() - most_lines);
  return lines.empty() ? "" : "; its last output: " + joined(lines, " | ");
}

}  // namespace loshu::host

#include "worker/process.hpp"

#include "support/processes.hpp"
#include "worker/wire.hpp"

#include <fcntl.h>
#include <fmt/format.h>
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

WorkerProcess::WorkerProcess(std::shared_ptr<Keeper> keeper, const Catalogue& catalogue,
                             double longest_silence)
    : keeper_(std::move(keeper)),
      catalogue_(catalogue),
      longest_silence_(longest_silence),
      has_catalogue_(!catalogue.methods().empty()) {
  const File its_channel = channel_.connect();
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw FileError("cannot start a worker");
  output_ = File(ends[0], "a worker's output");
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
  watched_ = {{{channel_.descriptor(), POLLIN, 0}, {output_.descriptor(), POLLIN, 0}}};
  keeper_->start_worker(its_channel, File(ends[1], "a worker's output"), catalogue);
}

void WorkerProcess::begin(std::span<const AnyRequest* const> requests, const Settings& limits) {
  output_tail_.clear();
  signal_leftovers(SIGCONT);
  const AnyRequest* first = requests[0];
  Wire wire;
  for (const AnyRequest* request : requests) wire.move(const_cast<AnyRequest&>(*request));
  Batch batch{awaited_, std::move(wire.written).take()};
  if (!std::holds_alternative<Describe>(*first) && !std::exchange(has_catalogue_, true))
    batch.methods = catalogue_.methods();
  has_built_ |= !only_asks(*first);
  const auto* writing = std::get_if<Write>(first);
  channel_.send(encode(batch),
                writing != nullptr ? std::vector{writing->output} : std::vector<int>());
  batch_end_ = awaited_ + requests.size();
  limits_ = limits;
  leftovers_before_batch_ = leftovers_;
  watch_ = {};
}

std::optional<RawReply> WorkerProcess::take_reply(const OnProgress& on_progress) {
  while (auto response = is_busy() ? next_response() : std::nullopt) {
    if (const auto* progress = std::get_if<Progress>(&response->content)) {
      watch_.silent = 0;
      watch_.is_waiting = progress->waiting;
      if (on_progress) on_progress(*progress);
      continue;
    }
    if (const auto* interpreter = std::get_if<NewInterpreter>(&response->content)) {
      interpreters_.push_back(interpreter->pid);
      continue;
    }
    auto& reply = std::get<RawReply>(response->content);
    ++awaited_;
    watch_ = {};
    leftovers_ = std::move(response->leftovers);
    is_sound_ = reply.is_orderly();
    if (!is_sound_ || response->is_last) batch_end_ = awaited_;
    if (!is_sound_) reply.reason += last_output();
    return std::move(reply);
  }
  return std::nullopt;
}

void WorkerProcess::wait_for_any(std::span<WorkerProcess* const> workers) {
  std::vector<pollfd> watched;
  auto longest = health_interval.count();
  for (const WorkerProcess* worker : workers) {
    watched.insert(watched.end(), worker->watched_.begin(), worker->watched_.end());
    if (worker->death_) longest = 0;
  }
  if (poll(watched.data(), watched.size(), static_cast<int>(longest)) < 0) return;
  for (auto next = watched.begin(); WorkerProcess * worker : workers) {
    const bool has_sent = next++->revents != 0, has_printed = next++->revents != 0;
    if (has_printed && !worker->collect_output()) worker->watched_[1].fd = -1;
    if (has_sent && !worker->channel_.receive()) worker->watched_[0].fd = -1;
    // What it has sent comes first, even if it has died since.
    if (!has_sent) worker->check_health();
  }
}

bool WorkerProcess::rest() {
  if (is_busy() || !is_sound_ || leftovers_.is_worn ||
      leftovers_.grew_again_from(leftovers_before_batch_))
    return false;
  signal_leftovers(SIGSTOP);  // they would slow the next method's job
  return true;
}

void WorkerProcess::signal_leftovers(int signal) const {
  if (!leftovers_.can_run()) return;
  kill(pid_, signal);
  for (const pid_t process : leftovers_.processes) kill(process, signal);
}

void WorkerProcess::check_health() {
  if (death_) return void(watch_.fault = outcome_of(*death_));
  if (Clock::now() - watch_.last_checked < health_interval) return;
  const double gap =
      watch_.is_waiting ? 0 : std::min(seconds_since(watch_.last_checked), longest_gap_counted);
  watch_.last_checked = Clock::now();
  watch_.running += gap;
  watch_.silent += gap;
  u64 resident = memory_of(pid_).resident;
  if (resident == 0) death_ = keeper_->death_of(pid_);
  for (const pid_t interpreter : interpreters_) resident += memory_of(interpreter).resident;
  watch_.fault = passed_limit(resident);
}

std::optional<Outcome> WorkerProcess::passed_limit(u64 resident) const {
  if (auto fault = over_memory_limit(resident, leftovers_.bytes, limits_.memory)) return fault;
  if (limits_.timeout && watch_.running > *limits_.timeout)
    return {{Status::timeout,
             "it did not finish within the timeout of " + format_seconds(*limits_.timeout)}};
  if (limits_.timeout || watch_.silent <= longest_silence_) return std::nullopt;
  return {{Status::timeout, "it made no progress for " + format_seconds(longest_silence_) +
                                "; --timeout sets a limit in place of this one"}};
}

// Anything but a response to the awaited request is a crash.
std::optional<Response> WorkerProcess::next_response() try {
  if (watch_.fault) return Response{awaited_, RawReply{*watch_.fault}};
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

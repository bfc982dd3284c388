#include "worker/pool.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include <numeric>
#include <thread>

namespace loshu::host {
namespace {

// Small jobs take turns among many methods, and starting a worker would cost more than they do.
// But most of a tight limit is left for the job that is running, and the programs that it starts.
u64 most_idle_workers() {
  constexpr u64 wanted = 24, files_set_aside = 32;
  rlimit files{}, processes{};
  getrlimit(RLIMIT_NOFILE, &files);
  getrlimit(RLIMIT_NPROC, &processes);
  const u64 spare_files = files.rlim_cur - std::min<u64>(files.rlim_cur, files_set_aside);
  return std::min<u64>({wanted, spare_files / 8, processes.rlim_cur / 32});
}

}  // namespace

Pool::Pool(const FrontEnd& front_end, const Catalogue& catalogue, double longest_silence)
    : front_end_(front_end),
      catalogue_(catalogue),
      longest_silence_(longest_silence),
      most_idle_(most_idle_workers()) {}

void Pool::start_ahead() try { ahead_ = begin_to_start(); } catch (const FileError&) {
  // It is tried again when a worker is needed.
}

std::unique_ptr<WorkerProcess> Pool::take(const std::string& name, u64 memory_limit,
                                          bool is_large) {
  const auto held = [](const auto& entry) { return entry.second->leftovers().bytes; };
  while (std::transform_reduce(idle_.begin(), idle_.end(), u64{0}, std::plus(), held) >
         most_bytes_kept(memory_limit))
    idle_.erase(std::ranges::max_element(idle_, {}, held));

  const auto found = idle_.find(name);
  auto own = found != idle_.end() ? idle_.extract(found) : decltype(idle_)::node_type();
  while (idle_.size() > (is_large ? 0 : most_idle_)) idle_.erase(idle_.begin());
  return own ? std::move(own.mapped()) : start();
}

void Pool::keep(const std::string& name, std::unique_ptr<WorkerProcess> worker) {
  if (worker->rest()) idle_.emplace(name, std::move(worker));
}

bool Pool::has_past(const std::string& name) const {
  const auto found = idle_.find(name);
  return found != idle_.end() && found->second->has_past();
}

void Pool::rename(const std::string& name, const std::string& new_name) {
  if (auto entry = idle_.extract(name)) idle_.emplace(new_name, std::move(entry.mapped()));
}

void Pool::close() {
  if (keeper_) keeper_->dismiss();
  ahead_.reset();
  idle_.clear();
}

// If the system refuses, no idle worker is kept from then on. A shortage may also soon pass.
std::unique_ptr<WorkerProcess> Pool::start() {
  constexpr int most_tries = 50;
  for (int tries = 1;; ++tries) {
    try {
      auto worker = ahead_ ? std::move(ahead_) : begin_to_start();
      worker->await_start();
      return worker;
    } catch (const FileError& error) {
      if (error.code != EAGAIN && error.code != EMFILE && error.code != ENOMEM) throw;
      if (tries == most_tries)
        throw Error(fmt::format("{}; see the limits that `ulimit -a` shows", error.what()));
    }
    most_idle_ = 0;
    idle_.clear();
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

std::unique_ptr<WorkerProcess> Pool::begin_to_start() {
  if (!keeper_ || keeper_->has_gone()) {
    idle_.clear();
    keeper_ = Keeper::start(front_end_);
  }
  return std::make_unique<WorkerProcess>(keeper_, catalogue_, longest_silence_);
}

}  // namespace loshu::host

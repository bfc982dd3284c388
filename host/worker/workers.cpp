#include "worker/workers.hpp"

#include <fmt/format.h>
#include <boost/crc.hpp>

namespace loshu::host {

Workers::Workers(FrontEnd front_end, WorkerOptions options)
    : front_end_(std::move(front_end)),
      options_(std::move(options)),
      spare_(options_.in_process ? nullptr : start_worker()) {
  scan_plugins();
}

void Workers::send(std::vector<AnyRequest> requests, const Job& first, const OnRawReply& on_reply,
                   const OnProgress& on_progress) {
  if (options_.in_process) {
    const Answerer answerer{catalogue_, front_end_.output, [](Progress) {}, false};
    for (const AnyRequest& request : requests) {
      const RawReply reply = answerer.answer(request);
      on_reply(reply);
      if (!reply.is_orderly()) break;
    }
    return;
  }

  // `verify` asks every method these two, and starting a worker for each would take far longer.
  const bool shared = std::holds_alternative<ReadCorners>(requests[0]) ||
                      std::holds_alternative<TakeDigest>(requests[0]);
  const std::string method = shared ? "" : first.choice.method;
  // It is put back only if it stays fit, so an exception on the way ends it too.
  std::unique_ptr<WorkerProcess> worker = std::move(idle_[method]);
  idle_.erase(method);
  if (!worker) worker = spare_ ? std::move(spare_) : start_worker();

  // Small jobs take turns among many methods, and starting a worker would cost more than they do.
  // Beside a large job it costs nothing, and the others' memory is better given back.
  constexpr u64 most_workers = 24, large_order = 16'000;
  if (first.order >= large_order && !std::holds_alternative<AskClaims>(requests[0])) stop_idle();
  if (idle_.size() == most_workers) idle_.erase(idle_.begin());

  if (worker->run(std::move(requests), first.settings, on_reply, on_progress))
    idle_[method] = std::move(worker);
}

std::unique_ptr<WorkerProcess> Workers::start_worker() const {
  return std::make_unique<WorkerProcess>(front_end_, catalogue_, options_.longest_silence);
}

void Workers::stop_idle() {
  for (const auto& [method, worker] : idle_) worker->kill();
  idle_.clear();
}

const std::string& Workers::hash_of(const std::string& method) {
  std::string& hash = hashes_[method];
  if (const MethodInfo* info = hash.empty() ? catalogue_.find(method) : nullptr) {
    boost::crc_optimal<64, 0x42f0'e1eb'a9ea'3693, ~u64{0}, ~u64{0}, true, true> crc64_xz;
    const std::string bytes = read_file(info->path);
    crc64_xz.process_bytes(bytes.data(), bytes.size());
    hash = fmt::format("{:016x}", crc64_xz.checksum());
  }
  return hash;
}

}  // namespace loshu::host

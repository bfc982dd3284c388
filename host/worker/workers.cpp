#include "worker/workers.hpp"

#include <fmt/format.h>
#include <boost/crc.hpp>

namespace loshu::host {

Workers::Workers(FrontEnd front_end, WorkerOptions options)
    : front_end_(std::move(front_end)),
      options_(std::move(options)),
      spare_(options_.in_process ? nullptr : std::make_unique<WorkerProcess>(front_end_)),
      catalogue_(scan_plugins(front_end_, options_)) {}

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
  Assigned worker = take_worker(shared ? "" : first.choice.method);

  // Small jobs take turns among many methods, and starting a worker would cost more than they do.
  // Beside a large job it costs nothing, and the others' memory is better given back.
  constexpr u64 most_idle = 23, large_order = 16'000;
  const bool builds = !std::holds_alternative<AskClaims>(requests[0]);
  keep_only(builds && first.order >= large_order ? 0 : most_idle);

  const Limits limits{first.settings.timeout, first.settings.memory, options_.longest_silence};
  if (worker.process->run(std::move(requests), limits, on_reply, on_progress))
    idle_.push_front(std::move(worker));
}

Workers::Assigned Workers::take_worker(const std::string& method) {
  if (const auto found = std::ranges::find(idle_, method, &Assigned::method);
      found != idle_.end()) {
    Assigned worker = std::move(*found);
    idle_.erase(found);
    return worker;
  }
  Assigned worker{method, spare_ ? std::move(spare_) : std::make_unique<WorkerProcess>(front_end_)};
  worker.process->give(catalogue_);
  return worker;
}

void Workers::keep_only(std::size_t count) {
  if (idle_.size() <= count) return;
  const auto first = std::next(idle_.begin(), static_cast<std::ptrdiff_t>(count));
  std::for_each(first, idle_.end(), [](const Assigned& worker) { worker.process->kill(); });
  idle_.erase(first, idle_.end());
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

#include <loshu/orders.hpp>

#include "loader/instance.hpp"
#include "loader/library.hpp"
#include "support/files.hpp"
#include "worker/job.hpp"
#include "worker/meter.hpp"
#include "worker/probes.hpp"

#include <fcntl.h>
#include <fmt/format.h>

namespace loshu::host {
namespace {

constexpr u64 picture_side = 48;
constexpr double shortest_timed_seconds = 0.005;

std::string reason_for(const Verdict& verdict) {
  const Problem& first = verdict.problems.front();
  if (first.kind == "unstable") return "unstable: " + first.message;
  if (verdict.holds.has_all(normal_magic)) return first.message;
  if (verdict.least == 0 && verdict.greatest == 0)
    return "it wrote nothing, or only 0; values start at 1";
  return verdict.headline();
}

class Execution {
 public:
  Execution(const Job& job, const Catalogue& catalogue, int standard_output,
            const Heartbeat& heartbeat)
      : job_(job),
        standard_output_(standard_output),
        heartbeat_(heartbeat),
        pulse_(heartbeat),
        environment_{catalogue, job.folder, job.settings.memory,
                     [this](double fraction) { pulse_.beat(fraction); }} {}

  Reply run() {
    try {
      dispatch();
    } catch (const Fault& fault) {
      set_fault(fault);
    } catch (const FileError& error) {
      reply_.detail = error.code;
      set_fault(current_fault());
    } catch (...) {
      set_fault(current_fault());
    }
    reply_.methods_used = methods_used();
    return std::move(reply_);
  }

 private:
  void set_fault(const Fault& fault) {
    static_cast<Outcome&>(reply_.record) = {fault.status, fault.what()};
  }

  Words methods_used() const {
    return {environment_.methods_used.begin(), environment_.methods_used.end()};
  }

  std::unique_ptr<Instance> request() {
    environment_.memory_held = 0;
    return std::make_unique<Instance>(environment_, job_.choice, job_.order);
  }

  std::unique_ptr<Instance> opened() {
    auto instance = request();
    instance->open();
    return instance;
  }

  void dispatch() {
    switch (job_.task) {
      case Task::describe: reply_.detail = describe_library(job_.path); return;
      case Task::supports: reply_.record.claims = request()->claims(); return;
      case Task::refusals: return collect_refusals();
      case Task::verify: return time_verification();
      case Task::write: return write();
      case Task::corners: return read_corners();
      case Task::digest: reply_.detail = digest_of(*opened()); return;
      case Task::tiling: return probe_tiling([&] { return opened(); });
      case Task::sample_lines: return probe_lines(Metered(*opened(), pulse_));
    }
  }

  void collect_refusals() {
    for (const u64 order : job_.orders) {
      environment_.methods_used.clear();
      try {
        const Instance accepted(environment_, job_.choice, order);
      } catch (const Fault& fault) {
        if (fault.status != Status::unsupported) throw;
        reply_.refusals.push_back({order, fault.what(), methods_used()});
      }
    }
  }

  // Refuses what will not fit before the plugin builds anything.
  VerifyOptions open_for_verifying(Instance& instance) {
    VerifyOptions options = job_.settings.verify_options();
    reply_.record.claims = instance.claims();
    options.claims =
        job_.required | (options.properties.empty() ? Properties{} : reply_.record.claims);
    instance.reserve_memory();
    options.memory_held = environment_.memory_held;
    check_memory(job_.order, options);
    instance.open();
    options.memory_held = environment_.memory_held;  // its bases may have built squares too
    return options;
  }

  void judge(const Verdict& verdict) {
    reply_.record.judgement.emplace(verdict);
    if (verdict.passes()) return;
    reply_.record.status = Status::fail;
    reply_.record.reason = reason_for(verdict);
  }

  void time_verification() {
    auto instance = request();  // loads the libraries, which is not the method's time
    reset_peak_memory();
    Timing timing;
    unsigned runs = 0;
    u64 first_digest = 0;
    while (true) {
      const auto start = Clock::now();
      const VerifyOptions options = open_for_verifying(*instance);
      const double opening = seconds_since(start);
      const Metered square(*instance, pulse_);
      Verdict verdict = verify(square, options);
      timing.wall += seconds_since(start);
      timing.construct_cpu += opening + square.seconds();
      if (runs++ == 0) first_digest = verdict.digest;
      if (verdict.digest != first_digest)
        verdict.problems.insert(verdict.problems.begin(), changed_digest());
      if (!job_.loop || !verdict.passes() || timing.wall >= shortest_timed_seconds) {
        judge(verdict);
        break;
      }
      instance.reset();
      instance = request();
    }
    timing.wall_min = timing.wall /= runs;
    timing.construct_cpu /= runs;
    timing.peak_bytes = peak_memory();
    reply_.record.timing = timing;
    if (job_.picture) reply_.record.picture = sample_of(*instance, instance->whole(), picture_side);
  }

  void write() {
    const auto instance = request();
    const Metered square(*instance, pulse_);
    std::optional<Verdict> verdict;
    if (job_.verify_first) judge(verdict.emplace(verify(square, open_for_verifying(*instance))));
    if (reply_.record.status != Status::pass && !job_.path.empty()) return;
    instance->open();

    const File output = job_.path.empty() ? File::duplicate(standard_output_, "standard output")
                                          : File(job_.path, O_WRONLY);
    const auto sink = [&](std::string_view bytes) {
      heartbeat_(square.passes(), true);
      output.write(bytes);
      heartbeat_(square.passes(), false);
    };
    WriteOptions options = job_.writing;
    options.threads = job_.settings.threads;
    if (write_square(square, verdict ? &*verdict : nullptr, options, sink) || !verdict) return;
    verdict->problems.insert(verdict->problems.begin(),
                             {"unstable", "the cells written differ from the cells verified"});
    judge(*verdict);
  }

  u64 digest_of(const Square& square) {
    return canonical_digest(Metered(square, pulse_), job_.settings.threads);
  }

  // A square that had to be built whole gives its digest too, so that it is built only once.
  void read_corners() {
    const auto instance = opened();
    const Corners corners(*instance);
    const unsigned aspect = corners.least().number();
    const bool built = !environment_.catalogue.get(job_.choice.method).fills_tiles;
    reply_.detail = {{"aspect", aspect}, {"digest", built ? Json(digest_of(*instance)) : Json()}};
    for (const Wide value : corners.openings[aspect])
      reply_.detail["opening"].push_back(static_cast<u64>(value));
  }

  const Job& job_;
  int standard_output_;
  const Heartbeat& heartbeat_;
  Pulse pulse_;
  Environment environment_;
  Reply reply_;
};

}  // namespace

Reply execute(const Job& job, const Catalogue& catalogue, int standard_output,
              const Heartbeat& heartbeat) {
  return Execution(job, catalogue, standard_output, heartbeat).run();
}

}  // namespace loshu::host

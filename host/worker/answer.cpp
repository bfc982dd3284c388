// Inside a worker: a function for each kind of request.
#include "loader/instance.hpp"
#include "loader/interpreters.hpp"
#include "support/files.hpp"
#include "worker/meter.hpp"
#include "worker/probes.hpp"
#include "worker/wire.hpp"

#include <loshu/picture.hpp>

#include <unistd.h>

namespace loshu::host {
namespace {

// A call to an interpreter costs as much as several thousand of its cells.
constexpr u64 interpreted_tile_rows = 512;

// Each function fills in its answer as it goes, and returns or throws the outcome.
class Answering {
 public:
  Answering(const Answerer& answerer, const Job& job)
      : answerer_(answerer),
        job_(job),
        progress_(answerer.on_progress),
        environment_{answerer.catalogue, job.folder, job.settings.memory,
                     [this](double done) { progress_.report(done); }} {}

  const std::set<std::string>& methods_used() const { return environment_.methods_used; }

  Outcome operator()(const Describe& request, MethodInfo& method) {
    method = describe_method(request.path, request.bridge);
    return {};
  }

  Outcome operator()(const AskClaims& /*request*/, Properties& claims) {
    Outcome refusal;
    if (const auto instance = if_supported(job_.choice, job_.order, refusal))
      claims = instance->claims();
    return refusal;
  }

  Outcome operator()(const FindSupport& request, std::monostate /*nothing*/) {
    Outcome refusal;
    for (const u64 order : request.orders) {
      for (const Choice& variant : request.variants) {
        if (if_supported(variant, order, refusal)) return {};
        progress_.report(0);
      }
    }
    return refusal;
  }

  Outcome operator()(const Verify& request, Measurement& found) {
    constexpr u64 picture_side = 48;
    constexpr double shortest_timed_seconds = 0.005;
    // This loads the libraries, which is not the method's time.
    Outcome refusal;
    auto instance = if_supported(job_.choice, job_.order, refusal);
    if (!instance) return refusal;
    thread_local PeakMemory peak_memory;
    peak_memory.reset();
    Timing timing{.note = answerer_.catalogue.get(job_.choice.method).timing_note};
    Verdict verdict;
    double wall = 0, building = 0;
    unsigned runs = 0;
    for (u64 first_digest = 0;; instance.reset(), instance = supported()) {
      const auto start = work_time();
      found.claims = instance->claims();
      VerifyOptions options = open_for_verifying(*instance);
      const Metered square(*instance, progress_);
      double filling = 0;  // later passes would make a method pay for having properties
      options.around_first_pass = [&](const auto& pass) {
        const double before = square.seconds();
        pass();
        filling = square.seconds() - before;
      };
      // So that a picture is of the very cells that were verified.
      const Sampler sampler(square, request.with_picture ? picture_side : 0);
      verdict = verify_with_advice(sampler, options);
      wall += seconds_since(start, work_time());
      if (request.with_picture) found.picture = Picture::of(sampler.sample());
      timing.construct_cpu += opening_seconds_ + square.seconds();
      building += opening_seconds_ + filling / verdict.threads;
      if (runs++ == 0) first_digest = verdict.digest;
      if (verdict.digest != first_digest) mark_unstable(verdict);
      if (!request.loop || !verdict.passes() || wall >= shortest_timed_seconds) break;
    }
    timing.wall = {wall / runs, wall / runs};
    timing.build = {{building / runs, building / runs}, verdict.threads};
    timing.construct_cpu /= runs;
    timing.peak_bytes = peak_memory.read();
    if (const auto left = answerer_.bytes_left_by_others)
      if (auto fault = over_memory_limit(timing.peak_bytes, *left, job_.settings.memory))
        return *fault;

    found.timing = timing;
    return outcome_of(found.verdict.emplace(std::move(verdict)));
  }

  Outcome operator()(const Write& request, Write::Answer& written) try {
    const auto instance = supported();
    const Metered metered(*instance, progress_);
    const ProgressionView square(metered, request.options.values);
    Outcome outcome;
    if (request.verify_first) {
      const VerifyOptions options = open_for_verifying(*instance);
      const bool is_as_built = request.options.values == Progression{};
      written.verdict =
          verify_with_advice(metered, options, is_as_built ? request.required : Properties{});
      if (request.digest && request.digest != written.verdict->digest)
        return {Status::error, "it now gives another square than the one that was recorded"};
      outcome = outcome_of(*written.verdict);
      if (!is_as_built && (outcome.passed() || request.even_if_wrong)) {
        const Outcome on_values =
            verify_on_values(square, options, request.required, written.on_values.emplace());
        if (outcome.passed()) outcome = on_values;
      }
      if (!outcome.passed() && !request.even_if_wrong) return outcome;
    }
    instance->open();

    File file = File::duplicate(request.output, "the output");
    const auto sink = [&](std::string_view bytes) {
      answerer_.on_progress({metered.passes(), true});
      file.write(bytes);
      answerer_.on_progress({metered.passes(), false});
    };
    WriteOptions options = request.options;
    options.threads = threads();
    const auto& shown = written.on_values ? written.on_values : written.verdict;
    const bool as_verified = write_square(square, shown ? &*shown : nullptr, options, sink);
    file.close();
    if (as_verified || !written.verdict) return outcome;
    mark_unstable(*written.verdict, "the cells written differ from the cells verified");
    return outcome_of(*written.verdict);
  } catch (const FileError& error) {
    written.write_error = error.code;
    throw;
  }

  Outcome operator()(const Explain& request, Explain::Answer& shown) {
    const auto instance = supported();
    const Sampler sampler(*instance, job_.order);
    const Verdict& verdict = shown.verdict.emplace(
        verify_with_advice(sampler, open_for_verifying(*instance), request.required));
    const Diagram square = Diagram::of("The finished square.", job_.order, sampler.sample().cells);
    shown.stages = instance->stages();
    shown.has_stages = !shown.stages.empty();
    if (!shown.has_stages) shown.stages = {square};
    if (verdict.passes()) probe_last_stage(shown.stages.back(), square);
    return outcome_of(verdict);
  }

  Outcome operator()(const Identify& request, Identify::Answer& found) {
    for (const Choice& variant : request.variants) {
      Outcome refusal;
      const auto instance = if_supported(variant, job_.order, refusal);
      if (instance) instance->open();
      found.push_back(instance ? std::optional(identity_of(*instance)) : std::nullopt);
    }
    return {};
  }

  Outcome operator()(const TakeDigest& /*request*/, u64& digest) {
    digest = digest_of(*opened());
    return {};
  }

  Outcome operator()(const ProbeTiling& request, std::monostate /*nothing*/) {
    const auto open = [&](u64 order) {
      auto instance = Instance::of(environment_, job_.choice, order);
      instance->open();
      return instance;
    };
    probe_tiling(open, job_.order, request.other_order);
    probe_crossing(*open(job_.order));
    return {};
  }

  Outcome operator()(const ProbeShape& request, std::optional<Rect>& /*smaller*/) {
    probe_shape(Metered(*opened(), progress_), request.part);
    return {};
  }

  Outcome operator()(const ProbeLine& request, std::optional<Rect>& suspect) {
    probe_line(Metered(*opened(), progress_), request.part, suspect);
    return {};
  }

 private:
  std::unique_ptr<Instance> if_supported(const Choice& choice, u64 order, Outcome& refusal) {
    environment_.memory_held = 0;
    return Instance::if_supported(environment_, choice, order, refusal);
  }

  // Throws if the method declines.
  std::unique_ptr<Instance> supported() {
    environment_.memory_held = 0;
    return Instance::of(environment_, job_.choice, job_.order);
  }

  std::unique_ptr<Instance> opened() {
    auto instance = supported();
    instance->open();
    return instance;
  }

  // A bridge may start an interpreter for each thread, and those must not fill the memory limit.
  unsigned threads() const {
    constexpr u64 bytes_for_each = u64{96} << 20;
    const unsigned wanted = job_.settings.threads;
    if (interpreters().empty()) return wanted;
    return static_cast<unsigned>(
        std::clamp<u64>(job_.settings.memory / bytes_for_each, 1, threads_or_all(wanted)));
  }

  // Refuses what will not fit before the plugin builds anything.
  VerifyOptions open_for_verifying(Instance& instance) {
    VerifyOptions options = job_.settings.verify_options();
    options.threads = threads();
    if (!interpreters().empty()) options.tile_rows = interpreted_tile_rows;
    const Properties claims = instance.claims();
    options.claims = options.properties.empty() ? Properties{} : claims;
    instance.reserve_memory();
    options.memory_held = environment_.memory_held;
    check_memory(instance.order(), options);
    const auto start = work_time();
    instance.open();
    opening_seconds_ = seconds_since(start, work_time());
    options.memory_held = environment_.memory_held;  // its bases may have built squares too
    return options;
  }

  Identity identity_of(const Square& square) {
    const Corners corners(square);
    Identity found{corners.least(), corners.openings[corners.least().number()], {}, {}};
    if (job_.order <= largest_kinship_order && !job_.settings.properties.empty()) {
      const Verdict verdict = verify(square, {.properties = normal_magic});
      found.canonical_digest = verdict.canonical_digest;
      found.kinship = verdict.kinship;
    } else if (!answerer_.catalogue.get(job_.choice.method).fills_tiles) {
      found.canonical_digest = digest_of(square);
    }
    return found;
  }

  u64 digest_of(const Square& square) {
    return canonical_digest(Metered(square, progress_), threads());
  }

  const Answerer& answerer_;
  const Job& job_;
  ThrottledProgress progress_;
  Environment environment_;
  double opening_seconds_ = 0;  // of the last square opened for verifying
};

}  // namespace

RawReply Answerer::answer(const AnyRequest& request) const {
  // A plugin's child that forgets to exit comes back here too. It must neither reply nor write.
  const auto end_forked_copy = [original = getpid()] {
    if (getpid() != original) _exit(127);
  };
  Answerer guarded = *this;
  guarded.on_progress = [&](Progress progress) {
    end_forked_copy();
    on_progress(progress);
  };
  const auto reply_to = [&]<class Request>(const Request& typed) {
    Answering answering(guarded, typed.job);
    typename Request::Answer found{};
    Outcome outcome;
    try {
      outcome = answering(typed, found);
    } catch (...) {
      outcome = outcome_of_exception();
    }
    end_forked_copy();
    const auto& used = answering.methods_used();
    return RawReply{std::move(outcome), encode(found), {used.begin(), used.end()}};
  };
  return std::visit(reply_to, request);
}

}  // namespace loshu::host

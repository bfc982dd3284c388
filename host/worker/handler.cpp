#include "worker/handler.hpp"

#include "loader/instance.hpp"
#include "loader/measure.hpp"
#include "support/files.hpp"
#include "worker/meter.hpp"
#include "worker/optimizer.hpp"
#include "worker/probes.hpp"
#include "worker/serialize.hpp"

#include <loshu/internal/picture.hpp>

#include <unistd.h>

#include <bit>

namespace loshu::host {
namespace {

// A function for each kind of request. It fills in its answer as it goes, and returns or throws the
// outcome.
class Handler {
 public:
  Handler(const HandlerContext& context, const Job& job)
      : context_(context),
        job_(job),
        progress_(context.on_progress),
        environment_{context.catalogue, job.folder, job.settings.memory,
                     [this](double done) { progress_.report(done); },
                     std::cref(context.on_file_used)} {}

  const std::set<std::string>& methods_used() const { return environment_.methods_used; }

  Outcome operator()(const Describe& request, PluginDescription& plugin) {
    plugin = describe_plugin(request.path, request.bridge);
    return {};
  }

  Outcome operator()(const AskClaims& /*request*/, Properties& claims) {
    Outcome refusal;
    if (const auto instance = try_create(job_.variant, refusal)) claims = instance->claims();
    return refusal;
  }

  Outcome operator()(const FindSupport& request, std::monostate /*nothing*/) {
    Outcome refusal;
    for (const Job& job : request.candidates) {
      if (Instance::try_create(environment_, job.variant, job.shape, refusal)) return {};
      progress_.report(0);
    }
    return refusal;
  }

  Outcome operator()(const Verify& request, JobResult& found) {
    constexpr double shortest_timed_seconds = 0.005;
    environment_.on_output = [&found](std::string_view text, u64 faulty_line) {
      found.output = ProgramOutput::of(text, faulty_line);
    };
    Outcome refusal;
    auto instance = try_create(job_.variant, refusal);  // loading is not timed
    if (!instance) return refusal;
    const auto renew_instance = [&] {
      instance.reset();  // first, or two whole squares could be in memory at once
      instance = create();
    };
    // A new worker's first run is slower, so one that is to be timed is preceded by a warm-up.
    thread_local bool is_warm = false;
    if (Timing ignored; !std::exchange(is_warm, true) && request.loop) {
      verify_once(*instance, request, found, ignored);
      renew_instance();
    }
    thread_local PeakMemory peak_memory;
    peak_memory.reset();
    Timing timing{.note = context_.catalogue.get(job_.variant.method).timing_note};
    Verdict verdict = verify_once(*instance, request, found, timing);
    unsigned runs = 1;
    for (; request.loop && verdict.passes() && timing.wall.median < shortest_timed_seconds;
         ++runs) {
      renew_instance();
      const u64 digest = verdict.digest;
      verdict = verify_once(*instance, request, found, timing);
      if (verdict.digest != digest) mark_unstable(verdict);
    }
    // verify_once has added up the times of the runs. Their mean is the one sample.
    for (Times* times : {&timing.wall, &timing.build}) {
      times->median /= runs;
      times->least = times->median;
    }
    timing.construct_cpu /= runs;
    timing.threads = verdict.threads;
    timing.peak_bytes = peak_memory.read();
    if (context_.is_worker_process && timing.peak_bytes > job_.settings.memory)
      return out_of_memory(job_.settings.memory);

    found.timing = timing;
    if (verdict.passes()) found.output.reset();
    if (found.output && job_.shape.is_square() && job_.shape.side() <= ProgramOutput::largest_order)
      found.output->cells = cells_of(*instance);
    if (request.with_stages && verdict.passes()) {
      std::vector<Diagram> stages = instance->stages();
      if (!stages.empty())
        probe_last_stage(stages.back(), Diagram::of("", job_.shape.side(), cells_of(*instance)));
      found.stages = std::move(stages);
    }
    return outcome_of(found.verdict.emplace(std::move(verdict)));
  }

  Outcome operator()(const TakeMeasure& request, std::vector<Number>& values) {
    const Measure measure(environment_, request.measure);
    for (u64 first = 0; first < request.cells.size(); first += job_.shape.cell_count()) {
      values.push_back(measure.of(job_.shape, &request.cells[first]));
      progress_.report(0);
    }
    return {};
  }

  Outcome operator()(const Optimize& request, Optimize::Answer& tried) {
    tried = optimize(request, Measure(environment_, request.measure), context_.on_progress);
    return {};
  }

  Outcome operator()(const Write& request, Write::Answer& written) try {
    const auto instance = create();
    const MeteredSquare metered(*instance, progress_);
    const ProgressionView square(metered, request.options.values);
    Outcome outcome;
    if (request.verify_first) {
      const VerifyOptions options = open_for_verifying(*instance);
      const bool is_as_built = request.options.values == Progression{};
      written.verdict =
          verify_with_advice(metered, options, is_as_built ? request.required : Properties{});
      if (request.digest && request.digest != written.verdict->digest)
        return {Status::error, "it now gives another " + noun_for(job_.shape.kind()) +
                                   " than the one that was recorded"};
      outcome = outcome_of(*written.verdict);
      if (!is_as_built && (outcome.passed() || request.even_if_wrong)) {
        const Outcome on_values = verify_on_values(square, request.options.values.scale, options,
                                                   request.required, written.on_values.emplace());
        if (outcome.passed()) outcome = on_values;
      }
      if (!outcome.passed() && !request.even_if_wrong) return outcome;
    }
    instance->open();

    File file = File::duplicate(request.output, "the output");
    const auto sink = [&](std::string_view bytes) {
      context_.on_progress({metered.passes(), true});
      file.write(bytes);
      context_.on_progress({metered.passes(), false});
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
    const auto instance = create();
    const Sampler sampler(*instance, job_.shape.side());
    const Verdict& verdict = shown.verdict.emplace(
        verify_with_advice(sampler, open_for_verifying(*instance), request.required));
    const Diagram square =
        Diagram::of("The finished square.", job_.shape.side(), sampler.sample().cells);
    shown.stages = instance->stages();
    shown.has_stages = !shown.stages.empty();
    if (!shown.has_stages) shown.stages = {square};
    if (verdict.passes()) probe_last_stage(shown.stages.back(), square);
    return outcome_of(verdict);
  }

  Outcome operator()(const Identify& request, Identify::Answer& found) {
    for (const Variant& variant : request.variants) {
      Outcome refusal;
      const auto instance = try_create(variant, refusal);
      if (instance) instance->open();
      found.push_back(instance ? std::optional(identify(*instance)) : std::nullopt);
    }
    return {};
  }

  Outcome operator()(const TakeDigest& /*request*/, u64& digest) {
    digest = digest_of(*create_and_open());
    return {};
  }

  Outcome operator()(const ProbeTiling& request, std::monostate /*nothing*/) {
    const auto open = [&](Shape shape) {
      auto instance = Instance::create(environment_, job_.variant, shape);
      instance->open();
      return instance;
    };
    probe_crossing(*open(job_.shape));
    probe_tiling(open, job_.shape, request.other_shape, max_declared(&MethodInfo::call_cost));
    return {};
  }

  Outcome operator()(const ProbePart& request, std::optional<Rect>& suspect) {
    const auto instance = create_and_open();
    const MeteredSquare square(*instance, progress_);
    if (request.test == ProbePart::Test::same_cells) {
      probe_large_tile(square, request.part);
    } else {
      probe_line(square, request.part, cells_per_call(), suspect);
    }
    return {};
  }

 private:
  std::unique_ptr<Instance> try_create(const Variant& variant, Outcome& refusal) {
    environment_.memory_held = 0;
    return Instance::try_create(environment_, variant, job_.shape, refusal);
  }

  std::unique_ptr<Instance> create() {
    environment_.memory_held = 0;
    return Instance::create(environment_, job_.variant, job_.shape);
  }

  std::unique_ptr<Instance> create_and_open() {
    auto instance = create();
    instance->open();
    return instance;
  }

  // The greatest cost that the job's method, or any base that it has asked for, declares.
  u64 max_declared(u64 MethodInfo::*cost) const {
    u64 result = 0;
    for (const std::string& name : methods_used())
      result = std::max(result, context_.catalogue.get(name).*cost);
    return result;
  }

  // The least tile in which a call's fixed cost is a small share of the time.
  u64 cells_per_call() const { return std::bit_ceil(8 * max_declared(&MethodInfo::call_cost)); }

  unsigned threads() const {
    const u64 bytes_per_thread = std::max<u64>(max_declared(&MethodInfo::bytes_per_thread), 1);
    return static_cast<unsigned>(std::clamp<u64>(job_.settings.memory / bytes_per_thread, 1,
                                                 threads_or_all(job_.settings.threads)));
  }

  // Refuses what will not fit before the plugin builds anything.
  VerifyOptions open_for_verifying(Instance& instance) {
    VerifyOptions options = job_.settings.verify_options();
    options.threads = threads();
    options.tile_rows = std::max(options.tile_rows, cells_per_call() / options.tile_cols);
    const Properties claims = instance.claims();
    options.claims = options.properties.empty() ? Properties{} : claims;
    instance.reserve_memory();
    options.memory_held = environment_.memory_held;
    check_memory(instance.shape(), options);
    const auto start = work_time();
    instance.open();
    opening_seconds_ = seconds_since(start, work_time());
    options.memory_held = environment_.memory_held;  // its bases may have built squares too
    return options;
  }

  // Adds the times of this run to `totals`.
  Verdict verify_once(Instance& instance, const Verify& request, JobResult& found, Timing& totals) {
    constexpr u64 picture_side = 48;
    const auto start = work_time();
    found.claims = instance.claims();
    VerifyOptions options = open_for_verifying(instance);
    const MeteredSquare square(instance, progress_);
    // Only the first pass counts as building, or a method would pay for having properties to test.
    double first_pass_seconds = 0;
    options.around_first_pass = [&](const auto& pass) {
      const double before = square.seconds();
      pass();
      first_pass_seconds = square.seconds() - before;
    };
    // The picture and the measures are of the very cells that were verified.
    const Sampler sampler(square, request.with_picture ? picture_side : 0);
    const Sampler whole(sampler, request.with_cells ? largest_order : 0);
    Verdict verdict = verify_with_advice(whole, options, job_.settings.required);
    totals.wall.median += seconds_since(start, work_time());
    totals.build.median += opening_seconds_ + first_pass_seconds / verdict.threads;
    totals.construct_cpu += opening_seconds_ + square.seconds();
    if (request.with_picture) found.picture = Picture::of(sampler.sample());
    const std::vector<u64> cells = whole.sample().cells;
    found.cells.assign(cells.begin(), cells.end());
    return verdict;
  }

  // Where kinship is not wanted or the square is too large, a few corner cells stand for it. One
  // that is built whole is digested now, so that it need not be built again.
  Signature identify(const Square& square) {
    if (job_.shape.side() <= largest_kinship_order && !job_.settings.properties.empty())
      return signature_of(square, verify(square, {.properties = normal_magic}));
    const Corners corners(square);
    Signature found{corners.least(), corners.openings[corners.least().number()], {}, {}};
    if (!context_.catalogue.get(job_.variant.method).fills_tiles)
      found.canonical_digest = digest_of(square);
    return found;
  }

  u64 digest_of(const Square& square) {
    return canonical_digest(MeteredSquare(square, progress_), threads());
  }

  const HandlerContext& context_;
  const Job& job_;
  ThrottledProgress progress_;
  Environment environment_;
  double opening_seconds_ = 0;  // of the last square opened for verifying
};

}  // namespace

RawReply handle_request(const AnyRequest& request, const HandlerContext& context) {
  // A plugin's child that forgets to exit comes back here too. It must neither reply nor write.
  const auto end_forked_copy = [original = getpid()] {
    if (getpid() != original) _exit(127);
  };
  HandlerContext guarded = context;
  guarded.on_progress = [&](const Progress& progress) {
    end_forked_copy();
    context.on_progress(progress);
  };
  const auto reply_to = [&]<class Request>(const Request& typed) {
    Handler handler(guarded, typed.job);
    typename Request::Answer found{};
    Outcome outcome;
    try {
      outcome = handler(typed, found);
    } catch (...) {
      outcome = outcome_of_exception();
    }
    end_forked_copy();
    const auto& used = handler.methods_used();
    return RawReply{std::move(outcome), serialize(found), {used.begin(), used.end()}};
  };
  return std::visit(reply_to, request);
}

}  // namespace loshu::host

#include "runner/runner.hpp"

#include "support/grouping.hpp"

namespace loshu::host {
namespace {

constexpr std::size_t min_measured_queue = 8, max_measured_queue = 2048;
// The stages of every job would swamp an experiment's records.
constexpr u64 max_jobs_with_stages = 100;

// With repeats, a job's first run is not timed: it gives the verdict, and is the warm-up. These
// rounds follow it.
unsigned timed_rounds(const Settings& settings) {
  return settings.repeats > 1 ? settings.repeats : 0;
}

// A job's share of the progress bar, in cells. Even the smallest takes as long as a few thousand.
double work_of(Shape shape) { return static_cast<double>(shape.cell_count()) + 4000; }

// With under 200 small jobs, running in parallel saves little and disturbs their times.
bool has_many_small_jobs(const Experiment& experiment) {
  constexpr u64 many = 200;
  u64 count = 0;
  for (const Shape shape : experiment.shapes) {
    if (is_small(shape)) count += experiment.jobs_at(shape);
    if (count >= many) return true;
  }
  return false;
}

// How many further passes the properties need is not known ahead, so the bar covers only the first.
std::string progress_caption(const Job& job, double passes) {
  if (passes <= 1) return job.title();
  const auto percent = static_cast<u64>(passes * 100);
  return fmt::format("properties: {}% of pass {}", percent % 100, percent / 100 + 1);
}

}  // namespace

void Runner::run(const std::vector<ShapeGroup>& groups) {
  for (const ShapeGroup& group : groups)
    work_left_ += work_of(group.shape) *
                  static_cast<double>(group.jobs * (timed_rounds(group.experiment->settings) + 1));
  for (const auto its_groups : group_adjacent(std::span(groups), &ShapeGroup::experiment)) {
    const Experiment& experiment = *its_groups[0].experiment;
    const bool has_many = has_many_small_jobs(experiment);
    pictures_ = PictureQuota(experiment);
    stages_left_ = experiment.settings.stages ? max_jobs_with_stages : 0;
    measurer_.reset();
    measured_queue_limit_ = min_measured_queue;
    if (!experiment.settings.measures.empty())
      measurer_.emplace(plugins_, experiment.settings, experiment.folder);
    for (const ShapeGroup& group : its_groups) {
      group.for_each_job([&](Job&& job) {
        const bool is_parallel = has_many && !job.is_timed() && !wants_stages(job);
        const bool with_picture =
            pictures_.may_keep_one(group.shape) || options_.wants_picture(job);
        enqueue(std::move(job), with_picture, is_parallel);
      });
    }
    run_queue();
  }
}

// Runs the queue first, if this job cannot join it.
void Runner::enqueue(Job&& job, bool with_picture, bool is_parallel) {
  // A race is the repeated jobs of one shape, timed in turns. None is recorded until its last
  // round, so its size is capped.
  constexpr std::size_t max_in_race = 24;
  // With many methods, not all can keep a worker. A longer queue gives a new worker several jobs.
  const auto max_parallel =
      std::clamp<std::size_t>(16 * plugins_.catalogue().methods().size(), 2048, 16'384);
  if (!queue_.empty()) {
    const bool joins_parallel =
        is_parallel && is_queue_parallel_ &&
        queue_.size() < (measurer_ ? measured_queue_limit_ : max_parallel) && !backlog_.is_full();
    const bool joins_race = timed_rounds(job.settings) > 0 &&
                            job.shape == queue_[0].request.job.shape && queue_.size() < max_in_race;
    if (!joins_parallel && !joins_race) run_queue();
  }
  is_queue_parallel_ = is_parallel;
  QueuedJob& queued = queue_.emplace_back();
  if (storage_ != nullptr) queued.record = storage_->kept_record(job);
  queued.is_kept = queued.record.has_value();
  queued.is_measured = queued.is_kept || !measurer_;
  const bool with_cells = !queued.is_measured && measurer_->wants_cells(job.shape);
  if (with_cells) backlog_.add(job.shape);
  const bool with_stages = wants_stages(job);
  queued.request = {.job = std::move(job),
                    .with_picture = with_picture,
                    .with_cells = with_cells,
                    .with_stages = with_stages};
}

void Runner::run_queue() {
  if (queue_.empty()) return;
  if (is_queue_parallel_) {
    run_in_parallel();
  } else {
    run_in_turns();
  }
  queue_.clear();
  backlog_ = {};
}

void Runner::run_in_parallel() {
  std::vector<AnyRequest> requests;
  std::vector<QueuedJob*> queued_by_request;
  for (QueuedJob& job : queue_) {
    if (job.is_kept) continue;
    requests.emplace_back(std::move(job.request));
    queued_by_request.push_back(&job);
  }
  auto next = queue_.begin();
  Shape shape = requests.empty() ? Shape() : job_of(requests[0]).shape;
  const auto deliver_finished = [&] {
    for (; next != queue_.end() && next->record && next->is_measured; ++next) {
      shape = next->record->shape;
      work_left_ -= work_of(shape);
      if (!next->is_kept) work_done_ += work_of(shape);
      deliver(*next);
    }
    flush();
    show_progress(0, title_of(shape));
  };
  const auto keep = [&](std::size_t index, Record&& record) {
    queued_by_request[index]->record = std::move(record);
  };
  const auto start = Clock::now();
  plugins_.run_jobs(requests, keep, deliver_finished);
  measured_queue_limit_ =
      std::clamp(seconds_since(start) < 1 ? 2 * requests.size() : requests.size() / 2,
                 min_measured_queue, max_measured_queue);
  measure_queue(deliver_finished);
  deliver_finished();
}

void Runner::measure_queue(const std::function<void()>& before_wait) {
  if (!measurer_) return;
  std::vector<SquareToMeasure> squares;
  std::vector<QueuedJob*> queued_by_square;
  for (QueuedJob& job : queue_) {
    job.is_measured = job.is_measured || !job.record.value().verdict;
    if (job.is_measured) continue;
    squares.push_back(SquareToMeasure::of(job.record.value()));
    queued_by_square.push_back(&job);
  }
  const auto on_done = [&](std::size_t index) { queued_by_square[index]->is_measured = true; };
  measurer_->measure(std::move(squares), on_done, before_wait);
}

// The jobs take turns, so that whatever else the machine is doing slows them all alike.
void Runner::run_in_turns() {
  const unsigned last_round = timed_rounds(queue_[0].request.job.settings);
  for (unsigned round = 0; round <= last_round; ++round) {
    for (QueuedJob& job : queue_) {
      if (!job.record) job.record = run_once(job.request);
      if (round > 0 && !job.is_kept && job.record->passed()) time_once(job);
      work_left_ -= work_of(job.request.job.shape);
      if (round == last_round) deliver(job);
    }
  }
  if (storage_ == nullptr || last_round == 0 || std::ranges::all_of(queue_, &QueuedJob::is_kept))
    return;
  flush();
  storage_->race_log.clear();
}

// One timed repeat. If its square differs from the first run's, the job fails as unstable.
void Runner::time_once(QueuedJob& job) {
  Record& record = job.record.value();
  Record repeat = run_once({.job = job.request.job, .loop = true});
  if (!repeat.passed()) {
    repeat.reason += "; it had passed on an earlier repeat";
    record = std::move(repeat);
    job.samples.clear();
    return;
  }
  job.samples.push_back(*repeat.timing);
  if (repeat.verdict->digest == record.verdict->digest) return;
  mark_unstable(*record.verdict);
  static_cast<Outcome&>(record) = outcome_of(*record.verdict);
}

Record Runner::run_once(const Verify& request) {
  const bool is_logged = storage_ != nullptr && timed_rounds(request.job.settings) > 0;
  if (auto earlier = is_logged ? storage_->race_log.take(request.job) : std::nullopt)
    return std::move(*earlier);
  const double work = work_of(request.job.shape);
  const OnProgress show = [&](const Progress& progress) {
    show_progress(std::min(progress.passes, 1.0) * work,
                  progress_caption(request.job, progress.passes));
  };
  flush();
  show({});
  Record record = plugins_.run_job(request, show);
  if (record.verdict) work_done_ += work;
  if (measurer_ && record.verdict && !request.loop) {
    show_progress(0, "measuring " + request.job.title());
    measurer_->measure_one(SquareToMeasure::of(record));
  }
  if (is_logged) storage_->race_log.append(record);
  return record;
}

void Runner::deliver(QueuedJob& job) {
  Record& record = job.record.value();
  if (!job.samples.empty()) record.timing = combined(job.samples);
  options_.on_picture(record);
  if (!pictures_.keeps(record) && !job.is_kept) record.picture.reset();
  if (record.stages && stages_left_ > 0) --stages_left_;
  if (storage_ != nullptr && !job.is_kept) storage_->add(record);
  options_.on_record(record);
  job.record.reset();
}

// It is called before each wait for a worker, so that a kill loses no delivered record.
void Runner::flush() const {
  if (storage_ != nullptr) storage_->flush();
}

void Runner::show_progress(double partial_work, std::string_view caption) const {
  const double fraction = (work_done_ + partial_work) / std::max(work_done_ + work_left_, 1.0);
  plugins_.front_end().show_progress(fraction, caption);
}

}  // namespace loshu::host

#include "squares/measurer.hpp"

#include <loshu/orders.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace loshu::host {

SquareToMeasure SquareToMeasure::of(const Square& square, MeasureResults& results) {
  return {square.shape(), cells_of(square), square.is_signed(), &results};
}

SquareToMeasure SquareToMeasure::of(Record& job) {
  return {job.shape, std::exchange(job.cells, {}), false, &job.measures, &job};
}

Measurer::Measurer(Plugins& plugins, const Settings& settings, const std::string& folder)
    : plugins_(plugins),
      limits_{.threads = settings.threads, .timeout = settings.timeout, .memory = settings.memory},
      folder_(folder) {
  for (const std::string& name : settings.measures)
    measures_.push_back(&plugins.catalogue().get_measure(name));
}

std::optional<Outcome> Measurer::refusal(const MeasureInfo& measure, Shape shape) const {
  constexpr u64 bytes_per_cell = 64;  // with the copies on its way from one worker to another
  if (!measure.takes(shape.kind()))
    return {{Status::unsupported, "it takes only " + plural_for(measure.shapes)}};
  if (const u64 order = measure.largest_order; !measure.takes_shape(shape))
    return {{Status::unsupported, shape.is_square()
                                      ? fmt::format("it takes orders up to {}", order)
                                      : "it takes up to " + pluralize(order * order, "cell")}};
  if (const u64 bytes = shape.cell_count() * bytes_per_cell; bytes > limits_.memory)
    return {{Status::out_of_memory,
             fmt::format("handing it the whole square would need {}; raise --memory",
                         format_bytes(static_cast<double>(bytes)))}};
  return std::nullopt;
}

TakeMeasure Measurer::request(const MeasureInfo& measure, Shape shape,
                              std::span<const i64> cells) const {
  return {{{.method = measure.name, .params = {}, .spec = {}}, shape, limits_, folder_},
          measure,
          {cells.begin(), cells.end()}};
}

bool Measurer::wants_cells(Shape shape) const {
  return std::ranges::any_of(measures_, [&](auto* measure) { return !refusal(*measure, shape); });
}

bool Measurer::has_work_on(const MeasureResults& results) const {
  return std::ranges::any_of(measures_, [&](auto* measure) { return !results.has(measure->name); });
}

void Measurer::fail(MeasureResults& results, const Outcome& error) const {
  for (const MeasureInfo* measure : measures_)
    if (!results.has(measure->name)) results.set(measure->name, error);
}

void Measurer::measure(std::vector<SquareToMeasure> squares,
                       const std::function<void(std::size_t)>& on_done,
                       const std::function<void()>& before_wait) const {
  std::vector<AnyRequest> requests;
  std::vector<std::size_t> square_of_request, waiting(squares.size());
  for (std::size_t k = 0; k < squares.size(); ++k) {
    auto& [shape, cells, is_signed, results, record] = squares[k];
    const bool overflows = !is_signed && !cells.empty() && std::ranges::min(cells) < 0;
    for (const MeasureInfo* measure : measures_) {
      if (results->has(measure->name)) continue;
      results->values[measure->name].reset();  // now, so that they stay in order
      if (record != nullptr) plugins_.note_build(*record, *measure);
      if (const auto why = refusal(*measure, shape)) {
        results->set(measure->name, *why);
      } else if (overflows) {
        results->set(measure->name, Outcome{Status::unsupported, "a cell is past signed 64 bits"});
      } else {
        requests.emplace_back(request(*measure, shape, cells));
        square_of_request.push_back(k);
        ++waiting[k];
      }
    }
    cells = std::vector<i64>();
    if (waiting[k] == 0 && on_done) on_done(k);
  }

  const auto keep = [&](std::size_t index, ReplyTo<TakeMeasure>&& reply) {
    const MeasureInfo& measure = std::get<TakeMeasure>(requests[index]).measure;
    const std::size_t k = square_of_request[index];
    MeasureResults& results = *squares[k].results;
    if (reply.passed())
      results.set(measure.name, std::move(reply.answer[0]));
    else
      results.set(measure.name, reply);
    if (Record* record = squares[k].record)
      plugins_.note_files(*record, {&measure}, reply.files_used);
    if (--waiting[k] == 0 && on_done) on_done(k);
  };
  plugins_.take_measures(requests, keep, before_wait);
}

void Measurer::measure_one(SquareToMeasure square) const {
  std::vector<SquareToMeasure> squares;  // a braced list would copy the cells
  squares.push_back(std::move(square));
  measure(std::move(squares));
}

std::vector<Number> Measurer::measure_all(const std::string& name, Shape shape,
                                          std::span<const i64> cells,
                                          const std::function<void()>& before_wait) const {
  constexpr u64 squares_per_request = 1024;
  const MeasureInfo& measure = plugins_.catalogue().get_measure(name);
  const auto fault = [&](const Outcome& error, std::span<const i64> square) {
    return Fault(error.status, fmt::format("{} gave no value for {}{}: {}", name,
                                           square.empty() ? "a square" : "the square ",
                                           fmt::join(square, " "), error.describe()));
  };
  if (const auto why = refusal(measure, shape)) throw fault(*why, {});

  const u64 size = shape.cell_count(), step = squares_per_request * size;
  std::vector<AnyRequest> requests;
  for (u64 first = 0; first < cells.size(); first += step)
    requests.emplace_back(
        request(measure, shape, cells.subspan(first, std::min(step, cells.size() - first))));
  std::vector<Number> values(cells.size() / size);
  const auto keep = [&](std::size_t index, ReplyTo<TakeMeasure>&& reply) {
    const u64 first = index * squares_per_request, next = first + reply.answer.size();
    // A worker that died has not said how far it got.
    const bool has_answered = reply.is_unsupported() || reply.status == Status::error;
    if (!reply.passed())
      throw fault(reply, has_answered && next < values.size() ? cells.subspan(next * size, size)
                                                              : cells.first(0));
    std::ranges::move(reply.answer, &values[first]);
  };
  plugins_.take_measures(requests, keep, before_wait);
  return values;
}

}  // namespace loshu::host

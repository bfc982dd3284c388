#include "python/verification.hpp"

#include "display/inspections.hpp"
#include "document/render.hpp"
#include "json/writer.hpp"
#include "squares/inspection_measurer.hpp"
#include "worker/serialize.hpp"

namespace loshu::host {
namespace {

// The fields of an inspection that depend only on the cells.
struct SquareFields {
  Inspection& block;
};

void fields(SquareFields& part, auto& field) { fields_of_square(part.block, field); }

std::string place_in_stack(u64 index, Shape shape) {
  return fmt::format("the {} at index {}", noun_for(shape.kind()), index);
}

// Above this, verifying takes longer than getting the GIL back may.
constexpr u64 max_cells_with_gil = u64{256} * 256;

}  // namespace

Verification::Verification(const InputSquare& cells, const Options& options)
    : settings_(options.settings()),
      required_(options.parsed("require", normal_magic, parse_properties)),
      plugin_dirs_(options.has("plugin-dir") ? options.plugin_options().plugin_dirs : Strings()) {
  Call call;
  const auto judge = [&] {
    const Inspector inspector{{}, {}, settings_, required_};
    found_.scale = cells.scale();
    cells_ = ShownCells::of(cells.square(), cells.incomplete());
    if (const auto& incomplete = cells.incomplete()) return inspector.judge(*incomplete, found_);
    VerifyOptions limits = settings_.verify_options();
    limits.memory_held = cells.bytes_copied();
    limits.check_interrupt = [&] { call.check_interrupt(); };
    inspector.judge(cells.square(), found_, limits);
    const Verdict& verdict = found_.verdict.value();
    if (may_have_relatives(verdict)) signature_ = signature_of(cells.square(), verdict);
  };
  cells.square().cell_count() <= max_cells_with_gil ? judge() : call.without_gil(judge);
}

std::vector<Verification> verify_all(const py::list& squares, const Strings& shapes, bool is_stack,
                                     const py::dict& given, const Strings& function_dirs) {
  const Options options = options_from(given, {"require", "measure", "dimensions"});
  const Settings settings = options.settings();
  std::vector<Verification> all;
  all.reserve(squares.size());
  Call call;
  MissingValues missing;
  const auto keep = [&](Inspection&& found) {
    const Shape shape = found.shape.value_or(Shape());
    for (const auto& [name, error] : found.measures.errors)
      missing.add(name, error,
                  is_stack ? place_in_stack(found.index, shape) : "the " + noun_for(shape.kind()),
                  shape.kind());
    all[found.index].found_ = std::move(found);
  };
  std::optional<Plugins> plugins;
  std::optional<InspectionMeasurer> measurer;
  if (!settings.measures.empty()) {
    call.without_gil([&] {
      PluginOptions plugin_options = options.plugin_options();
      plugin_options.plugin_dirs = function_dirs + plugin_options.plugin_dirs;
      measurer.emplace(plugins.emplace(call.front_end(), plugin_options), settings, keep);
    });
  }
  for (const py::handle square : squares) {
    ActiveCall::check_interrupt();
    const std::string& text = shapes.at(all.size());
    const auto shape =
        text.empty() ? std::nullopt : std::optional(parse_shape(text, options.dimensions()));
    const auto read = [&] {
      return InputSquare(py::reinterpret_borrow<py::object>(square), settings.memory, shape);
    };
    const InputSquare cells =
        is_stack ? with_context(place_in_stack(all.size(), shape.value_or(Shape())), read) : read();
    Inspection& found = all.emplace_back(cells, options).found_;
    found.index = all.size() - 1;
    if (measurer)
      call.without_gil(
          [&] { measurer->add(std::move(found), cells.incomplete() ? nullptr : &cells.square()); });
  }
  if (!measurer) return all;
  call.without_gil([&] {
    measurer->flush();
    missing.warn(call.front_end());
  });
  return all;
}

bool holds_normal_values(const py::object& array, const py::dict& given) {
  const Options options = options_from(given, {"order"});
  try {
    const InputSquare cells(array, options.settings().memory, options.shape());
    Call call;
    VerifyOptions limits = options.settings().verify_options();
    limits.check_interrupt = [&] { call.check_interrupt(); };
    bool found = false;
    call.without_gil(
        [&] { found = cells.scale().is_whole() && is_normal(cells.square(), limits); });
    return found;
  } catch (const MemoryRefusal&) {
    throw;
  } catch (const Error&) {
    return false;  // whatever is wrong with it is said when it is read as squares
  }
}

// Related methods are not pickled; find_related looks for them again.
void Verification::visit_state(auto& visit) {
  const auto visit_each = [&](auto&... members) { (visit(members), ...); };
  visit_each(settings_, required_, plugin_dirs_, cells_.values, signature_, found_.shape,
             found_.blanks, found_.scale, found_.status, found_.reason, found_.verdict,
             found_.lacking, found_.product, found_.frenicle_index, found_.measures, found_.zeros,
             found_.problems_so_far);
  // The verdict's own list of fields leaves these out.
  if (auto& verdict = found_.verdict)
    visit_each(verdict->order, verdict->shape, verdict->sums.rows, verdict->sums.cols,
               verdict->sums.diagonal, verdict->sums.antidiagonal, verdict->least,
               verdict->greatest, verdict->scale, verdict->frenicle);
}

py::tuple Verification::get_state() {
  Serializer write;
  visit_state(write);
  return py::make_tuple(loshu_version, py::bytes(write.bytes));
}

Verification Verification::from_state(const py::tuple& state) {
  if (const auto version = state[0].cast<std::string>(); version != loshu_version)
    throw Error(fmt::format(
        "this verdict was pickled by loshu {}; to keep one for other releases, store dict(verdict)",
        version));
  const auto bytes = state[1].cast<std::string>();
  Deserializer read{bytes};
  Verification verification;
  verification.visit_state(read);
  return verification;
}

std::string Verification::headline() const {
  return passed() ? found_.verdict.value().headline(required_) : found_.reason;
}

std::string Verification::record() const {
  return json_of(SquareFields{const_cast<Inspection&>(found_)});
}

// Another thread may be reading this, so it is changed only with the GIL held.
void Verification::find_related() {
  if (!signature_ || found_.kin) return;
  Inspection searched{.source = "", .shape = found_.shape};
  std::string search;
  Call call;
  call.without_gil([&] {
    Inspector inspector{call.front_end(),
                        {.plugin_dirs = plugin_dirs_, .load_timeout = settings_.timeout},
                        settings_,
                        required_};
    inspector.find_related(*signature_, searched);
    search = inspector.known.value().describe_search();
  });
  found_.kin = std::move(searched.kin);
  search_ = std::move(search);
}

std::string Verification::kin() {
  find_related();
  return json_of(found_.kin.value_or(RelatedMethods()));
}

Document Verification::document() {
  find_related();
  InspectionSummary summary({required_, true, ".matches", ".relatives"});
  summary.add(Inspection(found_));
  return summary.document(search_);
}

std::string Verification::text() { return to_text(document()); }

std::string Verification::html() {
  Document page = document();
  page.blocks.add_all(verdict_grids(found_, cells_));
  return to_html_fragment(page);
}

}  // namespace loshu::host

#include "loader/instance.hpp"

#include <loshu/orders.hpp>

#include <fmt/format.h>

#include <utility>

namespace loshu::host {
namespace {

std::optional<std::string> why_shape_is_refused(const MethodInfo& method, Shape shape) {
  if (!method.takes(shape.kind())) return "it builds only " + plural_for(method.shapes);
  if (!shape.is_square()) return why_none_exists(shape, {});
  if (const u64 order = shape.side(); order == 0 || order == 2 || order > largest_order)
    return fmt::format("no normal magic square of order {} exists", order);
  return std::nullopt;
}

}  // namespace

Outcome Instance::failure_with(loshu_status status) const {
  const std::lock_guard lock(failure_mutex_);
  Outcome outcome = failure_;
  if (outcome.reason.empty())
    outcome.reason = fmt::format("it returned status {}, and gave no reason", status);
  outcome.status = status == LOSHU_OUT_OF_MEMORY ? Status::out_of_memory : Status::error;
  return outcome;
}

// Any status but LOSHU_OK is a fault here, even LOSHU_UNSUPPORTED: only `supports` may decline.
template <class Call>
void Instance::call(const Call& plugin_function) const {
  const loshu_status status = plugin_function();
  if (status != LOSHU_OK || misused_) throw Fault(failure_with(status));
}

std::unique_ptr<Instance> Instance::try_create(Environment& environment, const Variant& variant,
                                               Shape shape, Outcome& refusal, Instance* parent) {
  std::unique_ptr<Instance> instance(new Instance(environment, variant, shape, parent));
  if (auto reason = why_shape_is_refused(instance->info_, shape)) {
    refusal = {Status::unsupported, std::move(*reason)};
    return nullptr;
  }
  const loshu_status status = instance->method_.supports(&instance->request_);
  if (status != LOSHU_UNSUPPORTED || instance->misused_) {
    instance->call([&] { return status; });
    return instance;
  }
  refusal = instance->failure_with(status);
  refusal.status = Status::unsupported;
  return nullptr;
}

std::unique_ptr<Instance> Instance::create(Environment& environment, const Variant& variant,
                                           Shape shape, Instance* parent) {
  Outcome refusal;
  if (auto instance = try_create(environment, variant, shape, refusal, parent)) return instance;
  throw Fault(refusal);
}

Instance::Instance(Environment& environment, Variant variant, Shape shape, Instance* parent)
    : Square(shape),
      extents_(shape.extents()),
      environment_(environment),
      variant_(std::move(variant)),
      parent_(parent),
      depth_(parent != nullptr ? parent->depth_ + 1 : 0),
      info_(environment.catalogue.get(variant_.method)),
      method_(environment.load(info_)),
      request_(make_request()) {
  for (const ParameterInfo& parameter : info_.parameters) {
    if (parameter.type == ParameterType::integer) continue;
    const Value* value = variant_.find(parameter.name);
    Strings& texts = texts_[parameter.name];
    if (const auto* items = std::get_if<Strings>(value)) texts = *items;
    // A stored text that is a very large integer is read back as one.
    if (std::get_if<std::string>(value) != nullptr || std::get_if<i64>(value) != nullptr)
      texts = {text_of(*value)};
    if (parameter.type != ParameterType::method || texts.empty()) continue;
    const Variant base = variant_.base(parameter.name);
    texts = {base.spec};
    if (!base.params.empty()) base_variants_.emplace(base.spec, base);
  }
}

Instance::~Instance() {
  if (opened_ && method_.close != nullptr) method_.close(state_);
}

Instance& Instance::base(const std::string& method, u64 order) {
  std::unique_ptr<Instance>& found = bases_[{method, order}];
  if (found) return *found;
  if (depth_ == max_base_depth)
    throw Error(
        fmt::format("bases are nested more than {} deep, which is the limit", max_base_depth));
  const auto chosen = base_variants_.find(method);
  found = create(environment_,
                 chosen != base_variants_.end()
                     ? chosen->second
                     : resolve_variant(environment_.catalogue, MethodSpec(method)),
                 order, this);
  return *found;
}

Properties Instance::claims() {
  if (!claims_) {
    claims_.emplace();
    if (method_.claims != nullptr) call([&] { return method_.claims(&request_); });
  }
  return claims_.value_or(Properties{});
}

void Instance::reserve_memory() {
  if (method_.build == nullptr || std::exchange(reserved_, true)) return;
  const Wide needed = Wide{cell_count()} * sizeof(u64) + environment_.memory_held;
  if (needed > environment_.memory_limit) {
    throw MemoryRefusal(
        fmt::format("{} builds its whole {}, which at {} would need over {}, and the memory limit "
                    "is {}; raise --memory{}",
                    variant_.method, noun_for(shape().kind()), title_of(shape()),
                    format_bytes(static_cast<double>(needed)),
                    format_bytes(static_cast<double>(environment_.memory_limit)),
                    shape().is_square() ? ", or use a method that fills tiles" : ""));
  }
  environment_.memory_held = static_cast<u64>(needed);
}

void Instance::open() {
  if (ready_) return;
  reserve_memory();
  if (method_.open != nullptr && !opened_) call([&] { return method_.open(&request_, &state_); });
  opened_ = true;
  if (method_.build != nullptr) build();
  ready_ = true;
}

void Instance::build() {
  constexpr u64 guard = 0xa5c3'96f0'5a3c'690f;
  const u64 margin = order() + 8;
  storage_ = ZeroedWords(cell_count() + 2 * margin);
  const Tile all(storage_.data() + margin, order(), whole());
  const std::array guards{std::span(storage_.data(), margin),
                          std::span(all.line(all.rows), margin)};
  for (const auto cells : guards) std::fill(cells.begin(), cells.end(), guard);
  call([&] { return method_.build(&request_, state_, &all); });
  for (const auto cells : guards)
    if (std::count(cells.begin(), cells.end(), guard) != std::ssize(cells))
      throw Overrun("it wrote outside its square");
  built_.emplace(shape(), std::span<const u64>(all.cells, cell_count()));
}

void Instance::fill(Tile tile) const {
  if (!ready_) throw Error("it was read before it was opened");
  if (built_) return built_->fill(tile);
  const auto fill_part = [&](Tile part, u64 /*layer*/) {
    call([&] { return method_.fill(&request_, state_, &part); });
  };
  shape().dimensions() == 2 ? fill_part(tile, 0) : tile.for_each_layer(order(), fill_part);
}

bool Instance::has_crossings() const {
  return !built_ && shape().is_square() && LOSHU_HAS(&method_, fill_crossing) &&
         method_.fill_crossing != nullptr;
}

u64 Instance::cell_by_fill(u64 row, u64 col) const {
  u64 value = 0;
  fill({&value, 1, {row, col, 1, 1}});
  return value;
}

// A cell at a time, unless it is quicker to read all of each row between the columns.
void Instance::fill_crossing_by_tiles(Crossing at) const {
  const u64 cells_per_call = built_ ? 1 : std::max<u64>(info_.call_cost, 16);
  const auto [first, last] = std::ranges::minmax(at.col_list());
  if (last - first >= cells_per_call * at.col_count)
    return at.set_each([&](u64 i, u64 j) { return cell_by_fill(i, j); });
  TileBuffer buffer;
  for (u64 r = 0; r < at.row_count; ++r) {
    const Tile row = buffer.read(*this, {at.rows[r], first, 1, last - first + 1});
    for (u64 c = 0; c < at.col_count; ++c) at.line(r)[c] = row.at(at.rows[r], at.cols[c]);
  }
}

void Instance::fill_crossing(Crossing at) const {
  // A single cell skips the cross-check below, or the calls would double with each nested base.
  if (at.row_count * at.col_count == 1) {
    *at.cells = cell_by_fill(*at.rows, *at.cols);
    return;
  }
  if (!has_crossings()) return fill_crossing_by_tiles(at);

  // One cell is compared with fill's. A wrong fill_crossing then fails this method, and not the one
  // that uses it as a base.
  const u64 r = at.rows[0] % at.row_count, c = at.cols[0] % at.col_count;
  const u64 expected = cell_by_fill(at.rows[r], at.cols[c]);
  call([&] { return method_.fill_crossing(&request_, state_, &at); });
  if (at.line(r)[c] != expected)
    throw crossing_fault(at.rows[r], at.cols[c], expected, at.line(r)[c]);
}

Fault crossing_fault(u64 row, u64 col, u64 by_fill, u64 by_crossing) {
  return {Status::fail,
          fmt::format("at row {}, column {}, its fill gives {} but its fill_crossing gives {}",
                      row + 1, col + 1, by_fill, by_crossing)};
}

std::vector<Diagram> Instance::stages() {
  if (!info_.has_stages || !shape().is_square()) return {};
  stages_.emplace();
  call([&] { return method_.explain(&request_, state_); });
  auto shown = std::move(stages_).value_or(std::vector<Diagram>());
  stages_.reset();
  return shown;
}

}  // namespace loshu::host

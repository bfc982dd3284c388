// The functions of loshu_request. No exception leaves them: it becomes a status and a reason.
#include "loader/instance.hpp"
#include "model/values.hpp"

#include <fmt/format.h>

namespace loshu::host {

struct Services {
  static Instance& owner(const loshu_request* request) {
    return *static_cast<const Instance::Request*>(request)->owner;
  }
  static Instance& instance(loshu_base* base) { return *reinterpret_cast<Instance*>(base); }

  static void note_failure(const Instance& caller, std::string_view reason,
                           Cause cause = Cause::other) {
    const std::lock_guard lock(caller.failure_mutex_);
    if (!caller.misused_)
      caller.failure_ = {Status::error, std::string(reason.substr(0, longest_reason)), cause};
  }

  static void misuse(Instance& caller, const std::string& what) {
    note_failure(caller, what);
    caller.misused_ = true;
  }

  // Does some work on a base. If that throws, the reason becomes the caller's.
  template <class Work>
  static loshu_status guarded(Instance& caller, std::string_view base, u64 order,
                              const Work& work) {
    try {
      work();
      return LOSHU_OK;
    } catch (...) {
      auto [status, reason, cause, killed_by] = outcome_of_exception();
      // Only the nearest few bases are named, however deep the cause lies.
      if (caller.depth_ <= 2)
        reason = fmt::format("its base {} cannot build order {}: {}", base, order, reason);
      note_failure(caller, reason, cause);
      if (status == Status::unsupported) return LOSHU_UNSUPPORTED;
      return status == Status::out_of_memory ? LOSHU_OUT_OF_MEMORY : LOSHU_ERROR;
    }
  }

  template <class Work>
  static loshu_status guarded(const Instance& base, const Work& work) {
    return guarded(*base.parent_, base.variant_.spec, base.order(), work);
  }

  static i64 integer(const loshu_request* request, const char* parameter, i64 if_unset) {
    const Value* value = owner(request).variant_.find(or_empty(parameter));
    if (const i64* number = std::get_if<i64>(value)) return *number;
    if (std::get_if<std::monostate>(value) == nullptr)
      misuse(owner(request), fmt::format("it asked for the integer '{}', which it does not declare",
                                         or_empty(parameter)));
    return if_unset;
  }

  static const char* text(const loshu_request* request, const char* parameter, u64 index) {
    const auto& texts = owner(request).texts_;
    const auto found = texts.find(or_empty(parameter));
    if (found != texts.end())
      return index < found->second.size() ? found->second[index].c_str() : nullptr;
    misuse(owner(request), fmt::format("it asked for the text '{}', which it does not declare",
                                       or_empty(parameter)));
    return nullptr;
  }

  static loshu_status fail(const loshu_request* request, loshu_status status, const char* reason) {
    note_failure(owner(request), or_empty(reason));
    return status;
  }

  static void claim(const loshu_request* request, const char* property) {
    Instance& caller = owner(request);
    try {
      caller.claims_ = caller.claims_.value_or(Properties{}) | parse_properties(or_empty(property));
    } catch (const Error& error) {
      misuse(caller, fmt::format("it claims an {}", error.what()));
    }
  }

  static void progress(const loshu_request* request, u64 done, u64 total) {
    owner(request).environment_.on_progress(static_cast<double>(done) /
                                            static_cast<double>(std::max<u64>(total, 1)));
  }

  static std::int32_t use_file(const loshu_request* request, const char* path) try {
    const Instance& user = owner(request);
    return user.environment_.use_file(or_empty(path), user.info_) ? 1 : 0;
  } catch (const std::exception& error) {
    misuse(owner(request), error.what());
    return 0;
  }

  static void show_output(const loshu_request* request, const char* text, u64 size,
                          u64 faulty_line) try {
    const Instance& caller = owner(request);
    if (caller.parent_ == nullptr) caller.environment_.on_output({text, size}, faulty_line);
  } catch (const std::exception& error) {
    misuse(owner(request), error.what());
  }

  static loshu_status find_base(const loshu_request* request, const char* method, u64 order,
                                loshu_base** base) {
    const std::lock_guard lock(owner(request).environment_.bases_mutex);
    return guarded(owner(request), or_empty(method), order, [&] {
      Instance& found = owner(request).base(or_empty(method), order);
      if (base != nullptr) *base = reinterpret_cast<loshu_base*>(&found);
    });
  }

  static std::int32_t base_claims(loshu_base* base, const char* property) {
    Instance& square = instance(base);
    const std::lock_guard lock(square.environment_.bases_mutex);
    bool claimed = false;
    const loshu_status status = guarded(square, [&] {
      claimed = with_implied(square.claims() | normal_magic)
                    .has_all(parse_properties(or_empty(property)));
    });
    if (status != LOSHU_OK) square.parent_->misused_ = true;
    return claimed ? 1 : 0;
  }

  static loshu_status open_base(loshu_base* base) {
    Instance& square = instance(base);
    const std::lock_guard lock(square.environment_.bases_mutex);
    return guarded(square, [&] { square.open(); });
  }

  // The index is shown as signed, as the usual cause is a subtraction that went below 0.
  static loshu_status refuse_read(const Instance& base, std::string_view kind, u64 first) {
    misuse(*base.parent_,
           fmt::format("it read outside its base {}: it asked for {} {}, and they run from 0 to {}",
                       base.variant_.spec, kind, static_cast<i64>(std::max(first, base.order())),
                       base.order() - 1));
    return LOSHU_ERROR;
  }

  static loshu_status fill_base(loshu_base* base, const loshu_tile* tile) {
    const Instance& square = instance(base);
    const u64 n = square.order();
    if (tile->row > n || tile->rows > n - tile->row) return refuse_read(square, "row", tile->row);
    if (tile->col > n || tile->cols > n - tile->col)
      return refuse_read(square, "column", tile->col);
    return guarded(square, [&] {
      if (!Tile(*tile).empty()) square.fill(*tile);
    });
  }

  static loshu_status fill_base_crossing(loshu_base* base, const loshu_crossing* crossing) {
    const Instance& square = instance(base);
    const Crossing at = *crossing;
    for (const auto& [kind, lines] : {std::pair("row", at.row_list()), {"column", at.col_list()}})
      for (const u64 line : lines)
        if (line >= square.order()) return refuse_read(square, kind, line);
    return guarded(square, [&] {
      if (at.row_count > 0 && at.col_count > 0) square.fill_crossing(at);
    });
  }

  static Diagram copy_of(const loshu_stage* stage) {
    constexpr u64 largest_order = 2 * largest_explained_order, longest_text = 8,
                  longest_caption = 2000;
    if (stage == nullptr || !LOSHU_HAS(stage, cells) || stage->cells == nullptr)
      throw Error("has no cells, or its size is not set to sizeof(loshu_stage)");
    if (stage->order == 0 || stage->order > largest_order)
      throw Error(fmt::format("has order {}, outside 1..{}", stage->order, largest_order));
    Diagram diagram{shortened(or_empty(stage->caption), longest_caption), stage->order,
                    stage->block};
    for (const auto& [value, text, marked] : std::span(stage->cells, stage->order * stage->order)) {
      diagram.cells.push_back({text != nullptr ? text : std::to_string(value), marked != 0});
      if (text != nullptr && width_of(text) > longest_text)
        throw Error(fmt::format("has a cell of over {} characters", longest_text));
    }
    return diagram;
  }

  static loshu_status show_stage(const loshu_request* request, const loshu_stage* stage) {
    constexpr std::size_t max_stages = 100;
    Instance& caller = owner(request);
    auto& stages = caller.stages_;
    try {
      if (!stages) throw Error("is shown outside explain");
      if (stages->size() == max_stages)
        throw Error(fmt::format("is past the limit of {}", max_stages));
      stages->push_back(copy_of(stage));
      return LOSHU_OK;
    } catch (const std::exception& error) {
      misuse(caller, fmt::format("its stage {} {}", stages ? stages->size() + 1 : 1, error.what()));
      return LOSHU_ERROR;
    }
  }
};

Instance::Request Instance::make_request() {
  return {{sizeof(loshu_request),
           LOSHU_ABI_MINOR,
           order_of(shape()).value_or(0),
           environment_.folder.c_str(),
           Services::integer,
           Services::text,
           Services::fail,
           Services::claim,
           Services::progress,
           Services::find_base,
           Services::base_claims,
           Services::open_base,
           Services::fill_base,
           Services::show_stage,
           &method_,
           Services::fill_base_crossing,
           Services::use_file,
           Services::show_output,
           shape().dimensions(),
           extents_.data()},
          this};
}

}  // namespace loshu::host

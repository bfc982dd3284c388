// Write a plugin as one C++ class. Header-only: there is nothing to link.
//
//   class Mine {
//    public:
//     static constexpr loshu::About about{.name = "mine", .summary = "...", .orders = "odd"};
//     static constexpr std::array parameters{loshu::Parameter::integer(...)};  // optional
//     static loshu::Support supports(const loshu::Request&);
//     static void claims(const loshu::Request&);                               // optional
//     explicit Mine(const loshu::Request&);
//
//     // and one of:
//     loshu::u64 cell(loshu::u64 row, loshu::u64 col) const;
//     loshu::u64 cell(const loshu::Coordinates& at) const;                     // for any shape
//     void fill(loshu::Tile) const;
//     void build(loshu::Tile whole);
//
//     void explain(const loshu::Stages&) const;                                // optional
//     void fill_crossing(loshu::Crossing) const;                               // optional
//   };
//   LOSHU_EXPORT_METHOD(Mine);
//
// A measure is a smaller class, which plugin/measure.hpp describes. An exception ends the job as an
// error, with what() as the reason.
#pragma once

#include <loshu/plugin/description.hpp>
#include <loshu/plugin/measure.hpp>
#include <loshu/plugin/modular.hpp>
#include <loshu/plugin/request.hpp>
#include <loshu/plugin/stages.hpp>

#include <array>

namespace loshu::detail {

template <class Method>
struct Adapter {
  static constexpr bool by_cell = requires(const Method m) { m.cell(u64{}, u64{}); };
  static constexpr bool by_coordinates = requires(const Method m, Coordinates at) { m.cell(at); };
  static constexpr bool by_tile = requires(const Method m, Tile tile) { m.fill(tile); };
  static constexpr bool by_steps = requires(Method m, Tile tile) { m.build(tile); };
  static constexpr bool has_crossing = requires(const Method m, Crossing at) {
    m.fill_crossing(at);
  };
  static constexpr bool has_stages = requires(Method m, Stages s) { m.explain(s); };
  static_assert(
      !has_stages || requires(const Method m, Stages s) { m.explain(s); },
      "explain must be const: void explain(const loshu::Stages&) const");
  static_assert(int{by_cell || by_coordinates} + int{by_tile} + int{by_steps} == 1,
                "a method has exactly one of: cell(...) const, fill(tile) const, build(tile)");

  static constexpr auto parameters = [] {
    if constexpr (requires { Method::parameters; }) {
      std::array<const loshu_parameter*, Method::parameters.size() + 1> pointers{};
      for (std::size_t i = 0; i + 1 < pointers.size(); ++i)
        pointers[i] = &Method::parameters[i].abi;
      return pointers;
    } else {
      return std::array<const loshu_parameter*, 1>{};
    }
  }();

  static loshu_status supports(const loshu_request* request) {
    Support support;
    const loshu_status status =
        guarded(request, [&] { support = Method::supports(Request(request)); });
    if (!support.reason.empty()) request->fail(request, support.status, support.reason.c_str());
    return status != LOSHU_OK ? status : support.status;
  }

  static loshu_status claims(const loshu_request* request) {
    return guarded(request, [&] {
      if constexpr (requires { &Method::claims; }) Method::claims(Request(request));
    });
  }

  static loshu_status open(const loshu_request* request, void** state) {
    return guarded(request, [&] { *state = new Method(Request(request)); });
  }

  static void close(void* state) { delete static_cast<Method*>(state); }

  static loshu_status fill(const loshu_request* request, const void* state,
                           const loshu_tile* tile) {
    return guarded(request, [&] {
      vectorized([&] { fill_tile(*static_cast<const Method*>(state), Request(request), *tile); });
    });
  }

  static void fill_tile([[maybe_unused]] const Method& method, [[maybe_unused]] Request request,
                        [[maybe_unused]] Tile tile) {
    if constexpr (by_tile) {
      method.fill(tile);
    } else if constexpr (by_cell) {
      tile.set_each([&](u64 i, u64 j) { return method.cell(i, j); });
    } else if constexpr (by_coordinates) {
      const Shape shape = request.shape();
      Coordinates at = shape.coordinates(tile.row);
      u64 &row = at[shape.dimensions() - 2], &col = at[shape.dimensions() - 1];
      for (u64 r = 0; r < tile.rows; ++r, ++row)
        for (col = tile.col; col < tile.col + tile.cols; ++col)
          tile.line(r)[col - tile.col] = method.cell(at);
    }
  }

  static loshu_status fill_crossing(const loshu_request* request, const void* state,
                                    const loshu_crossing* crossing) {
    [[maybe_unused]] const auto& method = *static_cast<const Method*>(state);
    [[maybe_unused]] const Crossing at = *crossing;
    return guarded(request, [&] {
      if constexpr (has_crossing) {
        vectorized([&] { method.fill_crossing(at); });
      } else if constexpr (by_cell) {
        at.set_each([&](u64 i, u64 j) { return method.cell(i, j); });
      }
    });
  }

  static loshu_status build(const loshu_request* request, void* state, const loshu_tile* whole) {
    return guarded(request, [&] {
      if constexpr (by_steps) static_cast<Method*>(state)->build(Tile(*whole));
    });
  }

  static loshu_status explain(const loshu_request* request, const void* state) {
    return guarded(request, [&] {
      if constexpr (has_stages) {
        Stages stages(request);
        static_cast<const Method*>(state)->explain(stages);
      }
    });
  }

  static constexpr loshu_method describe() {
    constexpr About about = Method::about;
    return {LOSHU_METHOD_HEADER,
            .priority = about.priority,
            .name = about.name,
            .summary = about.summary,
            .orders = about.orders,
            .reference = about.reference,
            .timing_note = about.timing_note,
            .parameters = parameters.data(),
            .supports = supports,
            .claims = claims,
            .open = open,
            .close = close,
            .fill = by_steps ? nullptr : fill,
            .build = by_steps ? build : nullptr,
            .explain = has_stages ? explain : nullptr,
            .fill_crossing = has_crossing || by_cell ? fill_crossing : nullptr,
            .named_only = about.named_only,
            .call_cost = about.call_cost,
            .bytes_per_thread = about.bytes_per_thread,
            .shapes = about.shapes};
  }
};

}  // namespace loshu::detail

#define LOSHU_EXPORT_METHOD(Method) \
  LOSHU_EXPORT const loshu_method loshu_plugin = loshu::detail::Adapter<Method>::describe()

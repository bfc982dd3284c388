// Tests of a plugin that go beyond verification. They throw Fault.
#pragma once

#include <loshu/square.hpp>

#include "loader/instance.hpp"
#include "model/diagram.hpp"

#include <functional>
#include <memory>
#include <optional>

namespace loshu::host {

// `open` gives the method's square of an order, afresh each time.
void probe_tiling(const std::function<std::unique_ptr<Square>(u64)>& open, u64 n, u64 other_order);

void probe_crossing(const Instance& square);

void probe_shape(const Square& square, Rect shape);

// `suspect` is set to the few cells round the one most likely to be wrong.
void probe_line(const Square& square, Rect line, std::optional<Rect>& suspect);

void probe_last_stage(const Diagram& last, const Diagram& square);

}  // namespace loshu::host

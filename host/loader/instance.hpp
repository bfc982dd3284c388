// The host's side of the ABI: one request to one method, and the square that comes of it.
#pragma once

#include <loshu/internal/zeroed.hpp>
#include <loshu/plugin/crossing.hpp>

#include "loader/environment.hpp"
#include "loader/library.hpp"
#include "model/diagram.hpp"
#include "model/outcome.hpp"
#include "model/variant.hpp"

#include <atomic>
#include <map>
#include <mutex>

namespace loshu::host {

// The failure of a method whose fill and fill_crossing disagree about a cell.
Fault crossing_fault(u64 row, u64 col, u64 by_fill, u64 by_crossing);

// A method with its parameters at one shape, as a Square. Open it before reading its cells. Every
// member throws Fault when the plugin fails.
class Instance final : public Square {
 public:
  // Returns null if the method does not support the shape, and sets `refusal` to the reason. That
  // is too common to be worth an exception. `parent` is the instance that wants this as its base.
  static std::unique_ptr<Instance> try_create(Environment& environment, const Variant& variant,
                                              Shape shape, Outcome& refusal,
                                              Instance* parent = nullptr);
  // The same, but it throws the refusal.
  static std::unique_ptr<Instance> create(Environment& environment, const Variant& variant,
                                          Shape shape, Instance* parent = nullptr);
  Instance(const Instance&) = delete;
  Instance& operator=(const Instance&) = delete;
  ~Instance() override;

  // The properties that the method promises, without those that they imply.
  Properties claims();

  // If the method builds its whole square, counts that against the memory limit, or throws
  // MemoryRefusal. open calls this too.
  void reserve_memory();
  void open();
  void fill(Tile tile) const override;
  void fill_crossing(Crossing at) const;
  // Whether the plugin has a fill_crossing. If not, Instance::fill_crossing falls back on fill.
  bool has_crossings() const;
  // The steps of the construction, for --explain. Empty if the method shows none.
  std::vector<Diagram> stages();

 private:
  friend struct Services;
  struct Request : loshu_request {
    Instance* owner;
  };

  Instance(Environment& environment, Variant variant, Shape shape, Instance* parent);
  Request make_request();  // in services.cpp
  Outcome failure_with(loshu_status status) const;
  template <class Call>
  void call(const Call& plugin_function) const;
  void build();
  u64 cell_by_fill(u64 row, u64 col) const;
  void fill_crossing_by_tiles(Crossing at) const;
  Instance& base(const std::string& method, u64 order);

  Coordinates extents_;
  Environment& environment_;
  Variant variant_;
  Instance* parent_;  // null unless this is a base
  unsigned depth_;    // how many parents are above it
  const MethodInfo& info_;
  const loshu_method& method_;
  Request request_;
  std::map<std::string, Strings, std::less<>> texts_;  // the text parameters, by name
  std::map<std::string, Variant> base_variants_;       // by their specs

  mutable std::mutex failure_mutex_;
  mutable Outcome failure_;                    // why the last call failed
  mutable std::atomic<bool> misused_ = false;  // it broke the ABI in a call that has no status

  std::map<std::pair<std::string, u64>, std::unique_ptr<Instance>> bases_;
  std::optional<Properties> claims_;
  std::optional<std::vector<Diagram>> stages_;  // set only during explain
  void* state_ = nullptr;
  bool reserved_ = false, opened_ = false, ready_ = false;
  ZeroedWords storage_;
  std::optional<Matrix> built_;
};

}  // namespace loshu::host

// The host's side of the ABI: one request to one method, and the square that comes of it.
#pragma once

#include <loshu/plugin/crossing.hpp>
#include <loshu/zeroed.hpp>

#include "model/choice.hpp"
#include "model/diagram.hpp"
#include "model/outcome.hpp"

#include <atomic>
#include <functional>
#include <map>
#include <mutex>
#include <set>

namespace loshu::host {

// In library.cpp. Only workers call these, as a damaged library can kill its loader. It stays
// loaded for good. With a bridge, `path` is a source file. They throw Error with the reason.
const loshu_method& load_method(const std::string& path, const std::optional<std::string>& bridge);
MethodInfo describe_method(const std::string& path, const std::optional<std::string>& bridge = {});

// What a method and all its bases share.
struct Environment {
  const Catalogue& catalogue;
  std::string folder;
  u64 memory_limit = 0;
  std::function<void(double)> on_progress;

  u64 memory_held = 0;  // by the squares of build methods
  std::set<std::string> methods_used{};
  std::recursive_mutex finding_bases{};  // which fill may do, from several threads
};

Fault crossing_fault(u64 row, u64 col, u64 by_fill, u64 by_crossing);

// Every member throws Fault when the plugin fails.
class Instance final : public Square {
 public:
  // Nothing if the method declines the order, and then `refusal` says why. That is too common to be
  // worth an exception.
  static std::unique_ptr<Instance> if_supported(Environment& environment, const Choice& choice,
                                                u64 order, Outcome& refusal,
                                                Instance* parent = nullptr);
  // Throws the refusal.
  static std::unique_ptr<Instance> of(Environment& environment, const Choice& choice, u64 order,
                                      Instance* parent = nullptr);
  Instance(const Instance&) = delete;
  Instance& operator=(const Instance&) = delete;
  ~Instance() override;

  Properties claims();  // as stated, without what they imply

  // Counts a build method's square against the limit; throws MemoryRefusal. open does it too.
  void reserve_memory();
  void open();
  void fill(Tile tile) const override;
  void fill_crossing(Crossing at) const;
  bool has_crossings() const;  // of its own, once it is open
  // Once it is open. None if the method has none.
  std::vector<Diagram> stages();

 private:
  friend struct Services;
  struct Request : loshu_request {
    Instance* owner;
  };

  Instance(Environment& environment, Choice choice, u64 order, Instance* parent);
  Request make_request();  // in services.cpp
  Outcome failure_with(loshu_status status) const;
  template <class Call>
  void call(const Call& plugin_function) const;
  void build();
  u64 cell_by_fill(u64 row, u64 col) const;
  void fill_crossing_by_tiles(Crossing at) const;
  Instance& base(const std::string& method, u64 order);

  Environment& environment_;
  Choice choice_;
  Instance* parent_;  // whose base this is
  unsigned depth_;
  const MethodInfo& info_;
  const loshu_method& method_;
  Request request_;
  std::map<std::string, Words, std::less<>> texts_;
  std::map<std::string, Choice> chosen_bases_;  // by the text that the plugin is given for each

  mutable std::mutex failure_mutex_;
  mutable Outcome failure_;                    // why the last call failed
  mutable std::atomic<bool> misused_ = false;  // it broke the ABI in a call that has no status

  std::map<std::pair<std::string, u64>, std::unique_ptr<Instance>> bases_;
  std::optional<Properties> claims_;
  std::optional<std::vector<Diagram>> stages_;  // set while it explains
  void* state_ = nullptr;
  bool reserved_ = false, opened_ = false, ready_ = false;
  ZeroedWords storage_;
  std::optional<Matrix> built_;
};

}  // namespace loshu::host

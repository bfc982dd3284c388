// What the host keeps for the plugins during one request.
#pragma once

#include "loader/library.hpp"
#include "model/outcome.hpp"

#include <functional>
#include <mutex>
#include <set>

namespace loshu::host {

// A method shares it with all its bases.
struct Environment {
  // Loads the plugin, and notes the libraries that it links to as used.
  const loshu_method& load(const MethodInfo& method);
  const loshu_measure& load(const MeasureInfo& measure);
  // As loshu_request's use_file, for that plugin. It may be called on any thread.
  bool use_file(const std::string& path, const PluginInfo& user);

  const Catalogue& catalogue;
  std::string folder;  // where relative paths start
  u64 memory_limit = 0;
  std::function<void(double fraction)> on_progress;
  // Called once for each local file.
  std::function<void(const std::string& path)> on_file_used = [](auto&) {};
  // Called with what the job's own method gives to show_output.
  std::function<void(std::string_view text, u64 faulty_line)> on_output = [](auto, auto) {};
  u64 memory_held = 0;  // by the methods that build their whole squares
  std::set<std::string> methods_used{}, files_used{};
  std::recursive_mutex bases_mutex{};  // fill may open a base, from several threads
  std::mutex files_mutex{};
};

inline constexpr std::size_t longest_reason = 2000;  // in bytes; a plugin's is cut to this

}  // namespace loshu::host

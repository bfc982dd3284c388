#include "loader/environment.hpp"

#include "loader/local_files.hpp"

namespace loshu::host {
namespace {

template <class Abi>
const Abi& load_as(const Abi* LoadedPlugin::*kind, const PluginInfo& info,
                   Environment& environment) {
  const LoadedPlugin& plugin = load_plugin(info.path, info.bridge);
  if (plugin.*kind == nullptr) throw Error("its file is now another kind of plugin");
  for (const std::string& library : plugin.linked_libraries) environment.use_file(library, info);
  return *(plugin.*kind);
}

}  // namespace

const loshu_method& Environment::load(const MethodInfo& method) {
  methods_used.insert(method.name);
  return load_as(&LoadedPlugin::method, method, *this);
}

const loshu_measure& Environment::load(const MeasureInfo& measure) {
  return load_as(&LoadedPlugin::measure, measure, *this);
}

bool Environment::use_file(const std::string& path, const PluginInfo& user) {
  const fs::path start = fs::absolute(folder), file = start / path;
  const std::lock_guard lock(files_mutex);
  if (files_used.contains(file)) return true;
  if (!is_local_file(file, {start, fs::path(user.path).parent_path()})) return false;
  on_file_used(*files_used.insert(file).first);
  return true;
}

}  // namespace loshu::host

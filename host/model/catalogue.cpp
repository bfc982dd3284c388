#include "model/catalogue.hpp"

#include <loshu/error.hpp>

#include <filesystem>

namespace loshu::host {
namespace {

// The message for an unknown name that is a plugin's source file, or the name of one in the working
// directory.
std::optional<std::string> advice_for_stray_file(const std::string& kind, const std::string& name) {
  namespace fs = std::filesystem;
  fs::path file = name;
  std::error_code ignored;
  for (const fs::path& here : fs::directory_iterator(".", ignored))
    if (is_source_file(here) && same_name(name_of_plugin_file(here), name)) file = here;
  if (!is_source_file(file)) return std::nullopt;
  return "unknown " + kind + " '" + name + "'; for " + file.string() +
         (kind == "method" ? ", give -m " : ", give --measure ") + name_of_plugin_file(file) +
         " --plugin-dir " + (file.has_parent_path() ? file.parent_path().string() : ".");
}

}  // namespace

Strings type_names() { return {"integer", "choice", "text", "texts", "method", "files"}; }

std::string name_of(ParameterType type) {
  return type_names().at(static_cast<std::size_t>(type) - LOSHU_INTEGER);
}

bool MethodInfo::has_required_parameter() const {
  return std::ranges::any_of(parameters, &ParameterInfo::required);
}

Catalogue::Catalogue(std::vector<MethodInfo> methods, std::vector<MeasureInfo> measures,
                     std::vector<BrokenLibrary> broken)
    : methods_(std::move(methods)), measures_(std::move(measures)), broken_(std::move(broken)) {
  for (std::size_t k = 0; k < methods_.size(); ++k)
    places_.emplace(lower_case(methods_[k].name), k);
}

const MethodInfo* Catalogue::find(std::string_view name) const {
  const auto found = places_.find(lower_case(name));
  return found != places_.end() ? &methods_[found->second] : nullptr;
}

const MeasureInfo* Catalogue::find_measure(std::string_view name) const {
  const auto found = std::ranges::find(measures_, lower_case(name), &MeasureInfo::name);
  return found != measures_.end() ? &*found : nullptr;
}

const PluginInfo* Catalogue::find_plugin(std::string_view name) const {
  const PluginInfo* method = find(name);
  return method != nullptr ? method : find_measure(name);
}

std::vector<const PluginInfo*> Catalogue::plugins() const {
  std::vector<const PluginInfo*> all;
  all.reserve(methods_.size() + measures_.size());
  for (const PluginInfo& method : methods_) all.push_back(&method);
  for (const PluginInfo& measure : measures_) all.push_back(&measure);
  return all;
}

const MethodInfo& Catalogue::get(std::string_view name) const {
  if (const MethodInfo* method = find(name)) return *method;
  refuse("method", name, names_in(methods_));
}

const MeasureInfo& Catalogue::get_measure(std::string_view name) const {
  if (const MeasureInfo* measure = find_measure(name)) return *measure;
  refuse("measure", name, names_in(measures_));
}

void Catalogue::refuse(const std::string& kind, std::string_view name, const Strings& known) const {
  const std::string quoted = "'" + std::string(name) + "'";
  if (find_plugin(name) != nullptr)
    throw Error(quoted + (kind == "method" ? " is a measure" : " is a method") + ", not a " + kind);
  const auto broken = std::ranges::find_if(broken_, [&](const BrokenLibrary& library) {
    return same_name(name_of_plugin_file(library.path), name);
  });
  if (broken != broken_.end())
    throw Error("the " + kind + " " + quoted + " would not load: " + broken->reason);
  const bool is_measure_elsewhere = kind == "measure" && nearest_names(name, known).empty();
  throw Error(
      advice_for_stray_file(kind, std::string(name))
          .value_or(unknown_name_message(kind, name, known) +
                    (is_measure_elsewhere ? "; for one of your own, give --plugin-dir" : "")));
}

bool is_source_file(const std::string& path) {
  return same_name(std::filesystem::path(path).stem().extension().string(), source_mark);
}

std::string name_of_plugin_file(const std::string& path) {
  const std::filesystem::path stem = std::filesystem::path(path).stem();
  return is_source_file(path) ? stem.stem() : stem;
}

bool is_plain_name(std::string_view name) {
  return !name.empty() && name.size() <= 64 && name[0] != '-' &&
         name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") == std::string_view::npos;
}

}  // namespace loshu::host

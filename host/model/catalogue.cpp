#include "model/catalogue.hpp"

#include <loshu/error.hpp>

#include <filesystem>

namespace loshu::host {
namespace {

// For a method that is named by its file, or whose file is in the working directory.
std::optional<std::string> advice_for_stray_file(const std::string& name) {
  namespace fs = std::filesystem;
  fs::path file = name;
  std::error_code ignored;
  for (const fs::path& here : fs::directory_iterator(".", ignored))
    if (is_source_file(here) && same_name(name_of_plugin_file(here), name)) file = here;
  if (!is_source_file(file)) return std::nullopt;
  return "unknown method '" + name + "'; for " + file.string() + ", give -m " +
         name_of_plugin_file(file) + " --plugin-dir " +
         (file.has_parent_path() ? file.parent_path().string() : ".");
}

}  // namespace

Strings type_names() { return {"integer", "choice", "text", "texts", "method"}; }

std::string name_of(ParameterType type) {
  return type_names().at(static_cast<std::size_t>(type) - LOSHU_INTEGER);
}

bool MethodInfo::has_required_parameter() const {
  return std::ranges::any_of(parameters, &ParameterInfo::required);
}

Catalogue::Catalogue(std::vector<MethodInfo> methods, std::vector<BrokenLibrary> broken)
    : methods_(std::move(methods)), broken_(std::move(broken)) {
  for (std::size_t k = 0; k < methods_.size(); ++k)
    places_.emplace(lower_case(methods_[k].name), k);
}

const MethodInfo* Catalogue::find(std::string_view name) const {
  const auto found = places_.find(lower_case(name));
  return found != places_.end() ? &methods_[found->second] : nullptr;
}

const MethodInfo& Catalogue::get(std::string_view name) const {
  if (const MethodInfo* method = find(name)) return *method;
  for (const auto& [path, reason] : broken_)
    if (same_name(name_of_plugin_file(path), name))
      throw Error("the method '" + std::string(name) + "' would not load: " + reason);
  throw Error(advice_for_stray_file(std::string(name))
                  .value_or(unknown_name_message("method", name, names_in(methods_))));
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

#include "config/file_patterns.hpp"

#include "support/errors.hpp"

#include <fmt/format.h>
#include <glob.h>

#include <cstring>

namespace loshu::host {
namespace {

// The paths are relative if the pattern is. An existing file's name is taken literally, even if it
// holds a bracket.
Strings files_matching(const Assignment& pattern, const fs::path& folder) {
  if (std::error_code absent; !pattern.value.empty() && fs::exists(folder / pattern.value, absent))
    return {pattern.value};
  const std::string start = pattern.value.starts_with('/') ? "" : (folder / "").string();
  glob_t found{};
  if (!pattern.value.empty())
    glob((with_backslashes(start, "\\*?[]{},") + pattern.value).c_str(), GLOB_BRACE, nullptr,
         &found);
  Strings files;
  for (const char* path : std::span(found.gl_pathv, found.gl_pathc))
    files.emplace_back(path + start.size());
  globfree(&found);
  if (files.empty())
    fail_at(pattern.place(), fmt::format("no file matches '{}'{}", pattern.value,
                                         start.empty() ? "" : " in " + folder.string()));
  return files;
}

// Each once, with 9.py before 10.py.
Strings files_matching(const Axis& patterns, const fs::path& folder) {
  Strings files;
  for (const auto& items : patterns.values)
    for (const Assignment& pattern : items)
      files = std::move(files) + files_matching(pattern, folder);
  std::ranges::sort(files, [](const std::string& a, const std::string& b) {
    return strverscmp(a.c_str(), b.c_str()) < 0;
  });
  files.erase(std::unique(files.begin(), files.end()), files.end());
  return files;
}

// The length of the folder path with which the patterns all start, before any wildcard. What
// follows it names a file, so a student's folder stays in the name even if it holds the only match.
std::size_t common_folder_length(const Axis& patterns, const Strings& files) {
  std::string_view shared(files[0].data(), files[0].size() - 1);  // a folder may end in a slash
  const auto narrow = [&](const std::string& path) {
    shared = {shared.begin(), std::ranges::mismatch(shared, path).in1};
  };
  std::ranges::for_each(files, narrow);
  for (const auto& items : patterns.values)
    for (const Assignment& pattern : items) narrow(pattern.value);
  return shared.rfind('/') + 1;
}

}  // namespace

std::vector<Sweep> sweeps_of(const Catalogue& catalogue, MethodSpec method, std::vector<Axis> axes,
                             const fs::path& folder) {
  const auto takes_files = [&, whole = method](const auto& given) {
    const ParameterInfo* parameter = find_parameter(catalogue, whole, given.key);
    return parameter != nullptr && parameter->type == ParameterType::files;
  };
  std::vector<Axis> patterns;
  std::ranges::copy_if(axes, std::back_inserter(patterns), takes_files);
  for (const Assignment& item : method.assignments)
    if (takes_files(item)) patterns.push_back({item.key, item.where, {{item}}});
  if (patterns.empty()) return {Sweep::of(catalogue, method, std::move(axes))};
  if (patterns.size() > 1)
    fail_at(patterns[1].where,
            "a method takes its files from one parameter, given once; for "
            "several patterns, give a list in a config, or write {a,b}");
  std::erase_if(axes, takes_files);
  std::erase_if(method.assignments, takes_files);

  const Strings files = files_matching(patterns[0], folder);
  const std::size_t shared = common_folder_length(patterns[0], files);
  std::vector<Sweep> sweeps;
  sweeps.reserve(files.size());
  for (const std::string& file : files) {
    MethodSpec with_file = method;
    with_file.assignments.push_back({patterns[0].key, file, patterns[0].where});
    Sweep& sweep = sweeps.emplace_back(Sweep::of(catalogue, with_file, axes));
    sweep.label = file.substr(shared);
    sweep.file = file;
  }
  return sweeps;
}

}  // namespace loshu::host

#include "worker/plugin_files.hpp"
#include "worker/saved_descriptions.hpp"

#include <fmt/format.h>

#include <limits>

namespace loshu::host {
namespace {

// By their names in lower case.
using MethodsFound = std::map<std::string, MethodInfo>;

void add_method(MethodsFound& methods, const MethodInfo& method, const FrontEnd& front_end) {
  const auto [place, is_new] = methods.try_emplace(lower_case(method.name), method);
  if (is_new) return;
  MethodInfo& earlier = place->second;
  front_end.say(fmt::format("warning: two methods are named '{}'; using {} and not {}", method.name,
                            earlier.path, method.path));
  if (!earlier.priority) earlier.priority = method.priority;  // it stands in for the bundled one
}

}  // namespace

void Workers::scan_plugins() {
  constexpr double longest_load_seconds = 10;
  Job limits;
  limits.settings.timeout =
      std::clamp(options_.load_timeout.value_or(longest_load_seconds), 1.0, longest_load_seconds);
  const fs::path bundled = fs::weakly_canonical(front_end_.bundled_plugins);
  const std::vector<Describe> files = plugin_files(front_end_, options_);
  for (const Describe& file : files) builds_.note(file.path);

  const SavedDescriptions saved(bundled);
  std::vector<std::optional<MethodInfo>> known;
  std::vector<Describe> to_load;
  for (const Describe& file : files)
    if (!known.emplace_back(file.path != options_.library ? saved.of(file.path) : std::nullopt))
      to_load.push_back(file);
  has_only_bundled_ = to_load.empty();

  std::vector<ReplyTo<Describe>> replies;
  // A library that will not load ends the batch, and a new worker goes on with the rest.
  while (replies.size() < to_load.size()) {
    send(
        {to_load.begin() + std::ssize(replies), to_load.end()}, shared_worker, limits,
        [&](RawReply raw) { replies.push_back(checked(to_load[replies.size()], std::move(raw))); });
  }

  MethodsFound methods;
  std::vector<BrokenLibrary> broken;
  auto next_reply = replies.begin();
  for (std::size_t k = 0; k < files.size(); ++k) {
    const fs::path path = files[k].path;
    if (const auto& method = known[k]) {
      add_method(methods, *method, front_end_);
    } else if (auto& reply = *next_reply++; reply.passed()) {
      if (path.parent_path() != bundled) reply.answer.priority.reset();
      add_method(methods, reply.answer, front_end_);
    } else {
      if (reply.status == Status::crash && !is_source_file(path))
        reply.reason.insert(0, "it is truncated, damaged or faulty; while loading, ");
      broken.push_back({path, reply.reason});
      front_end_.say(fmt::format("warning: cannot load {}: {}", path.string(), reply.reason));
    }
  }

  std::vector<MethodInfo> preferred;
  for (auto& [name, method] : methods) preferred.push_back(std::move(method));
  std::ranges::sort(preferred, {}, [](const MethodInfo& method) {
    return std::pair(-i64{method.priority.value_or(std::numeric_limits<int>::min())},
                     std::string_view(method.name));
  });
  catalogue_ = Catalogue(std::move(preferred), std::move(broken));
}

}  // namespace loshu::host

#include "commands/options.hpp"

#include <loshu/orders.hpp>

#include <fmt/format.h>

namespace loshu::host {
namespace {

std::optional<FormatInfo> format_with_extension(std::string_view extension) {
  for (const FormatInfo& info : all_formats())
    if (same_name(info.extension, extension)) return info;
  return std::nullopt;
}

}  // namespace

Strings Options::all(const std::string& flag) const {
  return has(flag) ? values.at(flag) : Strings{};
}

std::optional<std::string> Options::value(const std::string& flag) const {
  return has(flag) ? std::optional(join(values.at(flag), ",")) : std::nullopt;
}

std::optional<std::string> Options::output_file(const std::string& flag) const {
  const auto file = value(flag);
  return file == "-" || file == "/dev/stdout" ? std::nullopt : file;
}

Format Options::format_for(const std::optional<std::string>& file) const {
  const auto parse_format = [&](std::string_view name) {
    for (const FormatInfo& info : all_formats())
      if (same_name(info.name, name)) return info.format;
    const auto meant = format_with_extension("." + std::string(name));
    if (meant && std::ranges::count(formats, meant->name) > 0)
      throw Error(
          fmt::format("unknown format '{}'; {}", name, did_you_mean({std::string(meant->name)})));
    throw Error(unknown_name_message("format", name, formats));
  };
  const std::string extension = fs::path(file.value_or("")).extension();
  if (has("format") || extension.empty()) return parsed("format", Format::table, parse_format);
  if (const auto info = format_with_extension(extension)) return info->format;
  return with_context(file.value_or("") + ": its extension names no format, so give -f",
                      [&] { return parse_format(lower_case(extension.substr(1))); });
}

ReadOptions Options::read_options(const std::string& name) const {
  const auto parse_layout = [](std::string_view text) {
    return static_cast<Layout>(index_among("layout", text, {"auto", "grid", "flat"}));
  };
  return {.name = name,
          .layout = parsed("layout", Layout::automatic, parse_layout),
          .memory = settings().memory,
          .range = parsed("range", std::optional<CellRange>(), CellRange::parse),
          .order = parsed("order", std::optional<u64>(), parse_order),
          .allows_fractions = true};
}

ReadOptions Options::read_options_with_shapes() const {
  Options others = *this;
  others.values.erase("order");
  ReadOptions options = others.read_options("");
  options.allows_shapes = true;
  options.dimensions = dimensions();
  const std::optional<Shape> given = shape();
  if (!given) return options;
  if (given->is_rectangle()) {
    options.rectangle = given;
  } else {
    options.order = given->side();
  }
  if (!given->is_square()) options.dimensions = given->dimensions();
  return options;
}

std::optional<unsigned> Options::dimensions() const {
  return parsed("dimensions", std::optional<unsigned>(), parse_dimensions);
}

Dimensions Options::dimension_list() const {
  return parsed("dimensions", Dimensions(), parse_dimension_list);
}

std::optional<Shape> Options::shape() const {
  const auto parse = [axes = dimensions()](const std::string& text) {
    return parse_shape(text, axes);
  };
  return parsed("order", std::optional<Shape>(), parse);
}

Progression Options::progression() const {
  const Strings both = all("from") + all("by");
  const auto parse = [&](const std::string& text) { return parse_number(text, both); };
  const Fraction first = parsed("from", Fraction{1}, parse),
                 step = parsed("by", Fraction{1}, parse);
  const Scale scale = first.scale.with(step.scale);
  return {first.on(scale), step.on(scale), scale.is_whole() ? Scale() : scale};
}

std::vector<Condition> Options::conditions() const {
  std::vector<Condition> found;
  for (const std::string& text : all("where"))
    found.push_back(with_context("--where", [&] { return Condition::parse(text); }));
  return found;
}

void Options::check_measures(const Catalogue& catalogue) const {
  for (const std::string& name : settings().measures)
    with_context("--measure", [&] { catalogue.get_measure(name); });
}

Settings Options::settings(Settings base) const {
  for (const SettingInfo& setting : all_settings()) {
    base = parsed(setting.flag, base, [&](const std::string& text) {
      setting.parse(base, text);
      return base;
    });
  }
  return base;
}

void Options::warn_if_seed_given(const FrontEnd& front_end) const {
  if (const auto seed = value("seed"); seed && settings().normality != Normality::fingerprint)
    front_end.say(
        "warning: --seed is only the fingerprint's key, and changes no square; for a square "
        "that depends on a seed, give it to the method, as in -m random:seed=" +
        *seed + " or -m shuffle:seed=" + *seed);
}

PluginOptions Options::plugin_options(const Strings& config_folders) const {
  Strings folders;
  for (const std::string& folder : all("plugin-dir"))
    folders.push_back(fs::weakly_canonical(fs::absolute(folder)));
  folders.insert(folders.end(), config_folders.begin(), config_folders.end());
  return {.plugin_dirs = folders,
          .load_timeout = settings().timeout,
          .in_process = has("in-process"),
          .with_bundled_measures =
              has("measure") || has("where") || has("maximize") || has("minimize")};
}

}  // namespace loshu::host

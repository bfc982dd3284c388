// loshu._native, which the package's functions call. loshu/_native.pyi has its types.
//
// The module is a front end, like the command line. Its Python files turn arguments into the text
// that one would type, for the same parsers, and records come back as their JSON. The verifier and
// the searches run in the caller's process, and plugins in workers.
//
// It uses the buffer protocol and not NumPy's C API, so one build works with any NumPy. It keeps no
// worker between calls: a kept one would miss edits, and would be shared with a forked child.
#include <loshu/orders.hpp>
#include <loshu/search.hpp>

#include "commands/generating.hpp"
#include "commands/listing.hpp"
#include "commands/querying.hpp"
#include "commands/running.hpp"
#include "commands/searching.hpp"
#include "display/puzzle_sheet.hpp"
#include "json/writer.hpp"
#include "python/search.hpp"
#include "python/verification.hpp"
#include "squares/generate.hpp"

#include <fmt/format.h>
#include <pybind11/stl.h>

namespace loshu::host {
namespace {

// Lines of JSON, as arrays of about a megabyte. Python can be interrupted between two, and shares
// the keys within one.
class JsonArrays {
 public:
  void add(std::string_view line) {
    if (arrays_.empty() || arrays_.back().size() > 1 << 20) arrays_.emplace_back("[]");
    std::string& array = arrays_.back();
    array.pop_back();
    array.append(array.size() > 1 ? "," : "").append(line).append("]");
  }

  py::list parsed() && {
    const auto loads = py::module_::import("json").attr("loads");
    py::list items;
    for (std::string& array : arrays_) items += loads(py::bytes(std::exchange(array, {})));
    return items;
  }

 private:
  Strings arrays_;
};

py::list collect_json(const std::function<void(const FrontEnd&, JsonArrays&)>& work) {
  Call call;
  JsonArrays found;
  call.without_gil([&] { work(call.front_end(), found); });
  return std::move(found).parsed();
}

template <auto plan>
py::list run_jobs(const std::string& what, const py::dict& given) {
  const Options options =
      options_from(given, {"method", "dimensions", "output", "resume", "retry", "overwrite",
                           "shard", "require", "unsupported", "measure", "stages"});
  return collect_json([&](const FrontEnd& front_end, JsonArrays& found) {
    const auto warn = [&](const Summary& summary) {
      for (const ExperimentSummary* one : summary.experiments) one->missing_values.warn(front_end);
    };
    plan(front_end, what, options)
        .execute([&](const Record& record) { found.add(line_of(record)); }, warn);
  });
}

// Returns the lines of JSON, and the text of a table. One of them is empty.
py::tuple query_folder(const std::string& folder, const py::dict& given) {
  const Options options =
      options_from(given, {"experiment", "order", "dimensions", "method", "status", "require",
                           "where", "distinct", "measure", "group_by", "count", "format", "columns",
                           "output", "squares", "json"});
  std::string table;
  py::list lines = collect_json([&](const FrontEnd& front_end, JsonArrays& found) {
    run_query(folder, options, front_end,
              {[&](const std::string& line) { found.add(line); },
               [&](std::string_view text) { table += text; }});
  });
  return py::make_tuple(lines, table);
}

py::list describe_plugins(const py::dict& given) {
  const Options options = options_from(given, {"order", "measures"});
  return collect_json([&](const FrontEnd& front_end, JsonArrays& found) {
    const PluginList list = list_plugins(front_end, {}, options);
    for (const ListedMethod& method : list.methods) found.add(json_of(method));
    if (!options.has("measures")) return;
    for (const ListedMeasure& measure : list.measures) found.add(json_of(measure));
  });
}

py::list make_puzzles(const std::string& order, const py::dict& given) {
  const Options options = options_from(given, {"count", "clues", "from_", "by"});
  PuzzleSheet sheet{Format::json, options.progression()};
  sheet.values.scale.notation = {Notation::Form::fraction};  // Python would round a decimal
  sheet.check(parse_order(order));
  return collect_json([&](const FrontEnd& front_end, JsonArrays& found) {
    for (const Puzzle& puzzle : find_puzzles(order, options, front_end))
      found.add(sheet.text_of({&puzzle, 1}));
  });
}

using Keywords = std::vector<std::pair<std::string, std::string>>;

// A keyword cannot hold a hyphen, so an underscore may stand for one.
std::string with_parameters(const Catalogue& catalogue, const std::string& method,
                            const Keywords& parameters) {
  MethodSpec text(method);
  for (auto [key, value] : parameters) {
    if (find_parameter(catalogue, text, key) == nullptr) std::ranges::replace(key, '_', '-');
    text.assignments.push_back({key, value});
  }
  return text.written();
}

void check_array_fits(const Write& request) {
  const u64 limit = request.job.settings.memory;
  const Rect area = request.options.window.value_or(request.job.shape.sheet());
  const u64 cell_bytes = request.options.values.scale.is_whole() ? sizeof(u64) : 256;  // a Fraction
  if (const Wide bytes = Wide{area.rows} * area.cols * cell_bytes; bytes > limit)
    throw MemoryRefusal(fmt::format("the array would need {}, and the memory limit is {}",
                                    format_bytes(static_cast<double>(bytes)),
                                    format_bytes(static_cast<double>(limit))),
                        Remedy::more_memory_or_window);
}

// A worker writes .npy to a file in memory, which NumPy reads. Fractions come as JSON.
py::object generate_array(const std::string& order, const Keywords& parameters,
                          const py::dict& given) {
  const auto numpy = py::module_::import("numpy");
  Options options =
      options_from(given, {"method", "dimensions", "require", "window", "from_", "by"});
  const bool is_whole = options.progression().scale.is_whole();
  options.values["format"] = {is_whole ? "npy" : "json"};
  Write request = write_request(order, options);
  if (!is_whole) request.options.values.scale.notation = {Notation::Form::fraction};
  check_array_fits(request);
  auto method = options.value("method");
  if (!method && !parameters.empty())
    throw Error(fmt::format(
        "unknown keyword '{}'; if it is a method's parameter, name the method too{}",
        parameters[0].first,
        parameters[0].first == "seed" && request.job.shape.is_square() ? ", such as \"random\""
                                                                       : ""));
  const File file = File::in_memory("the square");

  Call call;
  call.without_gil([&] {
    FrontEnd front_end = call.front_end();
    front_end.output = file.descriptor();
    Plugins plugins(front_end, options.plugin_options());
    if (method) method = with_parameters(plugins.catalogue(), *method, parameters);
    set_method(request, plugins, method);
    if (const auto reply = generate(plugins, request, {}); !reply.passed())
      throw Fault(reply.status, join(Strings{request.job.describe(reply)} +
                                         witnesses_beyond_reason(reply.answer.verdict),
                                     "; "));
  });
  if (!is_whole) return py::bytes(read_file(file.proc_path()));
  return numpy.attr("load")(file.proc_path());
}

void translate_exception(std::exception_ptr thrown) {
  const auto raise = [](const char* type, const std::string& message) {
    const auto errors = py::module_::import("loshu._errors");
    PyErr_SetObject(errors.attr(type).ptr(),
                    errors.attr("with_keywords")(printable(message)).ptr());
  };
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const Fault& fault) {
    raise("JobError", fault.what());
  } catch (const NoSolution& none) {
    raise("NoSolution", with_advice(none));
  } catch (const Stopped& stopped) {
    raise("Stopped", with_advice(stopped));
  } catch (const Error& error) {
    raise("InputError", with_advice(error));
  } catch (const fs::filesystem_error& error) {
    raise("InputError", error.what());
  }
}

}  // namespace
}  // namespace loshu::host

PYBIND11_MODULE(_native, module) {
  using namespace loshu::host;
  py::register_local_exception_translator(translate_exception);
  ActiveCall::end_all_at_exit();
  module.attr("version") = LOSHU_VERSION;
  module.def("locate", [](const std::string& prefix, const std::string& python) {
    Call::prefix = prefix;
    Call::python = python;
  });
  module.def("generate", generate_array, as_active_call);
  module.def("compare", run_jobs<PlannedRun::of_comparison>, as_active_call);
  module.def("run", run_jobs<PlannedRun::of_config>, as_active_call);
  module.def("run_text", run_jobs<PlannedRun::of_config_text>, as_active_call);
  module.def("query", query_folder, as_active_call);
  module.def("plugins", describe_plugins, as_active_call);
  module.def("puzzles", make_puzzles, as_active_call);
  module.def("verify", verify_all, as_active_call);
  module.def("is_normal", holds_normal_values, as_active_call);
  define_search(module);
  py::class_<Verification>(module, "Verification")
      .def(py::pickle([](Verification& self) { return self.get_state(); },
                      &Verification::from_state))
      .def("passed", &Verification::passed, as_active_call)
      .def("headline", &Verification::headline, as_active_call)
      .def("record", &Verification::record, as_active_call)
      .def("kin", &Verification::kin, as_active_call)
      .def("text", &Verification::text, as_active_call)
      .def("html", &Verification::html, as_active_call);
}

// Makes a method of each file NAME.loshu.py. docs/python.md says what such a file holds.
#include <loshu/plugin.hpp>

#include "conversation.hpp"

#include <deque>
#include <stdexcept>

namespace loshu {
namespace {

class PythonMethod : public loshu_method {
 public:
  // Throws the reason why the file is no method.
  explicit PythonMethod(const loshu_source& source) : loshu_method{}, path_(source.path) {
    abi_major = LOSHU_ABI_MAJOR;
    abi_minor = LOSHU_ABI_MINOR;
    size = sizeof(loshu_method);
    call_cost = 5000;                  // a round trip over the socket
    bytes_per_thread = u64{96} << 20;  // each thread has its own interpreter, with NumPy
    const Lease python(path_);
    (*python).send({"describe", path_});
    Words said = (*python).receive();
    for (; said[0] != "end"; said = (*python).receive()) {
      if (said[0] == "method") describe(said);
      if (said[0] == "parameter") add_parameter(said);
    }
    if (std::stoi(said.at(1)) != LOSHU_OK) throw std::runtime_error(said.at(2));
    name = kept(source.name);
    pointers_.push_back(nullptr);
    parameters = pointers_.data();
  }

 private:
  static loshu_status ask(const char* question, const loshu_request* request,
                          const loshu_tile& tile = {}) {
    const std::string& path = static_cast<const PythonMethod*>(request->method)->path_;
    return detail::guarded(request,
                           [&] { detail::check(ask_python(question, path, request, tile)); });
  }

  // The summary, the orders and the reference; then the names of its functions.
  void describe(const Words& said) {
    summary = kept(said.at(1));
    orders = kept(said.at(2));
    reference = said.at(3).empty() ? nullptr : kept(said[3]);
    timing_note = "in Python; includes the passing of its cells to loshu";
    const auto has = [&](const char* function) {
      return std::count(said.begin() + 4, said.end(), function) > 0;
    };
    supports = [](auto request) { return ask("supports", request); };
    if (has("claims")) claims = [](auto request) { return ask("claims", request); };
    if (has("cell")) fill = [](auto request, auto, auto at) { return ask("cell", request, *at); };
    if (has("build"))
      build = [](auto request, auto, auto at) { return ask("build", request, *at); };
    if (has("stages")) explain = [](auto request, auto) { return ask("stages", request); };
  }

  // As loshu_parameter has them.
  void add_parameter(const Words& said) {
    pointers_.push_back(&parameters_.emplace_back(
        loshu_parameter{sizeof(loshu_parameter), static_cast<std::uint32_t>(std::stoul(said.at(1))),
                        kept(said.at(2)), kept(said.at(3)), kept(said.at(4)), kept(said.at(5)),
                        std::stoll(said.at(6)), std::stoll(said.at(7)), 0}));
  }

  const char* kept(const std::string& text) { return texts_.emplace_back(text).c_str(); }

  std::string path_;
  std::deque<std::string> texts_;
  std::deque<loshu_parameter> parameters_;
  std::vector<const loshu_parameter*> pointers_;
};

}  // namespace
}  // namespace loshu

LOSHU_EXPORT loshu_status loshu_bridge(const loshu_source* source,
                                       const loshu_method** method) try {
  static auto& methods = *new std::deque<loshu::PythonMethod>;
  loshu::Interpreter::on_start = source->add_interpreter;
  *method = &methods.emplace_back(*source);
  return LOSHU_OK;
} catch (const std::exception& error) {
  return source->fail(source, LOSHU_ERROR, error.what());
}

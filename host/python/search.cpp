// Squares go to Python as the bytes of their cells.
#include "python/search.hpp"

#include "commands/estimating.hpp"
#include "commands/questions.hpp"
#include "commands/solving.hpp"
#include "json/writer.hpp"
#include "python/call.hpp"
#include "python/input_square.hpp"

#include <pybind11/stl.h>

namespace loshu::host {
namespace {

Options solve_options(const py::dict& given, const Strings& more) {
  return options_from(
      given, Strings{"order", "top_row", "require", "sum", "values", "allow_repeats"} + more);
}

Question read_question(const py::object& square, const Options& options, Call& call) {
  std::optional<Question> clues;
  if (!square.is_none()) {
    const u64 memory = options.settings().memory;
    const InputSquare cells(square, memory);
    clues = clues_of(cells.square(), cells.incomplete() ? &cells.incomplete()->is_blank : nullptr,
                     memory);
    clues->scale = cells.scale();
  }
  call.without_gil([&] { clues = question_to_solve(std::move(clues), options, call.front_end()); });
  return std::move(clues).value();
}

// Returns the cells, and their denominator.
py::tuple solve_square(const py::object& square, const py::dict& given) {
  const Options options = solve_options(given, {"maximize", "minimize"});
  Call call;
  const Question question = read_question(square, options, call);
  Solution solution;
  call.without_gil([&] {
    const FrontEnd front_end = call.front_end();
    DescribedSolution found = answer_question(question, options, front_end);
    if (found.fault) throw Fault(*found.fault);
    solution = std::move(found.solution);
    front_end.say(found.description);
  });
  return py::make_tuple(py::bytearray(reinterpret_cast<const char*>(solution.cells.data()),
                                      solution.cells.size() * sizeof(i64)),
                        question.scale.denominator);
}

std::string estimate_as_json(const std::string& order, const py::dict& given) {
  const Options options = options_from(given, {"require", "estimate"});
  Call call;
  EstimatedCount count;
  call.without_gil([&] {
    count = find_estimate(question_for_order(order, options), options, call.front_end());
  });
  return json_of(count);
}

// Every solution, or every square of an order.
class Squares {
 public:
  Squares(const py::object& square, const py::dict& given, bool only_counts) {
    const Options options = solve_options(given, only_counts ? Strings{} : Strings{"limit"});
    start(read_question(square, options, call_), options,
          only_counts ? Enumeration::Aim::count : Enumeration::Aim::squares);
  }

  static std::unique_ptr<Squares> of_order(const std::string& order, const py::dict& given,
                                           bool only_counts) {
    const Options options = options_from(
        given, only_counts ? Strings{"require"} : Strings{"require", "limit", "where", "sample"});
    std::unique_ptr<Squares> squares(new Squares);
    squares->start(question_for_order(order, options), options,
                   only_counts ? Enumeration::Aim::count : Enumeration::Aim::frenicle_forms);
    return squares;
  }

  u64 order() const { return order_; }
  i64 denominator() const { return denominator_; }

  std::string count() {
    Wide found = 0;
    call_.without_gil([&] { found = solutions_.value().count_all(); });
    return to_string(found);
  }

  py::object next_batch() {
    const auto encode = [](const Matrix& square, const Verdict& /*verdict*/) {
      const std::vector<i64> cells = cells_of(square);
      return std::string(reinterpret_cast<const char*>(cells.data()), cells.size() * sizeof(i64));
    };
    std::optional<Strings> batch;
    call_.without_gil([&] { batch = solutions_.value().next(encode); });
    return batch ? py::object(py::bytes(join(*batch, ""))) : py::none();
  }

 private:
  Squares() = default;

  void start(Question question, const Options& options, Enumeration::Aim aim) {
    order_ = question.order;
    denominator_ = question.scale.denominator;
    call_.without_gil(
        [&] { solutions_.emplace(std::move(question), aim, options, call_.front_end()); });
  }

  Call call_;
  u64 order_ = 0;
  i64 denominator_ = 1;
  std::optional<SolutionStream> solutions_;
};

}  // namespace

void define_search(py::module_& module) {
  module.def("solve", solve_square, as_active_call);
  module.def("estimate", estimate_as_json, as_active_call);
  module.def("words_of_numbers", words_of_numbers, as_active_call);
  py::class_<Squares>(module, "Squares")
      .def(py::init<const py::object&, const py::dict&, bool>(), as_active_call)
      .def_static("of_order", &Squares::of_order, as_active_call)
      .def("order", &Squares::order, as_active_call)
      .def("denominator", &Squares::denominator, as_active_call)
      .def("count", &Squares::count, as_active_call)
      .def("next_batch", &Squares::next_batch, as_active_call);
}

}  // namespace loshu::host

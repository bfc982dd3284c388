// A model as Gecode's constraints. This is the one file that includes Gecode.
#include "search/model.hpp"

#include <gecode/int.hh>
#include <gecode/search.hh>

#include <utility>

namespace loshu::search {
namespace {

using namespace Gecode;

bool fits(Wide number) { return number >= Int::Limits::min && number <= Int::Limits::max; }

int narrowed(Wide number) {
  if (!fits(number)) throw Int::OutOfLimits("loshu");
  return static_cast<int>(number);
}

struct Meter {
  void (*check_interrupt)();
  i64 steps = 0;
};

// Among many values, the sums can narrow one another by one value at a time, for minutes, within a
// single node. This constrains nothing, but runs at each such change, and so can count and stop
// them.
class Watcher final : public NaryPropagator<Int::IntView, Int::PC_INT_BND> {
 public:
  Watcher(Space& home, ViewArray<Int::IntView>& cells, Meter& meter)
      : NaryPropagator(home, cells), meter_(meter) {
    // The base class has queued it at that class's cost, behind the sums.
    Int::IntView::schedule(home, *this, Int::ME_INT_VAL);
  }
  Watcher(Space& home, Watcher& other) : NaryPropagator(home, other), meter_(other.meter_) {}

  Actor* copy(Space& home) override { return new (home) Watcher(home, *this); }
  PropCost cost(const Space& /*home*/, const ModEventDelta& /*change*/) const override {
    return PropCost::unary(PropCost::LO);
  }
  ExecStatus propagate(Space& /*home*/, const ModEventDelta& /*change*/) override {
    if (++meter_.steps % (1 << 14) == 0) meter_.check_interrupt();
    return ES_FIX;
  }

 private:
  Meter& meter_;
};

class Completion final : public Space {
 public:
  Completion(const Model& model, Meter& meter)
      : blanks(*this, static_cast<int>(model.blanks.size()), IntSet(model.unused)) {
    IntVarArgs variables(blanks);
    if (model.has_unknown_sum) variables << IntVar(*this, 0, Int::Limits::max);
    distinct(*this, blanks);
    for (const Equation& set : model.balanced) post(variables, set.terms, IRT_EQ, set.constant);
    for (const Bound& bound : model.bounds) {
      post(variables, bound.terms, IRT_GQ, bound.constant - bound.slack);
      post(variables, bound.terms, IRT_LQ, bound.constant + bound.slack);
    }
    // These follow from the sets, but propagation would not find them.
    for (const Level& level : model.levels)
      for (const auto& [variable, equation] : level.forced)
        if (!is_among(equation, model.balanced))
          post(variables, equation.terms, IRT_EQ, equation.constant);
    for (int power = 2; const std::vector<Equation>& lines : model.powers)
      post_powers(model, lines, power++);
    constexpr int most_unwatched = 1 << 12;
    if (model.unused.back().second <= most_unwatched) return;
    ViewArray<Int::IntView> cells(*this, IntVarArgs(blanks));
    std::ignore = new (*this) Watcher(*this, cells, meter);
  }
  Completion(Completion& other) : Space(other) { blanks.update(*this, other.blanks); }
  Space* copy() override { return new Completion(*this); }

  // Among many values, a guess at a cell that earlier ones force is all but sure to be wrong. Among
  // few, it is better to go where the search has failed most.
  void choose_branching(const Model& model, Rnd& random) {
    if (IntSet(model.unused).size() <= 2 * model.order * model.order)
      return branch(*this, blanks, INT_VAR_AFC_SIZE_MAX(0.99), INT_VAL_RND(random));
    IntVarArgs chosen;
    for (const Level& level : model.levels) chosen << blanks[static_cast<int>(level.chosen)];
    branch(*this, chosen + blanks, INT_VAR_NONE(), INT_VAL_RND(random));
  }

  IntVarArray blanks;

 private:
  static bool is_among(const Equation& equation, const std::vector<Equation>& sets) {
    return std::ranges::any_of(sets,
                               [&](const Equation& set) { return set.terms == equation.terms; });
  }

  void post(const IntVarArgs& variables, const std::vector<Term>& terms, IntRelType relation,
            Wide constant) {
    IntArgs coefficients;
    IntVarArgs used;
    for (const auto& [variable, coefficient] : terms) {
      coefficients << narrowed(coefficient);
      used << variables[static_cast<int>(variable)];
    }
    linear(*this, coefficients, used, relation, narrowed(constant));
  }

  void post_powers(const Model& model, const std::vector<Equation>& lines, int power) {
    const Wide top = model.unused.back().second;
    const int greatest = narrowed(top * top * (power == 3 ? top : 1));
    IntVarArgs raised(*this, blanks.size(), 0, greatest);
    for (int k = 0; k < blanks.size(); ++k) Gecode::pow(*this, blanks[k], power, raised[k]);
    Wide total = 0;
    for (u64 row = 0; row < model.order; ++row) total += lines[row].constant;
    const int most = narrowed(total + Wide{greatest} * model.order);
    raised << IntVar(*this, 0, most);
    for (Equation line : lines) {
      line.terms.push_back({model.blanks.size(), -1});
      post(raised, line.terms, IRT_EQ, -line.constant);
    }

    // If every value is used, their total gives the lines'.
    if (IntSet(model.unused).size() != model.blanks.size()) return;
    for (const auto& [first, last] : model.unused)
      for (Wide rank = first; rank <= last; ++rank) total += rank * rank * (power == 3 ? rank : 1);
    post(raised, {{model.blanks.size(), static_cast<i64>(model.order)}}, IRT_EQ, total);
  }
};

class GecodeCursor final : public Cursor, public Search::Stop {
 public:
  GecodeCursor(const Model& model, void (*check)())
      : meter_{check},
        root_(model, meter_),
        steps_per_node_(static_cast<i64>(100 + model.blanks.size() + model.unused.size())) {
    root_.choose_branching(model, random_);
  }

  void restart(u64 seed) override {
    random_.seed(static_cast<unsigned>(seed));
    Search::Options options;
    options.stop = this;
    options.c_d = std::max(options.c_d, static_cast<unsigned>(root_.blanks.size() / 12));
    engine_ = std::make_unique<DFS<Completion>>(&root_, options);
  }

  Result next(i64& steps, std::span<int> ranks) override {
    steps_ = &steps;
    const std::unique_ptr<Completion> found(engine_->next());
    steps -= std::exchange(meter_.steps, 0);
    if (!found) return engine_->stopped() ? Result::paused : Result::exhausted;
    for (int k = 0; int& rank : ranks) rank = found->blanks[k++].val();
    return Result::found;
  }

 private:
  // Gecode asks before each node.
  bool stop(const Search::Statistics& /*unused*/, const Search::Options& /*unused*/) override {
    if (*steps_ <= meter_.steps) return true;
    *steps_ -= steps_per_node_;
    return false;
  }

  Rnd random_{1};
  Meter meter_;
  Completion root_;
  i64 steps_per_node_;
  i64* steps_ = nullptr;
  std::unique_ptr<DFS<Completion>> engine_;
};

}  // namespace

Cursor* loshu_gecode_cursor(const Model& model, void (*check)()) try {
  return new GecodeCursor(model, check);
} catch (const Int::OutOfLimits&) {
  return nullptr;
}

}  // namespace loshu::search

// A model as Gecode's constraints. This is the one file that includes Gecode.
#include "search/model.hpp"

#include <gecode/int.hh>
#include <gecode/search.hh>

#include <utility>

namespace loshu::search {
namespace {

using namespace Gecode;

bool fits(Wide number) { return number >= Int::Limits::min && number <= Int::Limits::max; }

int to_int(Wide number) {
  if (!fits(number)) throw Int::OutOfLimits("loshu");
  return static_cast<int>(number);
}

// The propagation steps that have not yet been charged to the search's budget.
struct StepCounter {
  void (*check_interrupt)();
  i64 steps = 0;
};

// Among many values, the sums can narrow one another by one value at a time, for minutes, within a
// single node. This propagator constrains nothing, but runs at each such change, so it can count
// the changes and check for an interrupt.
class CountingPropagator final : public NaryPropagator<Int::IntView, Int::PC_INT_BND> {
 public:
  CountingPropagator(Space& home, ViewArray<Int::IntView>& cells, StepCounter& counter)
      : NaryPropagator(home, cells), counter_(counter) {
    // The base class has scheduled this propagator at the base's own cost, behind the sums.
    Int::IntView::schedule(home, *this, Int::ME_INT_VAL);
  }
  CountingPropagator(Space& home, CountingPropagator& other)
      : NaryPropagator(home, other), counter_(other.counter_) {}

  Actor* copy(Space& home) override { return new (home) CountingPropagator(home, *this); }
  PropCost cost(const Space& /*home*/, const ModEventDelta& /*change*/) const override {
    return PropCost::unary(PropCost::LO);
  }
  ExecStatus propagate(Space& /*home*/, const ModEventDelta& /*change*/) override {
    if (++counter_.steps % (1 << 14) == 0) counter_.check_interrupt();
    return ES_FIX;
  }

 private:
  StepCounter& counter_;
};

// The model's variables and constraints.
class ModelSpace final : public Space {
 public:
  ModelSpace(const Model& model, StepCounter& counter)
      : blanks(*this, static_cast<int>(model.blanks.size()), IntSet(model.domain)) {
    IntVarArgs variables(blanks);
    if (model.has_unknown_sum) variables << IntVar(*this, 0, Int::Limits::max);
    limit_repeats(model);
    for (const Equation& set : model.equations) post(variables, set.terms, IRT_EQ, set.constant);
    for (const Inequality& inequality : model.inequalities) {
      post(variables, inequality.terms, IRT_GQ, inequality.constant - inequality.slack);
      post(variables, inequality.terms, IRT_LQ, inequality.constant + inequality.slack);
    }
    // The levels' equations are redundant, but propagation would not derive them.
    for (const Level& level : model.levels)
      for (const auto& [variable, equation] : level.forced)
        if (!is_among(equation, model.equations))
          post(variables, equation.terms, IRT_EQ, equation.constant);
    for (int power = 2; const std::vector<Equation>& lines : model.power_sums)
      post_powers(model, lines, power++);
    constexpr int max_uncounted_rank = 1 << 12;
    if (model.domain.back().second <= max_uncounted_rank) return;
    ViewArray<Int::IntView> cells(*this, IntVarArgs(blanks));
    std::ignore = new (*this) CountingPropagator(*this, cells, counter);
  }
  ModelSpace(ModelSpace& other) : Space(other) { blanks.update(*this, other.blanks); }
  Space* copy() override { return new ModelSpace(*this); }

  // Among many values, a guess at a cell that earlier ones force is all but sure to be wrong. Among
  // few, it is better to go where the search has failed most.
  void choose_branching(const Model& model, Rnd& random) {
    if (IntSet(model.domain).size() <= 2 * model.order * model.order)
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
      coefficients << to_int(coefficient);
      used << variables[static_cast<int>(variable)];
    }
    linear(*this, coefficients, used, relation, to_int(constant));
  }

  void limit_repeats(const Model& model) {
    if (model.has_distinct_blanks()) return distinct(*this, blanks);
    if (model.repeats_left >= model.blanks.size()) return;
    if (model.repeats_left == 0) {
      IntArgs ranks;
      IntSetArgs uses;
      // With copies the values are a list, so each interval is one rank.
      for (const auto& [rank, last] : model.domain) {
        ranks << rank;
        uses << IntSet(0, model.copies.contains(rank) ? model.copies.at(rank) : 1);
      }
      return count(*this, blanks, uses, ranks);
    }
    IntVarArgs earlier;
    for (const int rank : model.filled_ranks) earlier << IntVar(*this, rank, rank);
    const BoolVarArgs is_repeat(*this, blanks.size(), 0, 1);
    for (int k = 0; k < blanks.size(); ++k) {
      member(*this, earlier, blanks[k], is_repeat[k]);
      earlier << blanks[k];
    }
    linear(*this, is_repeat, IRT_LQ, to_int(model.repeats_left));
  }

  // Every line must have the same sum of this power. That sum is one more variable.
  void post_powers(const Model& model, const std::vector<Equation>& lines, int power) {
    const int greatest = to_int(rank_to_power(model.domain.back().second, power));
    IntVarArgs raised(*this, blanks.size(), 0, greatest);
    for (int k = 0; k < blanks.size(); ++k) Gecode::pow(*this, blanks[k], power, raised[k]);
    Wide total = 0;
    for (u64 row = 0; row < model.order; ++row) total += lines[row].constant;
    const int max_sum = to_int(total + Wide{greatest} * model.order);
    raised << IntVar(*this, 0, max_sum);
    for (Equation line : lines) {
      line.terms.push_back({model.blanks.size(), -1});
      post(raised, line.terms, IRT_EQ, -line.constant);
    }

    // If every value must be used, the total of their powers fixes the lines' sum.
    if (!model.has_distinct_blanks() || IntSet(model.domain).size() != model.blanks.size()) return;
    for (const auto& [first, last] : model.domain)
      for (Wide rank = first; rank <= last; ++rank) total += rank_to_power(rank, power);
    post(raised, {{model.blanks.size(), static_cast<i64>(model.order)}}, IRT_EQ, total);
  }
};

class GecodeSearch final : public CompleteSearch, public Search::Stop {
 public:
  GecodeSearch(const Model& model, void (*check)())
      : counter_{check},
        root_(model, counter_),
        steps_per_node_(static_cast<i64>(100 + model.blanks.size() + model.domain.size())) {
    root_.choose_branching(model, random_);
  }

  void restart(u64 seed) override {
    random_.seed(static_cast<unsigned>(seed));
    Search::Options options;
    options.stop = this;
    options.c_d = std::max(options.c_d, static_cast<unsigned>(root_.blanks.size() / 12));
    engine_ = std::make_unique<DFS<ModelSpace>>(&root_, options);
  }

  Result next(i64& steps, std::span<int> ranks) override {
    steps_ = &steps;
    const std::unique_ptr<ModelSpace> found(engine_->next());
    steps -= std::exchange(counter_.steps, 0);
    if (!found) return engine_->stopped() ? Result::paused : Result::exhausted;
    for (u64 k = 0; k < ranks.size(); ++k) ranks[k] = found->blanks[static_cast<int>(k)].val();
    return Result::found;
  }

 private:
  // Gecode calls this before each node, and pauses if it returns true.
  bool stop(const Search::Statistics& /*unused*/, const Search::Options& /*unused*/) override {
    if (*steps_ <= counter_.steps) return true;
    *steps_ -= steps_per_node_;
    return false;
  }

  Rnd random_{1};
  StepCounter counter_;
  ModelSpace root_;
  i64 steps_per_node_;
  i64* steps_ = nullptr;
  std::unique_ptr<DFS<ModelSpace>> engine_;
};

}  // namespace

CompleteSearch* loshu_gecode_search(const Model& model, void (*check_interrupt)()) try {
  return new GecodeSearch(model, check_interrupt);
} catch (const Int::OutOfLimits&) {
  return nullptr;
}

}  // namespace loshu::search

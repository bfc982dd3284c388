#include "properties/classify.hpp"

#include "properties/table.hpp"

#include <fmt/format.h>

namespace loshu {
namespace {

// Tests each property at most once, and only after those that it needs.
class Classifier {
 public:
  explicit Classifier(const TestContext& context)
      : context_(context), found_(definitions().size()) {}

  // Why the property does not hold; nothing if it does.
  const Counterexample& counterexample_to(Property property) {
    Counterexample& found = found_[static_cast<unsigned>(property)];
    if (settled_.has(property)) return found;
    const Definition& row = definition_of(property);
    found = test(row);
    settled_ = settled_ | Properties{property} |
               (found ? Properties{} : row.implies & Properties::of(context_.square.shape()));
    return found;
  }

 private:
  Counterexample test(const Definition& row) {
    if (Properties::basic().has(row.property)) {
      if (context_.verdict.holds.has(row.property)) return std::nullopt;
      return context_.why("not {}", row.name);
    }
    const Shape shape = context_.square.shape();
    if ((row.shapes & shape.kind()) == 0) return why_undefined(shape, {row.property});
    const u64 n = context_.order();
    if (n < row.least_order && !shape.is_rectangle())
      return context_.why("it needs order {} or more", row.least_order);
    if (row.even_order && n % 2 == 1) return "the order is odd";
    const Counterexample* unmet = nullptr;
    row.needs.for_each([&](Property need) {
      if (unmet == nullptr && counterexample_to(need)) unmet = &counterexample_to(need);
    });
    if (unmet != nullptr) return *unmet;
    return row.test != nullptr ? row.test(context_) : std::nullopt;
  }

  const TestContext& context_;
  Properties settled_;
  std::vector<Counterexample> found_;
};

}  // namespace

void classify(const TestContext& context, const VerifyOptions& options, Properties required,
              Verdict& verdict) {
  const Properties expected = options.claims | required;
  const Properties further = Properties::of(verdict.shape) - Properties::basic();
  const Properties wanted = (options.properties | with_implied(expected)) & further;
  Classifier classifier(context);
  wanted.for_each([&](Property property) {
    verdict.holds.set(property, !classifier.counterexample_to(property));
  });
  verdict.undecided = verdict.undecided | (further - wanted);

  for (const Property lacking : (expected - verdict.holds - verdict.undecided).members()) {
    const std::string_view name = name_of(lacking), why = *classifier.counterexample_to(lacking);
    verdict.problems.push_back(
        options.claims.has(lacking)
            ? Problem::of(Problem::Kind::claim,
                          fmt::format("the claim '{}' is false: {}", name, why))
            : Problem::of(Problem::Kind::required,
                          fmt::format("'{}' was required, and does not hold: {}", name, why)));
  }
}

}  // namespace loshu

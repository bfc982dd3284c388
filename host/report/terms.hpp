// The words that a run's report uses, and what each means. A report ends with those that it used.
#pragma once

#include "document/document.hpp"

namespace loshu::host {

namespace terms {
inline constexpr Term order{"order", "a square's number of rows, n"},
    pass{"pass", "it holds 1 to n²; rows, columns and diagonals have one sum"},
    order_of_any_shape{"order", "the number of cells along each side, n"},
    shape{"shape", "the number of cells along each axis"},
    pass_of_any_shape{"pass", "it holds 1, 2, 3, ... once each; all lines have the right sum"},
    job{"job", "one method, with its parameters, at one order"},
    variant{"variant", "a method with one choice of its parameters"},
    distinct{"distinct", "different even when rotated or reflected"},
    unsupported{"unsupported", "the method does not cover that order, or those values"},
    allowed{"failed as allowed", "the result is wrong, and the config expects that of some"},
    no_verdict{"no verdict", "an error, a crash, or a limit on time or memory"},
    build{"build", "the time that the method itself took"},
    total{"total", "the time to build and to check"},
    spread{"spread", "the longest time to build, less the shortest"},
    fingerprint{"fingerprint", "a random test that no value repeats; it errs very rarely"},
    linear{"linear", "its cells follow a formula in the row i and column j"};

inline Term size_for(ShapeKinds kinds) { return kinds > LOSHU_SQUARES ? shape : order; }
inline Term pass_for(ShapeKinds kinds) { return kinds > LOSHU_SQUARES ? pass_of_any_shape : pass; }
}  // namespace terms

inline Text text_of(Property property) { return Term{name_of(property), meaning_of(property)}; }

// "associative, pandiagonal"
inline Text text_of(Properties properties) {
  Texts names;
  properties.for_each([&](Property one) { names.push_back(text_of(one)); });
  return join(names);
}

}  // namespace loshu::host

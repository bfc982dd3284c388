// Runs the tests of properties on a square, and records the results in its verdict.
#pragma once

#include "properties/tests.hpp"

namespace loshu {

// Given a verdict on the basic five, adds the properties that the options ask for, and a problem
// for each that is claimed or required and does not hold.
void classify(const TestContext& context, const VerifyOptions& options, Properties required,
              Verdict& verdict);

}  // namespace loshu

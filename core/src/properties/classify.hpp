#pragma once

#include "properties/subject.hpp"

namespace loshu {

// Given a verdict on the basic five, adds the properties that the options ask for, and a problem
// for each that is claimed or required and does not hold.
void classify(const Subject& subject, const VerifyOptions& options, Properties required,
              Verdict& verdict);

}  // namespace loshu

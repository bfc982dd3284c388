// Forwards to scan/, for write/.
#pragma once

#include "scan/digest.hpp"

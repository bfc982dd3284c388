// What the processor can do. Highway can say so too, but only from libhwy, which spends 5 ms timing
// its clock whenever it is loaded.
#pragma once

namespace loshu {

struct Processor {
  // Each is true if it has every feature that Highway compiles its target of this name with.
  bool sse4 = false, avx2 = false, avx3_dl = false;
  bool wide_carryless_multiply = false;
  bool pmull = false;  // ARM's carry-less multiply, a part of its optional crypto extension
};

Processor this_processor();

}  // namespace loshu

#include "scan/processor.hpp"

#if defined(__x86_64__)
#include <cpuid.h>
#elif defined(__aarch64__)
#include <sys/auxv.h>
#endif

namespace loshu {

Processor this_processor() {
  Processor has;
#if defined(__x86_64__)
  // Not every compiler's builtin knows these two.
  unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
  const bool f16c = __get_cpuid(1, &eax, &ebx, &ecx, &edx) != 0 && (ecx & bit_F16C) != 0;
  const bool vaes = __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) != 0 && (ecx & bit_VAES) != 0;

#define HAS(feature) (__builtin_cpu_supports(feature) != 0)
  has.sse4 = HAS("ssse3") && HAS("sse4.1") && HAS("sse4.2") && HAS("popcnt") && HAS("pclmul") &&
             HAS("aes");
  has.avx2 =
      has.sse4 && HAS("avx") && HAS("avx2") && HAS("bmi") && HAS("bmi2") && HAS("fma") && f16c;
  has.wide_carryless_multiply = HAS("vpclmulqdq");
  // Highway 1.0.3 names avxvnni where it means avx512vnni. Neither is used here.
  has.avx3_dl = has.avx2 && has.wide_carryless_multiply && vaes && HAS("avx512f") &&
                HAS("avx512cd") && HAS("avx512vl") && HAS("avx512dq") && HAS("avx512bw") &&
                HAS("avx512vbmi") && HAS("avx512vbmi2") && HAS("avx512vnni") &&
                HAS("avx512bitalg") && HAS("avx512vpopcntdq") && HAS("gfni");
#undef HAS
#elif defined(__aarch64__)
  has.pmull = (getauxval(AT_HWCAP) & HWCAP_PMULL) != 0;
#endif
  return has;
}

}  // namespace loshu

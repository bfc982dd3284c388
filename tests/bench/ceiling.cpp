// The ceiling: filling, summing and digesting tiles, with no check of normality.
#include <loshu/verify.hpp>

#include "bundled.hpp"
#include "support/clock.hpp"

#include <cstdio>

int main(int argc, char** argv) try {
  using namespace loshu;
  if (argc != 3) return 2;
  testing::bundled();
  const auto start = host::Clock::now();
  const testing::Opened opened(argv[1], std::stoull(argv[2]));
  canonical_digest(opened.square);
  std::printf("%f\n", host::seconds_since(start));
  return 0;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 2;
}

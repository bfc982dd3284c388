// A user's program that calls constructions. Its argument is a folder of plugins.
#include <loshu/methods.hpp>

#include <iostream>

int main(int /*argc*/, char** argv) {
  const auto square = loshu::Methods().open("lux", 10);
  const loshu::Verdict verdict = loshu::verify(*square);
  std::cout << "order " << square->order() << ", sum "
            << loshu::to_string(verdict.constant.value_or(0))
            << (verdict.passes() ? ", passes" : ", fails") << ", first row";
  for (loshu::u64 col = 0; col < square->order(); ++col) std::cout << ' ' << square->cell(0, col);
  std::cout << '\n';

  const loshu::Methods methods({argv[1]});
  for (const char* name : {"lux", "siamse"}) {
    try {
      methods.open(name, 8);
    } catch (const loshu::Error& error) {
      std::cout << error.what() << '\n';
    }
  }
  std::cout << "first " << methods.names().at(0) << "; supports "
            << methods.supports("lux:base=ij-latin", 6) << ' ' << methods.supports("swap", 6)
            << "; mine " << methods.open("mine", 3)->cell(0, 0) << "; " << methods.warnings().size()
            << " warning\n";
}

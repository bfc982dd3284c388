#include "model/measures.hpp"

#include "catch.hpp"

namespace loshu::host {

TEST_CASE("numbers of every kind are ordered exactly") {
  const std::string huge = "1" + std::string(400, '0');
  const std::vector<Number> rising{Number::parse("-" + huge + "1"),
                                   Number::parse("-" + huge + "0"),
                                   Number::parse("-1e300"),
                                   Number::parse("-9007199254740993"),
                                   Number::of_real(-0x1p53),
                                   Number::parse("-0.5"),
                                   Number::of_digits("-000"),
                                   Number::parse("+7"),
                                   Number::of_digits("10"),
                                   Number{(i64{1} << 62) - 1},
                                   Number::of_real(0x1p62),
                                   Number::parse("4611686018427387905"),
                                   Number::parse(huge)};
  for (std::size_t a = 0; a < rising.size(); ++a)
    for (std::size_t b = 0; b < rising.size(); ++b) CHECK(((rising[a] <=> rising[b]) == (a <=> b)));
  CHECK((Number::of_real(0x1p62) == Number::parse("4611686018427387904")));
  CHECK((Number::parse("-0.0") == Number{i64{0}}));
}

TEST_CASE("a long integer is rounded only in its brief form") {
  const Number number = Number::parse("-123456789" + std::string(400, '0'));
  CHECK(number.brief() == "-1.23457e+408");
  CHECK(number.text().size() == 410);
  CHECK(Number::parse("-348052801600").brief() == "-348052801600");
}

TEST_CASE("each relation admits the right side of its bound") {
  for (const auto& [relation, wanted] : {std::pair("<", "100"),
                                         {"<=", "110"},
                                         {"=", "010"},
                                         {"!=", "101"},
                                         {">=", "011"},
                                         {">", "001"}}) {
    const Condition condition = Condition::parse(std::string("my-measure") + relation + "-4");
    std::string admitted;
    for (const i64 value : {-5, -4, -3}) admitted += condition.admits({value}) ? '1' : '0';
    CHECK(admitted == wanted);
  }
}

}  // namespace loshu::host

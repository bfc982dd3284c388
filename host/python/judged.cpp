#include "python/judged.hpp"

#include "model/json.hpp"
#include "python/given_square.hpp"
#include "report/inspections.hpp"

namespace loshu::host {
namespace {

struct OfSquare {
  Inspection& block;
};

void fields(OfSquare& part, auto& field) { fields_of_square(part.block, field); }

// Above this, verifying takes longer than getting the GIL back may.
constexpr u64 largest_with_gil = 256;

}  // namespace

Judged::Judged(const py::object& square, const py::dict& given) {
  const Options options = options_from(given, {"require"});
  settings_ = options.settings();
  required_ = options.parsed("require", normal_magic, parse_properties);
  if (!given.empty()) worker_options_ = options.worker_options();
  const GivenSquare cells(square, settings_.memory);

  Call call;
  const auto judge = [&] {
    const Inspector inspector{{}, {}, settings_, required_};
    cells_ = ShownCells::of(cells.square(), cells.incomplete());
    if (const auto& incomplete = cells.incomplete()) return inspector.judge(*incomplete, found_);
    VerifyOptions limits = settings_.verify_options();
    limits.memory_held = cells.bytes_copied();
    limits.check_interrupt = [&] { call.check_interrupt(); };
    inspector.judge(cells.square(), found_, limits);
    const Verdict& verdict = found_.verdict.value();
    if (may_have_kin(verdict)) identity_ = identity_of(cells.square(), verdict);
  };
  cells.square().order() <= largest_with_gil ? judge() : call.without_gil(judge);
}

std::string Judged::headline() const {
  return passed() ? found_.verdict.value().headline(required_) : found_.reason;
}

std::string Judged::record() const { return json_of(OfSquare{const_cast<Inspection&>(found_)}); }

// Another thread may be reading this, so it is changed only with the GIL held.
void Judged::find_kin() {
  if (!identity_ || found_.kin) return;
  Inspection searched{.source = "", .order = found_.order};
  std::string search;
  Call call;
  call.without_gil([&] {
    Inspector inspector{call.front_end(), worker_options_, settings_, required_};
    inspector.find_kin(*identity_, searched);
    search = inspector.known.value().describe_search();
  });
  found_.kin = std::move(searched.kin);
  search_ = std::move(search);
}

std::string Judged::kin() {
  find_kin();
  return json_of(found_.kin.value_or(Kin()));
}

Words Judged::lines() {
  find_kin();
  InspectionSummary summary(required_, {".matches", ".relatives"});
  summary.add(Inspection(found_));
  Words printed;
  summary.print({[&](const std::string& line) { printed.push_back(line); }}, search_);
  return printed;
}

std::string Judged::html() { return verdict_html(found_, lines(), cells_); }

}  // namespace loshu::host

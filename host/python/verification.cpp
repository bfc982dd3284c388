#include "python/verification.hpp"

#include "display/inspections.hpp"
#include "document/render.hpp"
#include "json/writer.hpp"
#include "python/input_square.hpp"

namespace loshu::host {
namespace {

struct OfSquare {
  Inspection& block;
};

void fields(OfSquare& part, auto& field) { fields_of_square(part.block, field); }

// Above this, verifying takes longer than getting the GIL back may.
constexpr u64 largest_with_gil = 256;

}  // namespace

Verification::Verification(const py::object& square, const py::dict& given) {
  const Options options = options_from(given, {"require"});
  settings_ = options.settings();
  required_ = options.parsed("require", normal_magic, parse_properties);
  if (!given.empty()) plugin_options_ = options.plugin_options();
  const InputSquare cells(square, settings_.memory);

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
    if (may_have_relatives(verdict)) signature_ = signature_of(cells.square(), verdict);
  };
  cells.square().order() <= largest_with_gil ? judge() : call.without_gil(judge);
}

std::string Verification::headline() const {
  return passed() ? found_.verdict.value().headline(required_) : found_.reason;
}

std::string Verification::record() const {
  return json_of(OfSquare{const_cast<Inspection&>(found_)});
}

// Another thread may be reading this, so it is changed only with the GIL held.
void Verification::find_related() {
  if (!signature_ || found_.kin) return;
  Inspection searched{.source = "", .order = found_.order};
  std::string search;
  Call call;
  call.without_gil([&] {
    Inspector inspector{call.front_end(), plugin_options_, settings_, required_};
    inspector.find_related(*signature_, searched);
    search = inspector.known.value().describe_search();
  });
  found_.kin = std::move(searched.kin);
  search_ = std::move(search);
}

std::string Verification::kin() {
  find_related();
  return json_of(found_.kin.value_or(RelatedMethods()));
}

Document Verification::document() {
  find_related();
  InspectionSummary summary({required_, true, ".matches", ".relatives"});
  summary.add(Inspection(found_));
  return summary.document(search_);
}

std::string Verification::text() { return to_text(document()); }

std::string Verification::html() {
  Document page = document();
  page.blocks.add(verdict_grid(found_, cells_));
  return to_html_fragment(page);
}

}  // namespace loshu::host

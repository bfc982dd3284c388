#include "report/reports.hpp"

#include "document/render.hpp"
#include "report/run_document.hpp"
#include "support/atomic_file.hpp"

namespace loshu::host {

Reports::Reports(const Manifest& manifest, std::optional<fs::path> folder)
    : folder_(std::move(folder)), summary_(manifest) {
  if (folder_) csv_.emplace(*folder_, manifest.plan.measures());
}

void Reports::add(const Record& job) {
  summary_.add(job);
  if (csv_) csv_->add(job);
}

void Reports::add_stored(const FrontEnd& front_end) {
  RecordFile(folder_.value()).for_each(front_end, [&](const Record& job, LinePlace /*place*/) {
    add(job);
  });
}

const Summary& Reports::finish() {
  summary_.finish();
  if (!folder_ || !csv_) return summary_;
  AtomicFile table(*folder_ / csv_name);
  BufferedWriter writer(table.file());
  csv_->write([&](std::string_view text) { writer.write(text); });
  writer.flush();
  table.commit();
  if (const Table programs = program_table(summary_); !programs.rows.empty())
    replace_file(*folder_ / programs_name, to_csv(programs, {}));
  const Document document = run_document(summary_, {.folder = ".", .details = true});
  replace_file(*folder_ / markdown_name, to_markdown(document));
  replace_file(*folder_ / html_name, to_html_page(document));
  return summary_;
}

}  // namespace loshu::host

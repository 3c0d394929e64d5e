#include <fmt/core.h>

#include <fstream>

#include "harness/cli/commands.hpp"
#include "harness/common/errors.hpp"
#include "harness/common/text.hpp"
#include "harness/host/settings.hpp"
#include "headbench/abi/options.h"
#include "reports/formats.hpp"
#include "reports/leaderboard_table.hpp"

namespace headbench::cli {
namespace {

Syntax syntax() {
  return {.usage = "report [options]",
          .purpose = "Shows stored results: those under a label, or else each head's latest.",
          .flags = {
              db_flag,
              label_flag,
              format_flag,
              {"out", "FILE", "write there, not to standard output"},
              {"metric", "NAME", "a metric to show, or all", true},
              {"slice", "NAME", "show scores on this slice of the contexts"},
              {"step", "N", "show scores at this step; 0 is the whole horizon"},
              {"select", "HOW", "of a sweep's variants: all (default), or the best on validation"},
              {"details", "", "show each head's parameters, updates and encoder"}}};
}

reports::View view_from(const Arguments& arguments, const reports::Format& format) {
  const host::OptionInfo step{.name = "step", .type = HB_OPTION_INTEGER, .maximum = 1e6};
  reports::View view{
      arguments.all("metric"), arguments.get("slice").value_or("all"),
      static_cast<size_t>(
          host::parse_setting(step, arguments.get("step").value_or("0"), "--").number)};
  view.details = arguments.has("details");
  if (view.metrics.empty() && format.is_for_programs) view.metrics = {"all"};
  return view;
}

void write_file(const std::filesystem::path& path, const std::string& text) {
  std::string start(15, ' ');
  if (std::filesystem::is_regular_file(path))
    std::ifstream(path).read(start.data(), std::ssize(start));
  if (start == "SQLite format 3") {
    throw InputError("--out would overwrite the database {}; choose another file", path.string());
  }
  if (!(std::ofstream(path) << text << std::flush)) {
    throw InputError("cannot write '{}': {}; check --out", path.string(),
                     std::generic_category().message(errno));
  }
}

}  // namespace

std::vector<reports::Leaderboard> read_leaderboards(const std::filesystem::path& db,
                                                    const std::optional<std::string>& label,
                                                    reports::Selection selection) {
  const store::Store store = store::Store::open(db);
  std::vector<reports::Leaderboard> leaderboards;
  for (store::Standing& standing : store.standings(label)) {
    leaderboards.emplace_back(std::move(standing), selection);
  }
  if (!leaderboards.empty()) return leaderboards;
  Words labels = store.labels();
  if (labels.empty()) throw NothingToCompare(db.string() + " holds no results; use headbench run");
  labels.resize(std::min<size_t>(labels.size(), 10));
  throw InputError("{} has no label '{}'; {}", db.string(), *label, suggest(*label, labels));
}

void show_stored(const std::filesystem::path& db, const std::string& label) {
  fmt::print(stderr, "stored in {} under the label {}\n\n", printable(db.string()),
             printable(label));
  fmt::print("{}", reports::to_terminal(
                       reports::leaderboard_tables(read_leaderboards(db, label), {}, true)));
}

int report(const Words& words) {
  const Arguments arguments(syntax(), words);
  const reports::Format& format = reports::find_format(arguments.get("format").value_or("table"));
  const reports::View view = view_from(arguments, format);
  const host::OptionInfo select{
      .name = "select", .type = HB_OPTION_CHOICE, .choices = {"all", "validation"}};
  const bool keeps_all =
      host::parse_setting(select, arguments.get("select").value_or("all"), "--").text == "all";
  const auto leaderboards = read_leaderboards(
      db_of(arguments), arguments.get("label"),
      keeps_all ? reports::Selection::all : reports::Selection::best_on_validation);
  const std::string text =
      format.render(reports::leaderboard_tables(leaderboards, view, !format.is_for_programs));
  if (const auto out = arguments.get("out")) {
    write_file(*out, text);
  } else {
    fmt::print("{}", text);
  }
  return fine;
}

}  // namespace headbench::cli

#include <fmt/core.h>

#include <algorithm>

#include "harness/cli/commands.hpp"
#include "harness/common/errors.hpp"
#include "harness/common/text.hpp"
#include "harness/host/settings.hpp"
#include "headbench/abi/options.h"
#include "reports/figures/figures.hpp"
#include "reports/figures/gnuplot.hpp"
#include "reports/formats.hpp"
#include "reports/leaderboard_table.hpp"
#include "reports/output.hpp"
#include "reports/page.hpp"

namespace headbench::cli {
namespace {

Syntax syntax() {
  return {.usage = "report [options]",
          .purpose = "Shows stored results: those under a label, or else each head's latest.",
          .flags = {
              db_flag,
              {label_flag.name, label_flag.value, label_flag.help, true},
              format_flag,
              {"out", "FILE", "write there, not to standard output"},
              {"figures", "DIR", "also write each figure there, as PDF and SVG"},
              {"shapes", "", "end a table with the histograms that run ends with"},
              {"dataset", "NAME", "a dataset to show", true},
              {"head", "NAME", "a head to show, or a sweep's or a plugin's heads", true},
              {"metric", "NAME", "a metric to show, or all; also NAME@SLICE@STEP", true},
              {"option", "NAME", "a head's option to show as a column", true},
              {"group-by", "NAME", "group the rows by this option"},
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
  view.options = arguments.all("option");
  view.group_by = arguments.get("group-by").value_or("");
  if (arguments.has("group-by") && std::ranges::count(view.options, view.group_by) == 0) {
    view.options.insert(view.options.begin(), view.group_by);
  }
  if (view.metrics.empty() && format.is_for_programs) view.metrics = {"all"};
  return view;
}

using Leaderboards = std::vector<reports::Leaderboard>;

reports::Selection selection_from(const Arguments& arguments) {
  const host::OptionInfo select{
      .name = "select", .type = HB_OPTION_CHOICE, .choices = {"all", "validation"}};
  return host::parse_setting(select, arguments.get("select").value_or("all"), "--").text == "all"
             ? reports::Selection::all
             : reports::Selection::best_on_validation;
}

Leaderboards chosen_leaderboards(const Arguments& arguments) {
  const auto read = [&](const std::optional<std::string>& label) {
    return read_leaderboards(db_of(arguments), label, selection_from(arguments),
                             {arguments.all("dataset"), arguments.all("head")});
  };
  if (arguments.all("label").size() < 2) return read(arguments.get("label"));
  Leaderboards all;
  for (const std::string& label : arguments.all("label")) {
    for (reports::Leaderboard& leaderboard : read(label)) {
      leaderboard.title += " under " + label;
      all.push_back(std::move(leaderboard));
    }
  }
  return all;
}

std::string shapes_of(const std::filesystem::path& db, const Leaderboards& leaderboards,
                      size_t step) {
  const store::Store store = store::Store::open(db);
  std::string text;
  for (const auto& leaderboard : leaderboards)
    text += reports::print_shapes({store, leaderboard}, step);
  return text;
}

std::vector<std::vector<reports::Figure>> figures_of(const std::filesystem::path& db,
                                                     const Leaderboards& leaderboards,
                                                     const reports::View& view) {
  const store::Store store = store::Store::open(db);
  std::vector<std::vector<reports::Figure>> figures;
  for (const auto& leaderboard : leaderboards)
    figures.push_back(reports::all_figures({store, leaderboard}, view));
  return figures;
}

}  // namespace

std::vector<reports::Leaderboard> read_leaderboards(const std::filesystem::path& db,
                                                    const std::optional<std::string>& label,
                                                    reports::Selection selection,
                                                    const reports::Choice& choice) {
  const store::Store store = store::Store::open(db);
  if (std::vector<store::Standing> standings = store.standings(label); !standings.empty()) {
    Leaderboards leaderboards;
    for (store::Standing& standing : reports::narrow(std::move(standings), choice)) {
      leaderboards.emplace_back(std::move(standing), selection);
    }
    return leaderboards;
  }
  Words labels = store.labels();
  if (labels.empty()) throw NothingToCompare(db.string() + " holds no results; use headbench run");
  labels.resize(std::min<size_t>(labels.size(), 10));
  throw InputError("{} has no label '{}'; {}", db.string(), *label, suggest(*label, labels));
}

void show_stored(const std::filesystem::path& db, const std::string& label) {
  fmt::print(stderr, "stored in {} under the label {}\n\n", printable(db.string()),
             printable(label));
  const Leaderboards leaderboards = read_leaderboards(db, label);
  fmt::print("{}{}", reports::to_terminal(reports::leaderboard_tables(leaderboards, {}, true)),
             shapes_of(db, leaderboards, 0));
}

int report(const Words& words) {
  const Arguments arguments(syntax(), words);
  const reports::Format& format = reports::find_format(arguments.get("format").value_or("table"));
  if (arguments.has("shapes") && format.name != "table") {
    throw InputError("--shapes is for --format table; use --figures with other formats");
  }
  const reports::View view = view_from(arguments, format);
  const Leaderboards leaderboards = chosen_leaderboards(arguments);
  const auto tables = reports::leaderboard_tables(leaderboards, view, !format.is_for_programs);

  const bool is_page = format.name == "html";
  std::vector<std::vector<reports::Figure>> figures;
  if (is_page || arguments.has("figures"))
    figures = figures_of(db_of(arguments), leaderboards, view);
  std::string text =
      is_page ? reports::report_page(leaderboards, tables, figures) : format.render(tables);
  if (arguments.has("shapes")) text += shapes_of(db_of(arguments), leaderboards, view.step);

  if (const auto folder = arguments.get("figures")) {
    for (const auto& of_dataset : figures) reports::write_figures(of_dataset, *folder);
  }
  if (const auto out = arguments.get("out")) {
    reports::write_output(*out, text, "--out");
  } else {
    fmt::print("{}", text);
  }
  return fine;
}

}  // namespace headbench::cli

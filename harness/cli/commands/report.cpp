#include "harness/cli/commands/commands.hpp"
#include "harness/cli/stored_results.hpp"
#include "harness/common/errors.hpp"
#include "harness/run/stored_files.hpp"
#include "reports/figures/figures.hpp"
#include "reports/page/page.hpp"

namespace headbench::cli {
namespace {

Syntax report_syntax() {
  return {.usage = "report [options]",
          .purpose = "Shows stored results: those under a label, or else each head's latest.",
          .flags = {db_flag,
                    {label_flag.name, label_flag.value, label_flag.help, true},
                    format_flag,
                    {"out", "FILE", "write there, not to standard output"},
                    {"figures", "DIR", "also write each figure there, as PDF and SVG"},
                    {"shapes", "", "end a table with the histograms that run ends with"},
                    {"dataset", "NAME", "a dataset to show", true},
                    {"head", "NAME", "a head to show, or a sweep's or a plugin's heads", true},
                    {"exclude", "HEAD",
                     "a head to leave out, or else a sweep's or a plugin's heads", true},
                    {"metric", "NAME", "a metric to show, or all; also NAME@SLICE@STEP", true},
                    {"option", "NAME", "a head's option to show as a column", true},
                    {"group-by", "NAME", "group the rows by this option"},
                    {"slice", "NAME", "show scores on this slice of the contexts"},
                    {"step", "N", "show scores at this step; 0 is the whole horizon"},
                    select_flag,
                    {"details", "", "show each head's parameters, updates and encoder"}}};
}

reports::View view_from(const Arguments& arguments, const reports::Format& format) {
  const double step = parse_number("--step", arguments.get("step").value_or("0"), {0, 1e6, true});
  reports::View view{arguments.all("metric"), arguments.get("slice").value_or(all_contexts),
                     static_cast<size_t>(step)};
  view.details = arguments.has("details");
  view.options = arguments.all("option");
  view.group_by = arguments.get("group-by").value_or("");
  if (arguments.has("group-by") && std::ranges::count(view.options, view.group_by) == 0) {
    view.options.insert(view.options.begin(), view.group_by);
  }
  if (view.metrics.empty() && format.is_for_programs) view.metrics = {"all"};
  return view;
}

Leaderboards chosen_leaderboards(const store::Store& store, const Arguments& arguments) {
  const analysis::Selection selection = selection_of(arguments);
  const auto read = [&](const std::optional<std::string>& label) {
    return read_leaderboards(
        store, label, selection,
        {arguments.all("dataset"), arguments.all("head"), arguments.all("exclude")});
  };
  if (arguments.all("label").size() < 2) return read(arguments.get("label"));
  Leaderboards all;
  for (const std::string& label : arguments.all("label")) {
    for (analysis::Leaderboard& leaderboard : read(label)) {
      leaderboard.title += " under " + label;
      all.push_back(std::move(leaderboard));
    }
  }
  return all;
}

}  // namespace

ExitStatus report_command(const Words& words) {
  const Arguments arguments(report_syntax(), words);
  const reports::Format format = format_of(arguments);
  if (arguments.has("shapes") && format.name != "table") {
    throw InputError("--shapes is for --format table; use --figures with other formats");
  }
  const reports::View view = view_from(arguments, format);
  const store::Store store(db_of(arguments));
  const auto out = arguments.get("out"), folder = arguments.get("figures");
  const InputFiles inputs = out || folder ? run::StoredFiles(store).all() : InputFiles();

  const Leaderboards leaderboards = chosen_leaderboards(store, arguments);
  const auto tables = reports::leaderboard_tables(leaderboards, view, !format.is_for_programs);

  const bool is_page = format.name == "html";
  std::vector<std::vector<reports::Figure>> figures;
  if (is_page || folder) {
    for (const auto& leaderboard : leaderboards)
      figures.push_back(reports::all_figures({store, leaderboard}, view));
  }
  std::string text =
      is_page ? reports::report_page(leaderboards, tables, figures) : format.render(tables);
  if (arguments.has("shapes")) text += shapes_of(store, leaderboards, view.step);

  if (folder) {
    for (const auto& of_dataset : figures) reports::write_figures(of_dataset, *folder, inputs);
  }
  if (out) {
    write_file(*out, text, inputs);
  } else {
    fmt::print("{}", text);
  }
  return fine;
}

}  // namespace headbench::cli

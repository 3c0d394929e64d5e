#include <deque>

#include "harness/cli/commands/commands.hpp"
#include "harness/cli/report_view.hpp"
#include "harness/common/errors.hpp"
#include "harness/run/stored_files.hpp"
#include "reports/figures/gnuplot.hpp"
#include "reports/page/page.hpp"

namespace headbench::cli {
namespace {

Syntax report_syntax() {
  return {
      .usage = "report [options]",
      .purpose = "Shows stored results: those under a label, or else each head's latest.",
      .flags = {
          db_flag,
          {label_flag.name, label_flag.value, label_flag.help, true},
          format_flag,
          {"out", "FILE", "write there, not to standard output"},
          {"matrix", "", "show one table of heads by datasets"},
          {"curve", "OPTION", "show scores against a head's or a dataset's option, or a size"},
          {"figures", "DIR", "also write each figure there, as PDF, SVG and CSV"},
          {"shapes", "", "end a table with the histograms that run ends with"},
          {"dataset", "NAME", "a dataset to show", true},
          {"head", "NAME", "a head to show, or a sweep's or a plugin's heads", true},
          {"exclude", "HEAD", "a head to leave out, or else a sweep's or a plugin's heads", true},
          {"metric", "NAME", "a metric to show, all, fit_s or sample_s; also NAME@SLICE@STEP",
           true},
          {"option", "NAME", "a head's option to show as a column", true},
          {"group-by", "NAME", "group the rows by this option"},
          {"slice", "NAME", "show scores on this slice of the contexts"},
          {"step", "N", "show scores at this step; 0 is the whole horizon"},
          select_flag,
          {"details", "", "show each head's parameters, updates and encoder"},
          {"skill", "HEAD", "end the matrix with the skill against this head, not the mean rank"},
          {"order", "HOW", "of rows: rank (default), given by --head, or name"},
          {"name", "OLD=NEW", "what to call a head, dataset, metric or option", true},
          {"latex-name", "OLD=NEW", "the same for LaTeX tables, as LaTeX", true},
          {"scale", "FACTOR", "multiply scores by this; METRIC=FACTOR for one metric", true}}};
}

void refuse_clashing_flags(const Arguments& arguments, const reports::Format& format) {
  if (arguments.has("shapes") && format.name != "table")
    throw InputError("--shapes is for --format table; use --figures with other formats");
  for (const auto& [layout, others] :
       {std::pair("matrix", Words{"curve", "option", "group-by", "details"}),
        {"curve", {"option", "group-by", "details", "skill", "shapes"}}}) {
    for (const std::string& other : others) {
      if (arguments.has(layout) && arguments.has(other))
        throw InputError("--{} has no place for --{}; leave out one of them", layout, other);
    }
  }
}

// What is printed, and the figures that go with it.
class Output {
 public:
  Output(const Arguments& arguments, const store::Store& store)
      : out_(arguments.get("out")),
        folder_(arguments.get("figures")),
        inputs_(out_ || folder_ ? run::StoredFiles(store).all() : InputFiles()) {}

  bool wants_figures() const { return folder_.has_value(); }

  void write(const std::string& text, std::span<const reports::Figure* const> figures) const {
    if (folder_) reports::write_figures(figures, *folder_, inputs_);
    if (out_) return write_file(*out_, text, inputs_);
    fmt::print("{}", text);
  }

 private:
  std::optional<std::string> out_, folder_;
  InputFiles inputs_;
};

void write_curves(const Chosen& chosen, const store::Store& store, const reports::Format& format,
                  const Output& output) {
  const auto& [leaderboards, view, option] = chosen;
  const reports::Palette palette(store.heads_by_age());
  std::vector<reports::Table> tables;
  std::deque<reports::Figure> figures;
  std::vector<const reports::Figure*> drawn;
  std::set<const analysis::Leaderboard*> used;
  for (const analysis::Curve& curve : analysis::curves_along(*option, leaderboards)) {
    for (const reports::NamedMeasure& measure : reports::curve_measures(curve, view)) {
      tables.push_back(reports::curve_table(curve, measure, view, !format.is_for_programs));
      drawn.push_back(&figures.emplace_back(reports::curve_figure(curve, measure, view, palette)));
      used.insert(curve.boards.begin(), curve.boards.end());
    }
  }
  if (tables.empty()) {
    throw InputError(
        "{} varies on no one dataset, with all else the same; sweep it, or give a --label for each "
        "run that had another",
        option->name);
  }
  for (const analysis::Leaderboard& board : leaderboards) {
    if (!used.contains(&board))
      print_log_line(
          fmt::format("left out {}, which has no such curve along {}", board.title, option->name));
  }
  const std::string text =
      format.name == "html" ? reports::curves_page(tables, drawn) : format.render(tables);
  std::erase_if(drawn, [](const reports::Figure* figure) { return figure->panels.empty(); });
  output.write(text, drawn);
}

}  // namespace

ExitStatus report_command(const Words& words) {
  const Arguments arguments(report_syntax(), words);
  const reports::Format format = format_of(arguments);
  refuse_clashing_flags(arguments, format);
  const store::Store store(db_of(arguments));
  const Output output(arguments, store);
  const Chosen chosen = choose_from(store, arguments, format);
  if (chosen.curve) {
    write_curves(chosen, store, format, output);
    return fine;
  }

  const auto& [leaderboards, view, option] = chosen;
  const bool is_matrix = arguments.has("matrix"), is_page = format.name == "html" && !is_matrix;
  std::optional<reports::Report> report;
  if (is_page || output.wants_figures())
    report.emplace(store, leaderboards, view, arguments.all("label"),
                   output.wants_figures() ? SIZE_MAX : reports::most_datasets_drawn);
  const bool for_people = !format.is_for_programs;
  std::string text =
      is_page     ? reports::report_page(*report)
      : is_matrix ? format.render(std::array{reports::lone_matrix(leaderboards, view, for_people)})
                  : format.render(reports::leaderboard_tables(leaderboards, view, for_people));
  if (arguments.has("shapes")) text += shapes_of(store, leaderboards, view);
  output.write(text, report ? report->figures() : std::vector<const reports::Figure*>());
  return fine;
}

}  // namespace headbench::cli

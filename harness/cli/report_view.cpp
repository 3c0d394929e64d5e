#include "harness/cli/report_view.hpp"

#include "harness/common/errors.hpp"

namespace headbench::cli {
namespace {

std::map<std::string, double> scales_from(const Words& given) {
  std::map<std::string, double> scales;
  for (const std::string& text : given) {
    const size_t start = text.rfind('=') + 1;
    const double factor = parse_number("--scale", text.substr(start), {1e-12, 1e12});
    if (!scales.emplace(text.substr(0, std::max<size_t>(start, 1) - 1), factor).second)
      throw InputError("--scale {} is the second for those scores; keep one", text);
  }
  return scales;
}

reports::View view_from(const Arguments& arguments, const reports::Format& format) {
  const double step = parse_number("--step", arguments.get("step").value_or("0"), {0, 1e6, true});
  reports::View view{
      .metrics = arguments.all("metric"),
      .slice = arguments.get("slice").value_or(all_contexts),
      .step = static_cast<size_t>(step),
      .details = arguments.has("details"),
      .options = arguments.all("option"),
      .group_by = arguments.get("group-by").value_or(""),
      .order = static_cast<reports::Order>(parse_choice(
          "--order", arguments.get("order").value_or("rank"), {"rank", "given", "name"})),
      .heads = arguments.all("head"),
      .shows_truth = std::ranges::count(arguments.all("exclude"), truth_head) == 0,
      // Where bold shows the first group, chosen columns stand alone.
      .shows_groups = !arguments.has("metric") || format.name == "table",
      .scales = scales_from(arguments.all("scale")),
      .baseline = arguments.get("skill").value_or("")};
  if (view.order == reports::Order::given && view.heads.empty())
    throw InputError("--order given follows --head; give one for each row");
  if (arguments.has("group-by") && std::ranges::count(view.options, view.group_by) == 0)
    view.options.insert(view.options.begin(), view.group_by);
  if (view.metrics.empty() && format.is_for_programs && !arguments.has("matrix") &&
      !arguments.has("curve"))
    view.metrics = {"all"};
  return view;
}

}  // namespace

Chosen choose_from(const store::Store& store, const Arguments& arguments,
                   const reports::Format& format) {
  Chosen chosen{.view = view_from(arguments, format)};
  analysis::Filter filter{arguments.all("dataset"), arguments.all("head"),
                          arguments.all("exclude")};
  std::erase(filter.excluded, truth_head);
  const Words labels = arguments.all("label");
  std::vector<store::Standing> standings;
  if (labels.empty()) standings = read_standings(store, {}, filter);
  for (const std::string& label : labels)
    std::ranges::move(read_standings(store, label, filter), std::back_inserter(standings));
  if (arguments.has("curve"))
    chosen.curve = analysis::find_curve_option(*arguments.get("curve"), standings);

  const analysis::Selection selection = selection_of(arguments);
  for (store::Standing& standing : standings) {
    if (chosen.curve && selection != analysis::Selection::all)
      analysis::split_sweeps(*chosen.curve, standing);
    analysis::Leaderboard& board = chosen.leaderboards.emplace_back(std::move(standing), selection);
    if (labels.size() > 1) board.title += " under " + board.newest_cell().key.label;
  }
  reports::check_view(chosen.view, chosen.leaderboards);
  chosen.view.names = {
      reports::read_names(arguments.all("name"), store, chosen.leaderboards),
      reports::read_names(arguments.all("latex-name"), store, chosen.leaderboards)};
  if (arguments.has("skill") && !arguments.has("matrix") &&
      (chosen.leaderboards.size() == 1 || format.is_for_programs))
    throw InputError("--skill is a column of the matrix; add --matrix");
  return chosen;
}

}  // namespace headbench::cli

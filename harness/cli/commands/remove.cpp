#include "harness/cli/commands/commands.hpp"
#include "harness/cli/stored_results.hpp"
#include "harness/common/errors.hpp"

namespace headbench::cli {

ExitStatus remove_command(const Words& words) {
  const Arguments arguments(
      {.usage = "remove [--label TEXT] [--dataset NAME] [--head NAME] [--yes]",
       .purpose =
           "Lists the cells that match all of these names, and with --yes removes them for good.",
       .flags = {db_flag,
                 {"label", "TEXT", "a run", true},
                 {"dataset", "NAME", "a dataset", true},
                 {"head", "NAME", "a head, or else a sweep's variants", true},
                 {"yes", "", "remove them"}}},
      words);
  const store::Choice choice{arguments.all("label"), arguments.all("dataset"),
                             arguments.all("head")};
  if (choice.labels.empty() && choice.datasets.empty() && choice.heads.empty())
    throw InputError("name what to remove with --label, --dataset or --head");
  const bool for_real = arguments.has("yes");
  store::Store store(db_of(arguments), for_real ? store::Access::write : store::Access::read);

  using Kind = reports::Column::Kind;
  reports::Table table{.title = for_real ? "Removed" : "Would be removed",
                       .columns = {{"label", Kind::key},
                                   {"dataset", Kind::key},
                                   {"head", Kind::key},
                                   {"cells", Kind::number}}};
  size_t cells = 0;
  for (const store::Tally& pair : store.remove(choice, for_real)) {
    table.rows.push_back(
        {{pair.label}, {pair.dataset}, {pair.head}, {.value = static_cast<double>(pair.cells)}});
    cells += pair.cells;
  }
  if (table.rows.empty() && !(choice.datasets.empty() && choice.heads.empty()))
    throw InputError("no cell has all of these names; see headbench labels");
  table.notes = {
      for_real ? fmt::format("Removed {} cell(s).", cells)
               : fmt::format("Nothing has changed. Add --yes to remove these {} cell(s).", cells)};
  fmt::print("{}", reports::to_terminal(std::array{table}));
  return fine;
}

}  // namespace headbench::cli

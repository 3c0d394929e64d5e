#include "harness/cli/stored_results.hpp"

#include "harness/common/errors.hpp"
#include "reports/figures/figures.hpp"

namespace headbench::cli {

std::string db_of(const Arguments& arguments) {
  return arguments.get("db").value_or(suite::RunOptions().db);
}

reports::Format format_of(const Arguments& arguments) {
  return reports::find_format(arguments.get("format").value_or("table"));
}

analysis::Selection selection_of(const Arguments& arguments) {
  return static_cast<analysis::Selection>(
      parse_choice("--select", arguments.get("select").value_or("all"), {"all", "validation"}));
}

std::string unknown_label(const store::Store& store, const std::string& label) {
  Words labels = store.labels();
  if (std::ranges::count(labels, label) > 0) return "";
  labels.resize(std::min<size_t>(labels.size(), 10));
  return fmt::format("no results have the label '{}'; {}", label, suggest(label, labels));
}

void require_label(const store::Store& store, const std::string& label) {
  if (const std::string fault = unknown_label(store, label); !fault.empty())
    throw InputError("{}", fault);
}

std::vector<Night> require_nights(const store::Store& store) {
  std::vector<Night> nights = store.nights();
  if (nights.empty()) throw NothingToCompare("there are no results; use headbench run");
  return nights;
}

const Night& latest_night(const std::vector<Night>& nights) {
  const auto found = std::ranges::find(nights.rbegin(), nights.rend(), false, &Night::is_trial);
  if (found == nights.rend())
    throw NothingToCompare("there are only trials, and no night; give each night's run a --label");
  return *found;
}

std::vector<store::Standing> read_standings(const store::Store& store,
                                            const std::optional<std::string>& label,
                                            const analysis::Filter& filter) {
  Words excluded;
  for (const std::string& name : filter.excluded)
    std::ranges::copy(store.heads_called(name, true), std::back_inserter(excluded));
  std::vector<store::Standing> standings = store.standings(label, excluded);
  if (standings.empty()) {
    if (label && !store.labels().empty()) require_label(store, *label);
    throw NothingToCompare(excluded.empty() ? "the file holds no results; use headbench run"
                                            : "--exclude leaves no head");
  }
  return analysis::narrow(std::move(standings), filter);
}

Leaderboards read_leaderboards(const store::Store& store, const std::optional<std::string>& label,
                               analysis::Selection selection, const analysis::Filter& filter) {
  Leaderboards leaderboards;
  for (store::Standing& standing : read_standings(store, label, filter)) {
    leaderboards.emplace_back(std::move(standing), selection);
  }
  return leaderboards;
}

std::string shapes_of(const store::Store& store, const Leaderboards& leaderboards,
                      const reports::View& view) {
  const reports::Palette palette({});
  std::string text;
  for (const auto& leaderboard : leaderboards)
    text += reports::print_shapes({store, leaderboard, view, palette});
  return text;
}

void show_stored(const std::filesystem::path& db, const std::string& label) {
  fmt::print(stderr, "stored in {} under the label {}\n\n", printable(db.string()),
             printable(label));
  const store::Store store(db);
  const Leaderboards leaderboards = read_leaderboards(store, label);
  if (leaderboards.size() == 1) {
    fmt::print("{}{}", reports::to_terminal(reports::leaderboard_tables(leaderboards, {}, true)),
               shapes_of(store, leaderboards, {}));
    return;
  }
  Words command{"headbench", "report", "--label", label};
  if (db != suite::RunOptions().db) command.insert(command.end(), {"--db", db});
  fmt::print("{}\nFor each dataset's table and findings:\n  {}\n",
             reports::to_terminal(std::array{reports::lone_matrix(leaderboards, {}, true)}),
             printable(shell_line(command)));
}

}  // namespace headbench::cli

#include <tuple>

#include <fmt/format.h>

#include "harness/store/fields.hpp"
#include "reports/formats/html.hpp"
#include "reports/page/parts.hpp"

namespace headbench::reports::page {
namespace {

std::string verbatim(const std::string& text) {
  std::string lines;
  for (const std::string& line : split(text, "\n")) lines += html::escaped(line) + '\n';
  return "<pre>" + lines.erase(lines.find_last_not_of(" \n") + 1) + "</pre>\n";
}

}  // namespace

std::string how_to_reproduce(const Report& report) {
  std::set<std::tuple<std::string, std::string, Platform, std::string>> runs;
  std::set<std::pair<std::string, std::string>> recipes;
  Words inputs;
  for (const Leaderboard& leaderboard : report.leaderboards) {
    inputs.push_back(leaderboard.title + ": " + store::listed(store::fields_of(leaderboard.task)));
    for (const Entry& entry : leaderboard.entries) {
      for (const Cell& cell : entry.cells)
        runs.emplace(cell.key.label, cell.origin.command, cell.origin.platform, cell.origin.suite);
      if (!entry.is_truth())
        recipes.emplace(entry.head, store::listed(store::fields_of(entry.recipe())));
    }
  }
  for (const auto& [head, recipe] : recipes) inputs.push_back(fmt::format("{}: {}", head, recipe));
  std::string text;
  std::set<std::string> suites{""};
  for (const auto& [label, command, platform, suite] : runs) {
    text += verbatim(command) +
            html::element("p class=aside", fmt::format("label = {}, {}", label,
                                                       store::listed(store::fields_of(platform)))) +
            '\n';
    if (suites.insert(suite).second)
      text += html::element("h4", "Its suite, as it was") + verbatim(report.store.suite(suite));
  }
  return text + folded("Every option of each dataset and head", html::list(inputs));
}

}  // namespace headbench::reports::page

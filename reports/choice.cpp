#include "reports/choice.hpp"

#include <algorithm>

#include "harness/common/text.hpp"

namespace headbench::reports {
namespace {

std::set<std::string> names_of(const store::Cell& cell) {
  std::set<std::string> names{cell.head};
  if (!cell.sweep.empty()) names.insert(cell.sweep);
  if (cell.recipe.contains("plugin")) names.insert(cell.recipe.at("plugin"));
  return names;
}

void keep_datasets(std::vector<store::Standing>& standings, const std::vector<std::string>& asked) {
  std::set<std::string> known;
  for (const store::Standing& standing : standings) known.insert(standing.cells[0].dataset);
  for (const std::string& name : asked) require_known("dataset", name, known);
  std::erase_if(standings, [&](const store::Standing& standing) {
    return std::ranges::count(asked, standing.cells[0].dataset) == 0;
  });
}

void keep_heads(std::vector<store::Standing>& standings, const std::vector<std::string>& asked) {
  std::set<std::string> known;
  for (const store::Standing& standing : standings) {
    for (const store::Cell& cell : standing.cells) known.merge(names_of(cell));
  }
  for (const std::string& name : asked) require_known("head", name, known);
  const auto is_asked = [&](const store::Cell& cell) {
    const std::set<std::string> names = names_of(cell);
    return std::ranges::any_of(asked, [&](const auto& name) { return names.contains(name); });
  };
  std::erase_if(standings, [&](const store::Standing& standing) {
    return std::ranges::none_of(standing.cells, is_asked);
  });
  for (store::Standing& standing : standings) {
    for (auto* cells : {&standing.cells, &standing.outdated}) {
      std::erase_if(*cells, [&](const store::Cell& cell) {
        return cell.head != store::truth_head && !is_asked(cell);
      });
    }
  }
}

}  // namespace

std::vector<store::Standing> narrow(std::vector<store::Standing> standings, const Choice& choice) {
  if (!choice.datasets.empty()) keep_datasets(standings, choice.datasets);
  if (!choice.heads.empty()) keep_heads(standings, choice.heads);
  return standings;
}

void require_known(const char* kind, const std::string& name, const std::set<std::string>& known) {
  if (known.contains(name)) return;
  throw InputError("these results have no {} '{}'; {}", kind, name,
                   suggest(name, {known.begin(), known.end()}));
}

}  // namespace headbench::reports

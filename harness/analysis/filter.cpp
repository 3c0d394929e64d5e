#include "harness/analysis/filter.hpp"

#include "harness/analysis/names.hpp"
#include "harness/common/errors.hpp"

namespace headbench::analysis {
namespace {

std::set<std::string> names_of(const CellInputs& cell) {
  std::set<std::string> names{cell.key.head};
  if (!cell.sweep.empty()) names.insert(cell.sweep);
  if (!cell.recipe.plugin.empty()) names.insert(cell.recipe.plugin);
  return names;
}

const std::string& dataset_of(const store::Standing& standing) {
  return standing.cells[0].key.dataset;
}

void keep_datasets(std::vector<store::Standing>& standings, const std::vector<std::string>& asked) {
  std::set<std::string> known;
  for (const store::Standing& standing : standings) known.insert(dataset_of(standing));
  std::map<std::string, size_t> places;
  for (const std::string& name : asked) {
    Words meant;
    for (const std::string& dataset : known) {
      if (known.contains(name) ? dataset == name : adds_options_to(dataset, name))
        meant.push_back(dataset);
    }
    if (meant.empty()) require_known("dataset", name, known);
    for (const size_t place = places.size(); const std::string& dataset : meant)
      places.emplace(dataset, place);
  }
  std::erase_if(standings, [&](const store::Standing& standing) {
    return !places.contains(dataset_of(standing));
  });
  std::ranges::stable_sort(standings, {}, [&](const store::Standing& standing) {
    return places.at(dataset_of(standing));
  });
}

void keep_heads(std::vector<store::Standing>& standings, const std::vector<std::string>& asked) {
  std::set<std::string> known;
  for (const store::Standing& standing : standings) {
    for (const Cell& cell : standing.cells) known.merge(names_of(cell));
  }
  for (const std::string& name : asked) require_known("head", name, known);
  const auto is_asked = [&](const CellInputs& cell) {
    const std::set<std::string> names = names_of(cell);
    return std::ranges::any_of(asked, [&](const auto& name) { return names.contains(name); });
  };
  std::erase_if(standings, [&](const store::Standing& standing) {
    return std::ranges::none_of(standing.cells, is_asked);
  });
  const auto is_unwanted = [&](const CellInputs& cell) {
    return !cell.key.is_truth() && !is_asked(cell);
  };
  for (store::Standing& standing : standings) {
    std::erase_if(standing.cells, is_unwanted);
    std::erase_if(standing.left_out, is_unwanted);
  }
}

}  // namespace

std::vector<store::Standing> narrow(std::vector<store::Standing> standings, const Filter& filter) {
  std::ranges::stable_sort(standings, comes_before, dataset_of);
  if (!filter.datasets.empty()) keep_datasets(standings, filter.datasets);
  if (!filter.heads.empty()) keep_heads(standings, filter.heads);
  return standings;
}

void require_known(const char* kind, const std::string& name, const std::set<std::string>& known) {
  if (known.contains(name)) return;
  throw InputError("these results have no {} '{}'; {}", kind, name,
                   suggest(name, {known.begin(), known.end()}));
}

}  // namespace headbench::analysis

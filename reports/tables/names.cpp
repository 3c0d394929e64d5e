#include "reports/tables/names.hpp"

#include "harness/analysis/names.hpp"
#include "harness/common/errors.hpp"

namespace headbench::reports {
namespace {

std::set<std::string> all_that_has_a_name(const store::Store& store,
                                          std::span<const analysis::Leaderboard> leaderboards) {
  std::set<std::string> known{"head",     "group",      "mean_rank", "skill",        "fit_s",
                              "sample_s", "parameters", "updates",   "encoder",      "context",
                              "horizon",  "contexts",   "samples",   "truth_samples"};
  for (const auto kind : {store::NameKind::head, store::NameKind::dataset}) {
    for (const std::string& name : store.names(kind))
      known.insert({name, name.substr(0, name.find(':'))});
  }
  for (const analysis::Leaderboard& board : leaderboards) {
    known.insert(board.title);
    std::ranges::copy(board.metric_names(), std::inserter(known, known.end()));
    for (const auto& [option, value] : board.task ? board.task->options : OptionValues())
      known.insert({option, value, analysis::without_option(board.dataset, option)});
    for (const analysis::Entry& entry : board.entries) {
      for (const auto& [option, value] : entry.recipe().options)
        known.insert({option, value, analysis::without_option(entry.head, option)});
    }
  }
  known.erase("");
  return known;
}

}  // namespace

Heading Names::of(const std::string& name) const {
  Heading heading{name};
  if (const std::string stem = name.substr(0, name.find_first_of(":@")); texts.contains(stem))
    heading.text = texts.at(stem) + name.substr(stem.size());
  if (texts.contains(name)) heading.text = texts.at(name);
  if (latex.contains(name)) heading.latex = latex.at(name);
  return heading;
}

Field Names::field(const std::string& name) const {
  const Heading heading = of(name);
  return {.text = heading.text, .latex = heading.latex};
}

std::map<std::string, std::string> read_names(const Words& given, const store::Store& store,
                                              std::span<const analysis::Leaderboard> leaderboards) {
  if (given.empty()) return {};
  const std::set<std::string> known = all_that_has_a_name(store, leaderboards);
  const auto is_known = [&](const std::string& name) {
    return known.contains(name) ||
           (name.find('=') == name.npos && known.contains(name.substr(0, name.find('@'))));
  };
  std::map<std::string, std::string> names;
  for (const std::string& pair : given) {
    // Both sides may hold an equals sign, so the longest name that is known wins.
    size_t at = pair.rfind('=');
    while (at != pair.find('=') && !is_known(pair.substr(0, at))) at = pair.rfind('=', at - 1);
    if (at == pair.npos || at + 1 == pair.size())
      throw InputError("cannot read the name '{}'; write it as in mdn=Mixture", pair);
    const std::string old = pair.substr(0, at);
    if (!is_known(old)) {
      const std::string remedy = suggest(old, {known.begin(), known.end()});
      throw InputError("these results have no head, dataset, metric or option '{}'; {}", old,
                       remedy.ends_with('?') ? remedy : "name it as the report does");
    }
    if (!names.emplace(old, pair.substr(at + 1)).second)
      throw InputError("'{}' is given two names; keep one", old);
  }
  return names;
}

}  // namespace headbench::reports

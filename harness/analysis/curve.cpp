#include "harness/analysis/curve.hpp"

#include <fmt/ranges.h>

#include "harness/analysis/filter.hpp"
#include "harness/analysis/names.hpp"
#include "harness/analysis/summary.hpp"
#include "harness/common/errors.hpp"
#include "harness/store/fields.hpp"

namespace headbench::analysis {
namespace {

using ValuesByOption = std::map<std::string, std::set<std::string>>;

OptionValues options_and_sizes(const std::optional<TaskId>& task) {
  if (!task) return {};
  OptionValues values = task->options;
  const Sizes& sizes = task->sizes;
  for (const auto& [name, size] : {std::pair("context", sizes.window.context),
                                   {"horizon", sizes.window.horizon},
                                   {"contexts", sizes.contexts},
                                   {"samples", sizes.samples},
                                   {"truth_samples", sizes.truth_samples}})
    values[name] = std::to_string(size);
  return values;
}

void add_values(const OptionValues& values, ValuesByOption& seen) {
  for (const auto& [name, value] : values) seen[name].insert(value);
}

// What variants of a dataset share. A simulator's may have any names; real data's rows may differ.
std::string family_of(const Leaderboard& board, const std::string& option) {
  if (!board.task->has_truth()) return without_option(board.dataset, option);
  OptionValues rest = options_and_sizes(board.task);
  rest.erase(option);
  return board.task->plugin + board.task->inputs_hash + store::listed(rest);
}

std::string family_of(const Leaderboard& board, const Placing& entry, const std::string& option) {
  if (const std::string& sweep = entry.cells[0].sweep; board.variants_tried.contains(sweep))
    return without_option(sweep, option);
  Recipe rest = entry.recipe();
  rest.options.erase(option);
  return store::listed(store::fields_of(rest));
}

// Members that differ in the option alone, by its value.
template <class Member>
struct Family {
  std::map<std::string, Member, decltype(&comes_before)> members{comes_before};
  std::string name, full_name;  // without the option's setting; and of its first member
};

// In order of arrival. A second member with some value starts another family.
template <class Member>
struct Families {
  std::vector<Family<Member>> all;
  std::map<std::string, std::vector<size_t>> by_key;

  void add(const std::string& key, const std::string& value, Member member, const std::string& name,
           const std::string& full_name, const std::string& plugin) {
    std::vector<size_t>& kin = by_key[key];
    auto free =
        std::ranges::find_if(kin, [&](size_t i) { return !all[i].members.contains(value); });
    if (free == kin.end()) {
      free = kin.insert(kin.end(), all.size());
      all.push_back({.name = name, .full_name = full_name});
    }
    Family<Member>& family = all[*free];
    family.members.emplace(value, member);
    if (family.name != name) family.name = plugin;
  }

  void make_names_unique() {
    std::map<std::string, size_t> uses;
    for (const Family<Member>& family : all) ++uses[family.name];
    for (Family<Member>& family : all) {
      if (uses[family.name] > 1) family.name = family.full_name;
    }
  }
};

// A diffusion head takes `calls=0` for as many as its sampler is used to.
bool is_left_open(const std::string& option, const std::string& value) {
  return value.empty() || value == "auto" || (option == "calls" && value == "0");
}

Curve along_heads(const CurveOption& option, const Leaderboard& board) {
  Curve curve{.title = board.title, .option = option, .boards = {&board}};
  Families<const Placing*> families;
  std::vector<Line> levels;
  std::set<std::string, decltype(&comes_before)> values(comes_before);
  for (const Placing& entry : board.entries) {
    const std::string& sweep = entry.cells[0].sweep;
    const std::string& name = board.variants_tried.contains(sweep) ? sweep : entry.head;
    const std::string value = entry.option(option.name);
    if (is_left_open(option.name, value)) {
      levels.push_back({name, {}, {&board, &entry}});
      continue;
    }
    values.insert(value);
    families.add(family_of(board, entry, option.name), value, &entry,
                 without_option(name, option.name), name, entry.recipe().plugin);
  }
  curve.values.assign(values.begin(), values.end());
  families.make_names_unique();
  for (const auto& family : families.all) {
    Line& line = curve.lines.emplace_back(Line{family.name, std::vector<Spot>(values.size())});
    for (const auto& [value, entry] : family.members)
      line.spots[std::ranges::lower_bound(curve.values, value, comes_before) -
                 curve.values.begin()] = {&board, entry};
  }
  for (Line& level : levels) {
    const std::string value = level.level.entry->option(option.name);
    if (!value.empty() && std::ranges::count(curve.lines, level.name, &Line::name) > 0)
      level.name += fmt::format(" ({}={})", option.name, value);
  }
  std::ranges::move(levels, std::back_inserter(curve.lines));
  return curve;
}

std::vector<Curve> along_datasets(const CurveOption& option, std::span<const Leaderboard> boards) {
  Families<size_t> families;
  for (size_t i = 0; i < boards.size(); ++i) {
    const OptionValues values = options_and_sizes(boards[i].task);
    if (!values.contains(option.name)) continue;
    families.add(family_of(boards[i], option.name), values.at(option.name), i,
                 without_option(boards[i].dataset, option.name), boards[i].title,
                 boards[i].task->plugin);
  }
  families.make_names_unique();
  const std::vector<Record> records = records_of(boards);
  std::vector<Curve> curves;
  for (const auto& family : families.all) {
    Curve& curve = curves.emplace_back(Curve{family.name, option});
    for (const auto& [value, i] : family.members) {
      curve.values.push_back(value);
      curve.boards.push_back(&boards[i]);
    }
    for (const Record& record : records) {
      Line line{record.name};
      for (const auto& [value, i] : family.members)
        line.spots.push_back({&boards[i], record.entries[i]});
      if (std::ranges::any_of(line.spots, &Spot::entry)) curve.lines.push_back(std::move(line));
    }
    // As at the last value.
    std::ranges::stable_sort(curve.lines, {}, [](const Line& line) {
      const auto& [board, entry] = line.spots.back();
      return entry ? entry - board->entries.data() : PTRDIFF_MAX;
    });
  }
  return curves;
}

}  // namespace

bool Curve::is_numeric() const { return !std::isnan(number_in(values.back())); }

CurveOption find_curve_option(const std::string& asked,
                              std::span<const store::Standing> standings) {
  const size_t dot = asked.find('.');
  const std::string owner = dot == asked.npos ? "" : canonical_key(asked.substr(0, dot));
  const bool has_owner = owner == "head" || owner == "dataset";
  const std::string wanted = has_owner ? asked.substr(dot + 1) : asked;
  ValuesByOption of_heads, of_datasets;
  for (const store::Standing& standing : standings) {
    for (const Cell& cell : standing.cells) {
      if (owner != "dataset") add_values(cell.recipe.options, of_heads);
    }
    if (owner != "head") add_values(options_and_sizes(standing.cells[0].task), of_datasets);
  }
  std::set<std::string> known;
  for (const ValuesByOption* seen : {&of_heads, &of_datasets}) {
    for (const auto& [name, values] : *seen) known.insert(name);
  }
  const auto same = std::ranges::find(known, canonical_key(wanted), canonical_key);
  const std::string name = same == known.end() ? wanted : *same;
  require_known("option or size", name, known);
  const bool heads_vary = of_heads[name].size() > 1, datasets_vary = of_datasets[name].size() > 1;
  if (heads_vary && datasets_vary)
    throw InputError("both heads and datasets vary in {0}; write --curve head.{0} or dataset.{0}",
                     name);
  if (!heads_vary && !datasets_vary) {
    throw InputError(
        "{} has one value in these results; sweep it, or give a --label for each run that had "
        "another",
        name);
  }
  return {name, datasets_vary};
}

void split_sweeps(const CurveOption& option, store::Standing& standing) {
  for (Cell& cell : standing.cells) {
    const auto value = cell.recipe.options.find(option.name);
    if (option.is_of_datasets || cell.sweep.empty() || value == cell.recipe.options.end()) continue;
    const std::string rest = without_option(cell.sweep, option.name);
    cell.sweep = fmt::format("{}{}{}={}", rest, rest.find('=') == rest.npos ? ':' : ',',
                             option.name, value->second);
  }
}

std::vector<Curve> curves_along(const CurveOption& option,
                                std::span<const Leaderboard> leaderboards) {
  std::vector<Curve> curves;
  if (option.is_of_datasets) {
    curves = along_datasets(option, leaderboards);
  } else {
    for (const Leaderboard& board : leaderboards) curves.push_back(along_heads(option, board));
  }
  std::erase_if(curves, [](const Curve& curve) { return curve.values.size() < 2; });
  return curves;
}

std::vector<Curve> swept_curves(std::span<const Leaderboard> leaderboards) {
  std::set<std::pair<bool, std::string>> varied;
  std::map<std::pair<bool, std::string>, ValuesByOption> seen;  // by sweep, or by dataset's plugin
  for (const Leaderboard& board : leaderboards) {
    if (board.task) add_values(options_and_sizes(board.task), seen[{true, board.task->plugin}]);
    for (const Placing& entry : board.entries) {
      if (board.is_unselected(entry))
        add_values(entry.recipe().options, seen[{false, entry.cells[0].sweep}]);
    }
  }
  for (const auto& [owner, by_option] : seen) {
    for (const auto& [name, values] : by_option) {
      if (values.size() > 1) varied.emplace(owner.first, name);
    }
  }
  std::vector<Curve> curves;
  for (const auto& [is_of_datasets, name] : varied) {
    for (Curve& curve : curves_along({name, is_of_datasets}, leaderboards)) {
      std::erase_if(curve.lines, [](const Line& line) {
        return std::ranges::count_if(line.spots, &Spot::entry) < 2;
      });
      if (!curve.lines.empty()) curves.push_back(std::move(curve));
    }
  }
  return curves;
}

}  // namespace headbench::analysis

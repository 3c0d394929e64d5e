#include "reports/figures/ink.hpp"

#include <algorithm>
#include <array>

#include <fmt/ranges.h>

#include "harness/analysis/names.hpp"

namespace headbench::reports {
namespace {

// For colour-blind readers: Okabe and Ito's without the yellow that is faint on white, then some of
// Paul Tol's, then a few more. Shapes of points tell apart those that are alike.
constexpr std::array<const char*, most_heads> colours{
    "0072b2", "d55e00", "009e73", "cc79a7", "e69f00", "56b4e9", "332288", "882255",
    "999933", "ee3377", "8c510a", "9933ee", "117733", "557788", "44cc99", "cc3311"};
constexpr std::array point_types{7, 5, 9, 11, 13, 6, 4, 8, 10, 12};

std::string stem_of(const std::string& head) { return head.substr(0, head.find(':')); }

}  // namespace

std::string abbreviate(Words& names) {
  constexpr size_t longest = 40;
  std::map<std::string, std::vector<std::string*>> by_stem;
  for (std::string& name : names) by_stem[analysis::VariantName(name).stem].push_back(&name);
  std::string sentences;
  for (const auto& [stem, variants] : by_stem) {
    if (variants.size() < 2 || std::ranges::none_of(variants, [](const std::string* name) {
          return name->size() > longest;
        }))
      continue;
    std::map<std::string, Words> values;  // by option, then by variant
    for (size_t i = 0; i < variants.size(); ++i) {
      for (const auto& [option, value] : analysis::VariantName(*variants[i]).settings)
        values.try_emplace(option, variants.size(), "default").first->second[i] = value;
    }
    std::erase_if(values, [](const auto& option) {
      return std::ranges::count(option.second, option.second[0]) == std::ssize(option.second);
    });
    for (std::string* name : variants) *name = stem + ':';
    Words options;
    for (const auto& [option, own] : values) {
      for (size_t i = 0; i < variants.size(); ++i)
        *variants[i] += (options.empty() ? " " : ", ") + own[i];
      options.push_back(option);
    }
    sentences += fmt::format(" Variants of {} go by their {}.", stem, fmt::join(options, ", "));
  }
  return sentences;
}

Palette::Palette(const Words& heads_by_age) {
  for (const std::string& head : heads_by_age) ages_.emplace(stem_of(head), ages_.size());
}

std::vector<Ink> Palette::inks(const Words& heads) const {
  std::vector<Ink> inks(heads.size());
  std::array<bool, most_heads> is_taken{};
  const auto give = [&](size_t head, size_t index) {
    if (inks[head].colour || is_taken.at(index)) return;
    is_taken[index] = true;
    inks[head] = {colours[index], point_types[index % point_types.size()]};
  };
  for (size_t head = 0; head < heads.size(); ++head) {
    if (const auto age = ages_.find(stem_of(heads[head])); age != ages_.end())
      give(head, age->second % most_heads);
  }
  for (size_t head = 0; head < heads.size(); ++head) {
    for (size_t index = 0; index < most_heads; ++index) give(head, index);
  }
  return inks;
}

}  // namespace headbench::reports

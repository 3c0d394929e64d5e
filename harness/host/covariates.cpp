#include "harness/host/covariates.hpp"

#include <algorithm>
#include <ranges>

#include "harness/common/errors.hpp"
#include "harness/common/text.hpp"
#include "headbench/abi/options.h"

namespace headbench::host {
namespace {

size_t find_covariate(std::string_view name, const std::vector<std::string>& names) {
  auto found = std::ranges::find(names, name);
  if (found == names.end()) found = std::ranges::find(names, canonical_key(name), canonical_key);
  if (found != names.end()) return found - names.begin();
  throw InputError("covariates= names '{}', which the dataset lacks; {}", name,
                   names.empty() ? "it has none, so leave the option out" : suggest(name, names));
}

}  // namespace

const OptionInfo& covariates_option() {
  static const OptionInfo option{"covariates", HB_OPTION_TEXT, "all",
                                 "those of the dataset that the head sees: all, none or a+b"};
  return option;
}

CovariateChoice::CovariateChoice(const std::vector<Setting>& settings,
                                 const std::vector<std::string>& names) {
  const auto setting = std::ranges::find(settings, covariates_option().name, &Setting::name);
  const std::string choice = setting == settings.end() ? "all" : setting->text;
  kept_.assign(names.size(), canonical_key(choice) == "all");
  if (canonical_key(choice) == "all" || canonical_key(choice) == "none") return;
  for (const auto name : std::views::split(choice, '+')) {
    kept_[find_covariate({name.begin(), name.end()}, names)] = true;
  }
}

void CovariateChoice::apply(Table<float>& table) const {
  for (size_t covariate = kept_.size(); covariate-- > 0;) {
    if (kept_[covariate]) continue;
    table.columns.erase(table.columns.begin() + static_cast<ptrdiff_t>(1 + covariate));
    if (covariate < table.past_count) --table.past_count;
  }
}

}  // namespace headbench::host

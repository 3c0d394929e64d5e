// The option `covariates`, which every head has and the host applies.
#pragma once

#include "harness/host/data.hpp"
#include "harness/host/plugin_info.hpp"

namespace headbench::host {

const OptionInfo& covariates_option();

// Which of a dataset's covariates a head is given.
class CovariateChoice {
 public:
  CovariateChoice() = default;

  // Throws InputError if the head's settings name one that is not among `names`.
  CovariateChoice(const std::vector<Setting>& settings, const std::vector<std::string>& names);

  bool keeps(size_t covariate) const { return kept_[covariate]; }

  void apply(Table<float>& table) const;

 private:
  std::vector<bool> kept_;
};

}  // namespace headbench::host

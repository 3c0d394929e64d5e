#pragma once

#include <memory>

#include "harness/host/covariates.hpp"
#include "harness/host/head_service.hpp"

namespace headbench::host {

// Serves one plugin's requests in this process.
class Service {
 public:
  explicit Service(Notify notify) : notify_(std::move(notify)) {}

  // An Answer, or Failed.
  Reply handle(Request request);

 private:
  Result run(Request& request);

  Notify notify_;
  std::vector<Setting> settings_;
  CovariateChoice covariates_;
  std::unique_ptr<TrainingWindows> training_;  // outlives the instance
  std::unique_ptr<PluginInstance> instance_;
};

}  // namespace headbench::host

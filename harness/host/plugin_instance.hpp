#pragma once

#include <chrono>
#include <functional>
#include <mutex>

#include "harness/host/protocol.hpp"
#include "headbench/abi/plugin.h"

namespace headbench::host {

// Takes Progress and Log, one at a time.
using Notify = std::function<void(const Reply&)>;

// A created plugin, with the hb_host that it was lent.
class PluginInstance {
 public:
  PluginInstance(const Create& request, Notify notify);
  PluginInstance(const PluginInstance&) = delete;
  ~PluginInstance();

  const hb_plugin& plugin() const { return plugin_; }
  void* self() const { return self_; }
  const Facts& facts() const { return facts_; }

  // Throws the reason that the plugin gave, unless its call succeeded.
  void check(bool succeeded);

 private:
  hb_host make_host();

  const hb_plugin& plugin_;
  Notify notify_;
  std::mutex mutex_;
  std::chrono::steady_clock::time_point last_progress_;
  std::string failure_;
  Facts facts_;
  hb_host host_;
  void* self_ = nullptr;
};

}  // namespace headbench::host

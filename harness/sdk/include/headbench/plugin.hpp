// What heads and datasets share when a C++ class is exported through the ABI. The class has
// `name`, `summary` and, if it takes options, `declare(Options&)`. An optional
// `start(const Host&)` runs once the options are set, and counts towards no cell's seconds. An
// optional `further_inputs(const Host&)` returns the paths of files that it will read beside its
// options' own, so that a change to them is seen. An optional `check(const Host&)` is the rest
// of hb_plugin.check.
#pragma once

#include <memory>

#include "headbench/abi/plugin.h"
#include "headbench/host.hpp"
#include "headbench/options.hpp"

namespace headbench::detail {

template <class Plugin>
struct Instance {
  Host host;
  Plugin plugin{};
  std::string saved = {};  // by hb_model.save
};

template <class Plugin>
void declare(Plugin& plugin, Options& options) {
  if constexpr (requires { plugin.declare(options); }) plugin.declare(options);
}

// Runs work(plugin, host) on the instance behind `self`, letting no exception out.
template <class Plugin, class Work>
bool call(void* self, const Work& work) {
  auto& instance = *static_cast<Instance<Plugin>*>(self);
  return instance.host.guard([&] { work(instance.plugin, instance.host); });
}

template <class Plugin>
void* create(const hb_host* host, const hb_settings* settings) {
  std::unique_ptr<Instance<Plugin>> instance;
  const bool created = Host(host).guard([&] {
    instance = std::make_unique<Instance<Plugin>>(Host(host));
    Options options(*settings);
    declare(instance->plugin, options);
    if constexpr (requires { instance->plugin.start(instance->host); }) {
      instance->plugin.start(instance->host);
    }
  });
  return created ? instance.release() : nullptr;
}

template <class Plugin>
bool check(const hb_host* lent, const hb_settings* settings) {
  const Host host(lent);
  return host.guard([&] {
    const auto plugin = std::make_unique<Plugin>();
    Options options(*settings);
    detail::declare(*plugin, options);
    if constexpr (requires { plugin->further_inputs(host); }) {
      for (const std::string& path : plugin->further_inputs(host)) host.input(path);
    }
    if constexpr (requires { plugin->check(host); }) plugin->check(host);
  });
}

template <class Plugin>
hb_plugin describe(const hb_head* head, const hb_dataset* dataset,
                   const void* (*extension)(const char*)) {
  static Options options;
  Plugin defaults{};
  declare(defaults, options);
  return {.abi_version = HB_ABI_VERSION,
          .flags = options.takes_others() ? uint32_t{HB_PLUGIN_OTHER_OPTIONS} : 0,
          .size = sizeof(hb_plugin),
          .name = Plugin::name,
          .summary = Plugin::summary,
          .options = options.declared().data(),
          .option_count = options.declared().size(),
          .create = create<Plugin>,
          .destroy = [](void* self) { delete static_cast<Instance<Plugin>*>(self); },
          .head = head,
          .dataset = dataset,
          .extension = extension,
          .check = check<Plugin>};
}

}  // namespace headbench::detail

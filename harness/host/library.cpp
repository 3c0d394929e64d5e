#include "harness/host/library.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <boost/dll/shared_library.hpp>
#include <span>

#include "harness/host/covariates.hpp"
#include "harness/host/failure.hpp"

namespace headbench::host {
namespace {

constexpr const char* entry_point = "headbench_plugin";

void require(bool holds, const std::string& problem) {
  if (!holds) throw PluginFailure(status::not_a_plugin, problem);
}

std::string text_or_empty(const char* text) { return text ? text : ""; }

// Names are typed inside SPECs, where other characters have meanings of their own.
bool is_word(const char* name) {
  return name && *name && std::ranges::all_of(std::string_view(name), [](unsigned char letter) {
           return std::isalnum(letter) || letter == '_' || letter == '-' || letter == '.';
         });
}

boost::dll::shared_library open(const std::string& path) {
  using Mode = boost::dll::load_mode::type;
  try {
    return boost::dll::shared_library(path, Mode::rtld_now | static_cast<Mode>(RTLD_NODELETE));
  } catch (const std::exception& error) {
    // Boost wraps the loader's message, which is the useful part, in its own.
    const std::string_view text = error.what();
    const size_t begin = text.find("dlerror: ");
    const auto cause =
        begin == text.npos ? text : text.substr(0, text.rfind(')')).substr(begin + 9);
    throw PluginFailure(status::not_a_plugin, fmt::format("cannot be loaded: {}", cause));
  }
}

OptionInfo copy(const hb_option& option) {
  require(option.size >= sizeof(hb_option) && is_word(option.name) &&
              option.type >= HB_OPTION_INTEGER && option.type <= HB_OPTION_FILE,
          "an option lacks its size, its type or a name of letters, digits, '_', '-' and '.'");
  OptionInfo info{option.name,    option.type,   {}, text_or_empty(option.help),
                  option.minimum, option.maximum};
  require(info.name != "name" && info.name != "plugin" && info.name != "sweep" &&
              info.name != covariates_option().name,
          fmt::format("the option name '{}' belongs to the host; choose another", info.name));
  if (option.default_value) info.default_value = option.default_value;
  if (option.type == HB_OPTION_CHOICE) {
    boost::split(info.choices, text_or_empty(option.choices), [](char c) { return c == '|'; });
  }
  return info;
}

}  // namespace

const hb_plugin& load_library(const std::string& path) {
  const boost::dll::shared_library library = open(path);
  require(library.has(entry_point), fmt::format("does not export {}()", entry_point));
  const hb_plugin* plugin = library.get<decltype(headbench_plugin)>(entry_point)();
  require(plugin, fmt::format("{}() returned NULL", entry_point));
  require(plugin->abi_version == HB_ABI_VERSION,
          fmt::format("was built for ABI version {}, and this is version {}; rebuild it",
                      plugin->abi_version, HB_ABI_VERSION));
  require(plugin->size >= sizeof(hb_plugin), "must set hb_plugin.size to sizeof(hb_plugin)");
  require(is_word(plugin->name), "needs a name of letters, digits, '_', '-' and '.'");
  require(plugin->create && plugin->destroy, "must set hb_plugin.create and .destroy");
  require(!plugin->head != !plugin->dataset, "must set exactly one of hb_plugin.head and .dataset");
  if (const hb_head* head = plugin->head) {
    require(head->size >= sizeof(hb_head) && head->fit && head->sample,
            "must set hb_head.size, .fit and .sample");
  } else {
    require(plugin->dataset->size >= sizeof(hb_dataset) && plugin->dataset->load,
            "must set hb_dataset.size and .load");
  }
  return *plugin;
}

PluginInfo inspect(const std::string& path) {
  const hb_plugin& plugin = load_library(path);
  PluginInfo info{.path = path,
                  .name = plugin.name,
                  .summary = text_or_empty(plugin.summary),
                  .kind = plugin.head ? Kind::head : Kind::dataset,
                  .head_flags = plugin.head ? plugin.head->flags : 0,
                  .data_version = plugin.dataset ? plugin.dataset->data_version : 0,
                  .has_truth = extension_of<hb_truth>(plugin, HB_TRUTH) != nullptr,
                  .has_density = extension_of<hb_log_density>(plugin, HB_LOG_DENSITY) != nullptr};
  info.has_trace = extension_of<hb_trace>(plugin, HB_TRACE) != nullptr;
  info.takes_other_options = (plugin.flags & HB_PLUGIN_OTHER_OPTIONS) != 0;
  for (const hb_option* option : std::span(plugin.options, plugin.option_count)) {
    info.options.push_back(copy(*option));
  }
  if (plugin.head) {
    info.options.push_back(covariates_option());
  } else {
    info.context = plugin.dataset->context;
    info.horizon = plugin.dataset->horizon;
    info.contexts = plugin.dataset->contexts;
  }
  return info;
}

}  // namespace headbench::host

#include "harness/worker/child/library.hpp"

#include <dlfcn.h>

#include <cctype>
#include <span>

#include <fmt/format.h>
#include <boost/dll/shared_library.hpp>

#include "harness/common/text.hpp"

namespace headbench::worker {
namespace {

constexpr const char* entry_point = "headbench_plugin";

void expect(bool holds, const std::string& problem) {
  if (!holds) throw PluginFailure(Failure::Kind::not_a_plugin, problem);
}

std::string text_or_empty(const char* text) { return text ? text : ""; }

// Names are typed inside SPECs, where other characters have meanings of their own.
bool is_word(const char* name) {
  return name && *name && std::ranges::all_of(std::string_view(name), [](unsigned char letter) {
           return std::isalnum(letter) || letter == '_' || letter == '-' || letter == '.';
         });
}

boost::dll::shared_library open_library(const std::string& path) {
  using Mode = boost::dll::load_mode::type;
  try {
    return boost::dll::shared_library(path, Mode::rtld_now | static_cast<Mode>(RTLD_NODELETE));
  } catch (const std::exception& error) {
    // Boost wraps the loader's message, which is the useful part, in its own.
    const std::string_view text = error.what();
    const size_t begin = text.find("dlerror: ");
    const auto cause =
        begin == text.npos ? text : text.substr(0, text.rfind(')')).substr(begin + 9);
    throw PluginFailure(Failure::Kind::not_a_plugin, fmt::format("cannot be loaded: {}", cause));
  }
}

template <class Extension>
Extension extension_of(const hb_plugin& plugin, const char* id) {
  return read_by_size(
      static_cast<const Extension*>(plugin.extension ? plugin.extension(id) : nullptr));
}

}  // namespace

PluginOption copy_option(const hb_option* theirs) {
  const hb_option option = read_by_size(theirs);
  expect(option.size >= first_size<hb_option> && is_word(option.name) &&
             option.type >= HB_OPTION_INTEGER && option.type <= HB_OPTION_FILE,
         "an option lacks its size, its type or a name of letters, digits, '_', '-' and '.'");
  PluginOption copy{option.name,
                    static_cast<PluginOption::Type>(option.type),
                    {},
                    text_or_empty(option.help),
                    option.minimum,
                    option.maximum};
  expect(copy.name != "name" && copy.name != "plugin" && copy.name != "sweep" &&
             copy.name != covariates_option,
         fmt::format("the option name '{}' belongs to the host; choose another", copy.name));
  if (option.default_value) copy.default_value = option.default_value;
  if (option.type == HB_OPTION_CHOICE) copy.choices = split(text_or_empty(option.choices), "|");
  copy.is_for_sampling = (option.flags & HB_OPTION_FOR_SAMPLING) != 0;
  return copy;
}

Library load_library(const std::string& path) {
  const boost::dll::shared_library file = open_library(path);
  expect(file.has(entry_point), fmt::format("does not export {}()", entry_point));
  const hb_plugin* theirs = file.get<decltype(headbench_plugin)>(entry_point)();
  expect(theirs, fmt::format("{}() returned NULL", entry_point));
  expect(theirs->abi_version == HB_ABI_VERSION,
         fmt::format("was built for ABI version {}, and this is version {}; rebuild it",
                     theirs->abi_version, HB_ABI_VERSION));
  expect(theirs->size >= first_size<hb_plugin>, "must set hb_plugin.size to sizeof(hb_plugin)");
  const hb_plugin plugin = read_by_size(theirs);
  expect(is_word(plugin.name), "needs a name of letters, digits, '_', '-' and '.'");
  expect(plugin.create && plugin.destroy, "must set hb_plugin.create and .destroy");
  expect(!plugin.head != !plugin.dataset, "must set exactly one of hb_plugin.head and .dataset");
  const hb_head head = read_by_size(plugin.head);
  expect(!plugin.head || (head.size >= first_size<hb_head> && head.fit && head.sample),
         "must set hb_head.size, .fit and .sample");
  const hb_dataset dataset = read_by_size(plugin.dataset);
  expect(!plugin.dataset || (dataset.size >= first_size<hb_dataset> && dataset.load),
         "must set hb_dataset.size and .load");
  return {plugin,
          head,
          extension_of<hb_log_density>(plugin, HB_LOG_DENSITY),
          extension_of<hb_trace>(plugin, HB_TRACE),
          extension_of<hb_model>(plugin, HB_MODEL),
          dataset,
          extension_of<hb_truth>(plugin, HB_TRUTH)};
}

PluginFile inspect(const std::string& path) {
  const auto [plugin, head, density, trace, model, dataset, truth] = load_library(path);
  PluginFile file{.path = path,
                  .name = plugin.name,
                  .summary = text_or_empty(plugin.summary),
                  .kind = plugin.head ? PluginKind::head : PluginKind::dataset,
                  .takes_other_options = (plugin.flags & HB_PLUGIN_OTHER_OPTIONS) != 0,
                  .has_check = plugin.check != nullptr,
                  .is_batch_invariant = (head.flags & HB_HEAD_BATCH_INVARIANT) != 0,
                  .has_density = density.first_step != nullptr,
                  .has_trace = trace.sample != nullptr,
                  .takes_missing = (head.flags & HB_HEAD_TAKES_MISSING) != 0,
                  .can_save = model.save && model.restore,
                  .keeps_windows = (model.flags & HB_MODEL_KEEPS_WINDOWS) != 0,
                  .has_truth = truth.draw || truth.draw_batch,
                  .data_version = dataset.data_version,
                  .context = dataset.context,
                  .horizon = dataset.horizon,
                  .contexts = dataset.contexts};
  for (const hb_option* option : std::span(plugin.options, plugin.option_count))
    file.options.push_back(copy_option(option));
  if (plugin.head) {
    file.options.push_back({std::string(covariates_option), PluginOption::Type::text, "all",
                            "those of the dataset that the head sees: all, none or a+b"});
  }
  return file;
}

}  // namespace headbench::worker

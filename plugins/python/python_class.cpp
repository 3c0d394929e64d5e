#include "plugins/python/python_class.hpp"

#include <algorithm>

#include "harness/common/hash.hpp"

namespace headbench::python {

const Notice* Description::find(std::string_view kind, std::string_view name) const {
  const auto found = std::ranges::find_if(
      notices, [&](const Notice& one) { return one.kind == kind && one.name == name; });
  return found == notices.end() ? nullptr : &*found;
}

void PythonClass::declare(Options& declared) {
  declared.file("file", file, "the Python file that holds the class");
  declared.text("class", name, "the class, if the file has several");
  declared.text("python", python, "the interpreter, or an environment's folder");
}

std::vector<std::string> PythonClass::command(const char* verb, bool with_options) const {
  std::vector<std::string> words{verb, kind, file, name};
  if (!with_options) return words;
  for (const auto& [key, text] : options) words.insert(words.end(), {key, text});
  return words;
}

Description PythonClass::describe(const Host& host) const {
  // A sweep's variants would each import the file again. A head's options do not change what it is.
  static std::map<std::pair<std::string, std::vector<std::string>>, Description> known;
  const std::vector<std::string> words = command("describe", kind == "dataset");
  const auto [entry, is_new] = known.try_emplace({python + hash_files({file}), words});
  Description& description = entry->second;
  try {
    if (is_new) description.notices = Interpreter(python, words).await(host);
  } catch (const std::runtime_error&) {
    return description;
  }
  if (const Notice* slow = description.find("slow")) throw Crash(slow->value);
  if (description.find("other kind")) host.lack(HB_OWN_KIND);
  return description;
}

void PythonClass::declare_further(const Host& host, const Description& description,
                                  const Options& taken) {
  for (const auto& [what, option, usual] : description.notices) {
    if (what != "option") continue;
    const auto is_it = [&option = option](const hb_option* other) { return option == other->name; };
    if (std::ranges::any_of(taken.declared(), is_it))
      throw std::runtime_error("the option '" + option +
                               "' is headbench's own here; rename it in the constructor");
    host.option(
        {.size = sizeof(hb_option),
         .name = option.c_str(),
         .type = description.find("file", option) ? HB_OPTION_FILE : HB_OPTION_TEXT,
         .default_value = description.find("required", option) ? nullptr : usual.c_str(),
         .help = "an argument of the constructor",
         .flags = description.find("for sampling", option) ? uint32_t{HB_OPTION_FOR_SAMPLING} : 0});
  }
}

void PythonClass::name_modules(const Host& host, const Description& description) {
  for (const Notice& notice : description.notices) {
    if (notice.kind == "module") host.input(notice.name);
  }
}

Description PythonClass::start(const Host& host, std::optional<Interpreter>& interpreter) const {
  return {interpreter.emplace(python, command("serve", true)).await(host)};
}

}  // namespace headbench::python

// A user's class, as the head and the dataset `python` both see it.
#pragma once

#include <map>

#include "headbench/options.hpp"
#include "plugins/python/interpreter.hpp"

namespace headbench::python {

// What bridge/headbench/describing.py has found out.
struct Description {
  std::vector<Notice> notices;

  const Notice* find(std::string_view kind, std::string_view name = "") const;
  bool has(const char* ability) const { return find("ability", ability) != nullptr; }
};

struct PythonClass {
  std::string kind;  // "head" or "dataset"
  std::string file = {}, name = {}, python = "python3";
  std::map<std::string, std::string> options = {};  // the constructor's

  // Its own three. Then call Options::others for the rest.
  void declare(Options& declared);

  // For hb_plugin.check. Whatever keeps Python from describing it is for `start` to report.
  Description describe(const Host& host) const;
  // Gives the host the constructor's options. Throws if the name of one is `taken`.
  static void declare_further(const Host& host, const Description& description,
                              const Options& taken);
  static void name_modules(const Host& host, const Description& description);

  // Returns what the class says as it starts.
  Description start(const Host& host, std::optional<Interpreter>& interpreter) const;

 private:
  std::vector<std::string> command(const char* verb, bool with_options) const;
};

}  // namespace headbench::python

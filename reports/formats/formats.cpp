#include "reports/formats/formats.hpp"

#include "harness/common/errors.hpp"

namespace headbench::reports {

Format find_format(const std::string& name) {
  static const std::vector<Format> formats{
      {"table", to_terminal, false},  {"markdown", to_markdown, false}, {"latex", to_latex, false},
      {"tabular", to_tabular, false}, {"html", to_html, false},         {"csv", to_csv, true},
      {"json", to_json, true},
  };
  std::vector<std::string> known;
  for (const Format& format : formats) {
    if (format.name == canonical_key(name)) return format;
    known.push_back(format.name);
  }
  throw InputError("there is no format '{}'; {}", name, suggest(name, known));
}

}  // namespace headbench::reports

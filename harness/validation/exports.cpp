// Boost.DLL's library_info reads only the symbol table that `strip` removes, not the dynamic one.
#include <link.h>

#include <fmt/format.h>

#include "harness/common/files.hpp"
#include "harness/validation/checks.hpp"

namespace headbench::validation {
namespace {

// Throws past the end of the file.
template <class Struct>
Struct read_at(const std::string& file, size_t offset) {
  Struct value{};
  file.copy(reinterpret_cast<char*>(&value), sizeof value, offset);
  return value;
}

std::vector<std::string> exported_symbols(const std::string& path) {
  const std::string file = read_file(path);
  const auto header = read_at<ElfW(Ehdr)>(file, 0);
  const auto section = [&](size_t index) {
    return read_at<ElfW(Shdr)>(file, header.e_shoff + index * header.e_shentsize);
  };
  std::vector<std::string> names;
  for (size_t index = 0; index < header.e_shnum; ++index) {
    const ElfW(Shdr) table = section(index);
    if (table.sh_type != SHT_DYNSYM) continue;
    for (size_t offset = 0; offset < table.sh_size; offset += sizeof(ElfW(Sym))) {
      const auto symbol = read_at<ElfW(Sym)>(file, table.sh_offset + offset);
      if (symbol.st_shndx == SHN_UNDEF || ELF64_ST_BIND(symbol.st_info) == STB_LOCAL) continue;
      names.emplace_back(&file.at(section(table.sh_link).sh_offset + symbol.st_name));
    }
  }
  return names;
}

}  // namespace

std::string check_exports(const std::string& path) {
  std::vector<std::string> others = exported_symbols(path);
  // Some linkers add the ones after the first.
  for (const char* allowed :
       {"headbench_plugin", "_init", "_fini", "_edata", "_end", "__bss_start"}) {
    std::erase(others, allowed);
  }
  if (others.empty()) return {};
  return fmt::format(
      "it exports {} more symbol(s), such as {}, which another library may take over. Make them "
      "static, or build with headbench_add_plugin",
      others.size(), others[0]);
}

}  // namespace headbench::validation

// The ABI's structs grow at their ends, and plugins from before and after keep working.
#include <dlfcn.h>

#include "harness/worker/child/library.hpp"
#include "support/catch.hpp"

using namespace headbench;

TEST_CASE("a plugin of the first ABI lacks the fields added since, whatever lies behind it") {
  const std::string name = GENERATE("head", "dataset");
  const std::string path = HEADBENCH_BINARY_DIR "/tests/plugins/first_abi/libfirst_" + name + ".so";
  CHECK(!worker::inspect(path).has_check);

  void* entry_point = dlsym(dlopen(path.c_str(), RTLD_NOW), "headbench_plugin");
  const hb_plugin* frozen = reinterpret_cast<decltype(&headbench_plugin)>(entry_point)();
  REQUIRE(frozen->size == worker::first_size<hb_plugin>);
  REQUIRE(frozen->size < sizeof(hb_plugin));
  hb_plugin among_rubbish;
  std::memset(&among_rubbish, 0xff, sizeof among_rubbish);
  std::memcpy(&among_rubbish, frozen, frozen->size);
  const hb_plugin read = worker::read_by_size(&among_rubbish);
  CHECK(read.check == nullptr);
  CHECK(read.name == frozen->name);
  CHECK((read.extension == frozen->extension));
}

TEST_CASE("of a later plugin's longer struct, the known fields are read") {
  const struct {
    hb_calendar known;
    size_t later[4];
  } grown{{.size = sizeof grown, .stride = 24}, {1, 2, 3, 4}};
  CHECK(worker::read_by_size(&grown.known).stride == 24);
}

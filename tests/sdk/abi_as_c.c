/* The ABI must stay plain C11. */
#include "headbench/abi/plugin.h"

_Static_assert(offsetof(hb_plugin, abi_version) == 0, "a host reads the version before all else");

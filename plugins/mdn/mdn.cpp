#include "mdn.hpp"

HEADBENCH_DISTRIBUTION(headbench::heads::Mdn)

#include "mse.hpp"

HEADBENCH_DISTRIBUTION(headbench::heads::Mse)

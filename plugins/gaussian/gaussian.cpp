#include "gaussian.hpp"

HEADBENCH_DISTRIBUTION(headbench::heads::Gaussian)

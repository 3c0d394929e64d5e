#include "quantile.hpp"

HEADBENCH_DECODER(headbench::heads::Quantile)

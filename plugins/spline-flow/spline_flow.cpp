#include "spline_flow.hpp"

HEADBENCH_DISTRIBUTION(headbench::heads::SplineFlow)

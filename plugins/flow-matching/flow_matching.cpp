#include "flow_matching.hpp"

HEADBENCH_DECODER(headbench::heads::FlowMatching)

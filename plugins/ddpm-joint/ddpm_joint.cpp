#include "ddpm_joint.hpp"

HEADBENCH_HEAD(headbench::heads::DdpmJoint)

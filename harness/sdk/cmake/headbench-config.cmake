# find_package(headbench) gives headbench_add_plugin and headbench::abi, ::sdk, ::simd and ::nn.
include(CMakeFindDependencyMacro)
find_dependency(hwy)

include(${CMAKE_CURRENT_LIST_DIR}/headbench-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/HeadbenchAddPlugin.cmake)

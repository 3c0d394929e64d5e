# The folders are fixed, not GNUInstallDirs': the executable finds them relative to itself.
install(TARGETS headbench DESTINATION bin)
install(TARGETS ${shipped_plugins} DESTINATION lib/headbench)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/headbench DESTINATION share)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION share/doc/headbench)
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME headbench)

# What plugins are built with.
foreach(library IN ITEMS abi sdk simd nn)
  set_target_properties(headbench_${library} PROPERTIES EXPORT_NAME ${library})
  install(TARGETS headbench_${library} EXPORT headbench-targets
          ARCHIVE DESTINATION lib INCLUDES DESTINATION include)
endforeach()
foreach(folder IN ITEMS harness/sdk harness/simd plugins/nn)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/${folder}/include/ DESTINATION include)
endforeach()

# The CMake package, in the build tree and installed. Only the targets' file differs.
set(package lib/cmake/headbench)
set(built_package ${PROJECT_BINARY_DIR}/${package})
include(CMakePackageConfigHelpers)
write_basic_package_version_file(${built_package}/headbench-config-version.cmake
                                 COMPATIBILITY SameMinorVersion)
install(FILES ${built_package}/headbench-config-version.cmake DESTINATION ${package})
foreach(file IN ITEMS HeadbenchAddPlugin.cmake exports.map headbench-config.cmake)
  configure_file(${PROJECT_SOURCE_DIR}/harness/sdk/cmake/${file} ${built_package}/ COPYONLY)
  install(FILES ${built_package}/${file} DESTINATION ${package})
endforeach()
export(EXPORT headbench-targets NAMESPACE headbench:: FILE ${built_package}/headbench-targets.cmake)
install(EXPORT headbench-targets NAMESPACE headbench:: DESTINATION ${package})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The headbench maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "benchmark for probabilistic forecast heads")
set(CPACK_PACKAGE_DESCRIPTION
    "Trains forecast heads on the same data and scores their draws against the
true distribution of futures. Includes all that is needed to build a head.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Beside the shared libraries: time zones, gnuplot, and what `headbench new`'s projects need.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "tzdata, gnuplot-nox | gnuplot-x11 | gnuplot-qt, fonts-dejavu-core, fonts-liberation, fontconfig, \
cmake (>= 3.25), g++ (>= 4:12), make, libhwy-dev")
include(CPack)

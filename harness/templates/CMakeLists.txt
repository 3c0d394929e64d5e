# The projects that `headbench new` copies, with the user's name in place of @NAME@.
file(GLOB files RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */*)
foreach(file IN LISTS files)
  configure_file(${file} ${PROJECT_BINARY_DIR}/share/headbench/templates/${file} COPYONLY)
endforeach()

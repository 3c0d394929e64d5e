# Writes bridge_zip.inc, the bytes of bridge/ as a zip file, which Python can run as it stands.
# Done while configuring, so that linters find it without a build.
block()
  set(bridge ${CMAKE_CURRENT_LIST_DIR}/bridge)
  set(zip ${CMAKE_CURRENT_BINARY_DIR}/bridge.zip)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${bridge} ${bridge}/*.py)
  # Fixed dates: the plugin's hash is stored with its cells, and should follow the sources alone.
  execute_process(
    COMMAND ${CMAKE_COMMAND} -E env TZ=UTC SOURCE_DATE_EPOCH=946684800
            ${CMAKE_COMMAND} -E tar cf ${zip} --format=zip ${sources}
    WORKING_DIRECTORY ${bridge} COMMAND_ERROR_IS_FATAL ANY)
  file(READ ${zip} digits HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes ${digits})
  file(CONFIGURE OUTPUT embedded/bridge_zip.inc CONTENT ${bytes})
  list(TRANSFORM sources PREPEND ${bridge}/)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
endblock()

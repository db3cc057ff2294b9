# Writes what follows from the schemes' manifests into JALI_GENERATED. It runs while CMake
# configures, so that linters and editors find the headers with no build.

set(JALI_GENERATED ${PROJECT_BINARY_DIR}/generated)
file(GLOB manifest_inputs CONFIGURE_DEPENDS firmware/*/*.toml tools/dev/manifests/*.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${manifest_inputs})
execute_process(COMMAND ${Python3_EXECUTABLE} -B -m tools.dev.manifests --build ${JALI_GENERATED}
                WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMAND_ERROR_IS_FATAL ANY)

if(BUILD_TESTING)
  add_test(NAME python-classes-are-current COMMAND Python3::Interpreter -B -m tools.dev.manifests --check
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endif()

# One way to declare a library, and one for each language's tests.

add_library(jali_warnings INTERFACE)
target_compile_options(jali_warnings INTERFACE -Wall -Wextra -Wpedantic -Wshadow)

set(JALI_INCLUDE_ROOTS ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/host ${PROJECT_SOURCE_DIR}/tools)

# jali_library(NAME SOURCES ... [LIBRARIES ...]) defines jali::NAME, which is also installed.
function(jali_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_library(jali_${name} STATIC ${ARG_SOURCES})
  add_library(jali::${name} ALIAS jali_${name})
  target_include_directories(jali_${name} PUBLIC ${JALI_INCLUDE_ROOTS})
  target_link_libraries(jali_${name} PUBLIC ${ARG_LIBRARIES} PRIVATE jali_warnings)
  set_target_properties(jali_${name} PROPERTIES UNITY_BUILD ${JALI_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  set_property(GLOBAL APPEND PROPERTY JALI_LIBRARIES jali_${name})
endfunction()

if(BUILD_TESTING)
  if(Catch2_VERSION VERSION_LESS 3)
    add_library(jali_catch_main STATIC ${PROJECT_SOURCE_DIR}/tb/catch_main.cpp)
    target_compile_options(jali_catch_main PRIVATE -O0)
    target_link_libraries(jali_catch_main PUBLIC Catch2::Catch2)
  else()
    add_library(jali_catch_main INTERFACE)
    target_link_libraries(jali_catch_main INTERFACE Catch2::Catch2WithMain)
  endif()
  include(Catch)
endif()

# jali_test(NAME SOURCES ... LIBRARIES ...) builds NAME_test, and gives ctest each of its cases.
function(jali_test name)
  if(NOT BUILD_TESTING)
    return()
  endif()
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name}_test ${ARG_SOURCES})
  # Catch2's macros are slow to optimise, and the work is in the libraries.
  target_compile_options(${name}_test PRIVATE -O0)
  target_include_directories(${name}_test PRIVATE ${JALI_INCLUDE_ROOTS})
  target_link_libraries(${name}_test PRIVATE jali_catch_main ${ARG_LIBRARIES} jali_warnings)
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests
                        UNITY_BUILD ${JALI_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  catch_discover_tests(${name}_test TEST_PREFIX "${name}."
                       PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:")
endfunction()

# jali_pytest(NAME [VARIABLE=VALUE ...]) gives ctest each test_*.py of the current folder. The
# variable JALI names the command.
function(jali_pytest name)
  if(NOT BUILD_TESTING)
    return()
  endif()
  # `./dev test` puts pytest, dilithium-py and kyber-py in .venv. Without that, the system's Python
  # must have them.
  set(python ${PROJECT_SOURCE_DIR}/.venv/bin/python)
  if(NOT EXISTS ${python})
    set(python ${Python3_EXECUTABLE})
  endif()
  file(GLOB files CONFIGURE_DEPENDS test_*.py)
  foreach(file IN LISTS files)
    cmake_path(GET file STEM test)
    string(REGEX REPLACE "^test_" "${name}: " test ${test})
    add_test(NAME ${test}
             COMMAND ${CMAKE_COMMAND} -E env JALI=$<TARGET_FILE:jali> ${ARGN} ${python} -B -m pytest ${file}
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endforeach()
endfunction()

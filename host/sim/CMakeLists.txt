jali_library(simulation SOURCES bus_master.cpp direct_board.cpp simulation.cpp
             LIBRARIES jali::model jali::platform fmt::fmt)

option(JALI_RTL "Build the rtl and cosim back ends, if Verilator is there" ON)
option(JALI_BARE_RTL "Also Verilate the core with no probes, for the tests and `jali bench`" ON)
option(JALI_CLOCK_GATING "Verilate the core with its parameter ClockGating on" OFF)
set(JALI_BUILDS standard CACHE STRING "The builds to Verilate: a list of names from isa/builds")
set(JALI_RTL_FOLDER ${PROJECT_SOURCE_DIR}/rtl CACHE PATH "The RTL to simulate")
set(JALI_COVERAGE_FOLDER "" CACHE PATH "Where simulations write their line coverage, if anywhere")
if(JALI_RTL)
  find_package(verilator 5.006 QUIET HINTS $ENV{VERILATOR_ROOT})
  find_package(ZLIB QUIET)
endif()

if(NOT (JALI_RTL AND verilator_FOUND AND ZLIB_FOUND))
  if(BUILD_TESTING)
    message(FATAL_ERROR "The tests need JALI_RTL, Verilator 5.006 or later, and zlib")
  endif()
  message(STATUS "Building without the rtl and cosim back ends")
  jali_library(rtl SOURCES bare_missing.cpp rtl_missing.cpp lockstep.cpp LIBRARIES jali::model fmt::fmt)
  return()
endif()

find_package(Threads REQUIRED)

# A library of its own, to keep the project's warnings off Verilator's code.
add_library(jali_verilated STATIC)
set(arguments -Wall -O3 --x-assign fast --output-split 40000)
set(JALI_VERILATOR_ARGUMENTS ${arguments} -F ${JALI_RTL_FOLDER}/jali.f PARENT_SCOPE)
if(JALI_CLOCK_GATING)
  list(APPEND arguments -GClockGating=1 -Wno-WIDTH) # the 1 has 32 bits
endif()
if(JALI_COVERAGE_FOLDER)
  set(coverage --coverage-line)
endif()

set(verilated ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/jali_verilated.dir)
foreach(build IN LISTS JALI_BUILDS)
  string(REPLACE _standard.f .f file_list ${JALI_RTL_FOLDER}/jali_${build}.f)
  file(STRINGS ${file_list} top_file REGEX "_top\\.sv$")
  cmake_path(GET top_file STEM top)
  set(secure "")
  if(top STREQUAL jali_secure_top)
    set(secure -DJALI_SECURE)
  endif()
  verilate(jali_verilated TRACE_FST TRACE_STRUCTS
           SOURCES jali_sim_top.sv
           TOP_MODULE jali_sim_top PREFIX Vsim_${build}
           OPT_FAST -O2 OPT_SLOW -O0 OPT_GLOBAL -O1
           VERILATOR_ARGS --assert ${coverage} ${secure} ${arguments} -F ${file_list})
  string(APPEND includes "#include <Vsim_${build}.h>\n")
  string(APPEND calls " macro(${build})")
  if(JALI_BARE_RTL)
    # verilate() wants a source, so the top is named a second time. `jali inject` needs doubled
    # registers kept apart, and spends much of its time in the "slow" code that settles the wires.
    verilate(jali_verilated
             SOURCES ${JALI_RTL_FOLDER}/${top_file}
             TOP_MODULE ${top} PREFIX Vbare_${build}
             OPT_FAST -O3 OPT_SLOW -O1 OPT_GLOBAL -O1
             VERILATOR_ARGS --flatten -fno-dedup -Wno-MODDUP ${arguments} -F ${file_list})
    string(APPEND includes "#include <Vbare_${build}.h>\n#include <Vbare_${build}___024root.h>\n")
    list(APPEND bare_tops ${verilated}/Vbare_${build}.dir/Vbare_${build}.cpp)
  endif()
endforeach()
file(CONFIGURE OUTPUT verilated_classes.hpp CONTENT "@includes@#define JALI_FOR_EACH_BUILD(macro)@calls@\n")

set(bare_sources bare_missing.cpp)
if(JALI_BARE_RTL)
  set(bare_sources variables.inc bare_rtl.cpp)
  list(JOIN JALI_BUILDS , names)
  set(list_variables ${CMAKE_COMMAND} -DFOLDER=${verilated} -DBUILDS=${names}
      -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/variables.inc -P ${CMAKE_CURRENT_SOURCE_DIR}/list_variables.cmake)
  execute_process(COMMAND ${list_variables})  # now as well, for linters that run before a build
  add_custom_command(OUTPUT variables.inc COMMAND ${list_variables}
                     DEPENDS list_variables.cmake ${bare_tops} VERBATIM)
endif()

if(CMAKE_CXX_FLAGS_RELEASE MATCHES "-fsanitize")
  target_compile_options(jali_verilated PRIVATE -fno-sanitize=all) # it would take minutes to compile
endif()
set_target_properties(jali_verilated PROPERTIES SYSTEM ON EXPORT_COMPILE_COMMANDS OFF)

# Waveforms need no speed, and their code is the slowest to optimise.
get_target_property(trace_sources jali_verilated SOURCES)
list(FILTER trace_sources INCLUDE REGEX "__Trace")
set_source_files_properties(${trace_sources} PROPERTIES COMPILE_OPTIONS -O0 COMPILE_FLAGS "")

jali_library(rtl SOURCES ${bare_sources} rtl_device.cpp lockstep.cpp waveform.cpp
             LIBRARIES jali::model fmt::fmt)
target_include_directories(jali_rtl PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(jali_rtl PRIVATE $<$<BOOL:${JALI_COVERAGE_FOLDER}>:JALI_COVERAGE_FOLDER="${JALI_COVERAGE_FOLDER}">)
target_link_libraries(jali_rtl PRIVATE jali_verilated Threads::Threads)

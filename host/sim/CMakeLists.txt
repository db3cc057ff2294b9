jali_library(simulation SOURCES bus_master.cpp direct_board.cpp simulation.cpp
             LIBRARIES jali::model jali::platform fmt::fmt)

option(JALI_RTL "Build the rtl and cosim back ends, if Verilator is there" ON)
option(JALI_BARE_RTL "Also Verilate the core with no probes, for the tests and `jali bench`" ON)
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
set(JALI_VERILATOR_ARGUMENTS -Wall -O3 --x-assign fast --output-split 40000 -F ${JALI_RTL_FOLDER}/jali.f)
set(JALI_VERILATOR_ARGUMENTS ${JALI_VERILATOR_ARGUMENTS} PARENT_SCOPE)
if(JALI_COVERAGE_FOLDER)
  set(coverage --coverage-line)
endif()
verilate(jali_verilated TRACE_FST TRACE_STRUCTS
         SOURCES jali_sim_top.sv
         TOP_MODULE jali_sim_top PREFIX Vjali_sim_top
         OPT_FAST -O2 OPT_SLOW -O0 OPT_GLOBAL -O1
         VERILATOR_ARGS --assert ${coverage} ${JALI_VERILATOR_ARGUMENTS})

set(bare_sources bare_missing.cpp)
if(JALI_BARE_RTL)
  set(bare_sources variables.inc bare_rtl.cpp)
  # verilate() wants a source, so the top is named a second time.
  verilate(jali_verilated
           SOURCES ${JALI_RTL_FOLDER}/jali_top.sv
           TOP_MODULE jali_top PREFIX Vjali_top
           OPT_FAST -O3 OPT_SLOW -O0 OPT_GLOBAL -O1
           VERILATOR_ARGS --flatten -Wno-MODDUP ${JALI_VERILATOR_ARGUMENTS})
  set(bare ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/jali_verilated.dir/Vjali_top.dir)
  set(list_variables ${CMAKE_COMMAND} -DHEADER=${bare}/Vjali_top___024root.h
      -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/variables.inc -P ${CMAKE_CURRENT_SOURCE_DIR}/list_variables.cmake)
  execute_process(COMMAND ${list_variables})  # now as well, for linters that run before a build
  add_custom_command(OUTPUT variables.inc COMMAND ${list_variables}
                     DEPENDS list_variables.cmake ${bare}/Vjali_top.cpp VERBATIM)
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

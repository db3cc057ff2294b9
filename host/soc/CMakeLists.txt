if(JALI_SOC)
  find_path(SYSTEMC_INCLUDE_DIR systemc.h HINTS $ENV{SYSTEMC_HOME} PATH_SUFFIXES include)
  find_library(SYSTEMC_LIBRARY systemc HINTS $ENV{SYSTEMC_HOME} PATH_SUFFIXES lib lib-linux64)
endif()
if(NOT (JALI_SOC AND SYSTEMC_INCLUDE_DIR AND SYSTEMC_LIBRARY))
  message(STATUS "Building without SystemC, and so without the soc back end")
  jali_library(soc SOURCES missing.cpp LIBRARIES jali::model jali::platform)
  return()
endif()

find_package(Threads REQUIRED)

# SystemC links only with code that claims its own C++ standard, which a symbol's name gives.
file(STRINGS ${SYSTEMC_LIBRARY} symbol REGEX "sc_api_version_.*_cxx[0-9]+L" LIMIT_COUNT 1)
string(REGEX MATCH "_cxx([0-9]+L)" symbol "${symbol}")
set(standard ${CMAKE_MATCH_1})

jali_library(tlm SOURCES core_module.cpp LIBRARIES jali::model ${SYSTEMC_LIBRARY} Threads::Threads)
target_include_directories(jali_tlm SYSTEM PUBLIC ${SYSTEMC_INCLUDE_DIR})
if(standard)
  target_compile_definitions(jali_tlm PUBLIC SC_CPLUSPLUS=${standard})
endif()

jali_library(soc SOURCES dma_channel.cpp master.cpp platform.cpp soc.cpp
             LIBRARIES jali::model jali::platform)
target_link_libraries(jali_soc PRIVATE jali::driver jali::master jali::tlm fmt::fmt)

# Never built: it gives the linter a command for the stand-in.
add_library(jali_soc_missing OBJECT EXCLUDE_FROM_ALL missing.cpp)
target_link_libraries(jali_soc_missing PRIVATE jali::model jali::platform)

jali_test(soc SOURCES call_cost_test.cpp driver_test.cpp ring_test.cpp soc_test.cpp
          LIBRARIES jali::kat jali::master jali::reference jali::runtime)
jali_test(tlm SOURCES core_module_test.cpp LIBRARIES jali::assembler jali::tlm)

foreach(scheme dilithium saber)
  file(READ programs/${scheme}.s ${scheme})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS programs/${scheme}.s)
endforeach()
set(record ${PROJECT_SOURCE_DIR}/host/driver/bench/instructions.csv)
file(READ ${record} instructions)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${record})
configure_file(programs.hpp.in generated/programs.hpp @ONLY)

jali_library(offload
  SOURCES core_products.cpp estimate.cpp instructions.cpp operations.cpp plot.cpp runs.cpp
  LIBRARIES jali::published jali::reference jali::runtime fmt::fmt)
target_include_directories(jali_offload PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

if(TARGET jali::tlm)
  jali_test(offload SOURCES offload_test.cpp LIBRARIES jali::offload)
endif()

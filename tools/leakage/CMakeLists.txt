jali_library(leakage SOURCES campaign.cpp meter.cpp plot.cpp report.cpp secrets.cpp LIBRARIES jali::runtime)
jali_test(leakage SOURCES leakage_test.cpp LIBRARIES jali::leakage)

# Counting bits is most of the meter's work, and x86 compilers do not assume the instruction for it.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_compile_options(jali_leakage PRIVATE -mpopcnt)
endif()

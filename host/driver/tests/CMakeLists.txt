find_package(ZLIB REQUIRED)

set(pages ${PROJECT_SOURCE_DIR}/docs/integrate/driver.md ${PROJECT_SOURCE_DIR}/docs/integrate/integration.md)
add_custom_command(
  OUTPUT manual.c
  COMMAND ${CMAKE_COMMAND} "-DPAGES=${pages}" -DOUTPUT=manual.c
          -P ${CMAKE_CURRENT_SOURCE_DIR}/extract_examples.cmake
  DEPENDS extract_examples.cmake ${pages}
  VERBATIM)

jali_test(driver
  SOURCES bus_test.cpp lock_test.cpp masked_test.cpp pauses_test.cpp platforms_test.cpp programs_test.cpp
          resident_test.cpp schemes_test.cpp ${CMAKE_CURRENT_BINARY_DIR}/manual.c
  LIBRARIES jali::assembler jali::images jali::reference jali::simulation ZLIB::ZLIB)
target_compile_definitions(driver_test PRIVATE JALI_SOURCE="${PROJECT_SOURCE_DIR}")
set_target_properties(driver_test PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)

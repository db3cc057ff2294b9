find_package(Threads REQUIRED)

set(firmware ${PROJECT_SOURCE_DIR}/firmware)
file(GLOB_RECURSE firmware_files CONFIGURE_DEPENDS RELATIVE ${firmware} ${firmware}/*.s ${firmware}/*.inc)
list(TRANSFORM firmware_files PREPEND ${firmware}/ OUTPUT_VARIABLE firmware_paths)
add_custom_command(
  OUTPUT firmware_files.cpp
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${firmware} "-DFILES=${firmware_files}" -DOUTPUT=firmware_files.cpp
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_firmware.cmake
  DEPENDS embed_firmware.cmake ${firmware_paths}
  COMMENT "Embedding the firmware"
  VERBATIM)

jali_library(firmware
  SOURCES builtins.cpp manifest.cpp ${CMAKE_CURRENT_BINARY_DIR}/firmware_files.cpp
          ${JALI_GENERATED}/manifests.cpp
  LIBRARIES jali::assembler fmt::fmt Threads::Threads)
target_compile_options(jali_firmware PRIVATE -O0) # tables, and a few look-ups in them

add_executable(generate_images generate_images.cpp)
set_target_properties(generate_images PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(generate_images PRIVATE jali::firmware jali_warnings)
add_custom_command(OUTPUT jali_images.c COMMAND generate_images jali_images.c DEPENDS generate_images
                   COMMENT "Assembling the built-in images" VERBATIM)
jali_c_library(images SOURCES ${CMAKE_CURRENT_BINARY_DIR}/jali_images.c LIBRARIES jali::driver)
target_include_directories(jali_images PUBLIC ${JALI_GENERATED}/include)

jali_library(runtime
  SOURCES backend.cpp binding.cpp combinations.cpp file.cpp hardware_board.cpp hex.cpp lookalike.cpp
          parallel.cpp report.cpp resident_key.cpp runner.cpp svg.cpp xml.cpp
  LIBRARIES jali::assembler jali::driver jali::firmware jali::simulation jali::soc jali::rtl fmt::fmt
            Threads::Threads)
# Apart, so that the runtime needs no OpenSSL.
jali_library(keys SOURCES key_file.cpp LIBRARIES jali::runtime)
target_link_libraries(jali_keys PRIVATE OpenSSL::Crypto)
target_compile_options(jali_keys PRIVATE -O0) # a key or two in a run

jali_test(runtime SOURCES manifest_test.cpp runtime_test.cpp LIBRARIES jali::runtime)

add_library(jali_platform INTERFACE)
add_library(jali::platform ALIAS jali_platform)
target_include_directories(jali_platform INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)

# jali_c_library(NAME SOURCES ... LIBRARIES ...) defines jali::NAME, in C99.
function(jali_c_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_library(jali_${name} STATIC ${ARG_SOURCES})
  add_library(jali::${name} ALIAS jali_${name})
  set_target_properties(jali_${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
  # A simulated platform reports errors with C++ exceptions, which must pass through.
  target_compile_options(jali_${name} PRIVATE -fexceptions -fdata-sections -Wconversion)
  target_link_libraries(jali_${name} PUBLIC ${ARG_LIBRARIES} PRIVATE $<BUILD_INTERFACE:jali_warnings>)
endfunction()

jali_c_library(driver
  SOURCES src/bus.c src/catalog.c src/core.c src/falcon.c src/image.c src/job.c src/lock.c src/masked.c
          src/memory.c src/message.c src/ntru.c src/ntru_encrypt.c src/pause.c src/prehash.c src/program.c
          src/queue.c src/resident.c src/ring.c src/schemes.c src/sha512.c src/status.c
          platforms/mmio.c
  LIBRARIES jali::platform)
target_include_directories(jali_driver PRIVATE ${PROJECT_SOURCE_DIR}/isa/generated)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_sources(jali_driver PRIVATE platforms/uio.c)
  if(BUILD_TESTING)
    add_subdirectory(tests)
  endif()
endif()

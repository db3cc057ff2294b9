add_library(jali_provider MODULE clearing.cpp core.cpp kem.cpp key.cpp key_management.cpp provider.cpp
                                 signature.cpp spool.cpp tls.cpp)
target_compile_definitions(jali_provider PRIVATE JALI_VERSION="${PROJECT_VERSION}")
target_include_directories(jali_provider PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(jali_provider PRIVATE jali::runtime OpenSSL::Crypto jali_warnings)
# More would only slow the build: the time goes to the core.
target_compile_options(jali_provider PRIVATE -O1 $<$<CXX_COMPILER_ID:GNU>:-Wno-sized-deallocation>)
# It is never unloaded, as SystemC cannot be taken down.
target_link_options(jali_provider PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
                                          LINKER:-z,nodelete)
set(modules ${PROJECT_BINARY_DIR}/lib/ossl-modules)
set_target_properties(jali_provider PROPERTIES PREFIX "" OUTPUT_NAME jali LIBRARY_OUTPUT_DIRECTORY ${modules}
                      UNITY_BUILD ${JALI_UNITY} UNITY_BUILD_BATCH_SIZE 0)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ml_dsa_public_key.s)
file(READ ml_dsa_public_key.s source)
file(CONFIGURE OUTPUT ml_dsa_public_key.inc
     CONTENT "inline constexpr const char* kMlDsaPublicKey = R\"source(@source@)source\";\n" @ONLY)

set(module ${modules}/jali.so)
configure_file(jali.cnf.in ${modules}/jali.cnf @ONLY)

include(GNUInstallDirs)
install(TARGETS jali_provider DESTINATION ${CMAKE_INSTALL_LIBDIR}/ossl-modules OPTIONAL)

add_subdirectory(tests)

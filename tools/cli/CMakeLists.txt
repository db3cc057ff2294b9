find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)

add_executable(jali asm.cpp bench.cpp case_file.cpp check.cpp debug.cpp disasm.cpp harms.cpp
                    inject.cpp inputs.cpp kat.cpp key_outputs.cpp leakage.cpp leakage_sums.cpp
                    list.cpp main.cpp offload.cpp output_file.cpp output_files.cpp profile.cpp programs.cpp
                    run.cpp stress.cpp temporaries.cpp workload.cpp)
target_compile_definitions(jali PRIVATE JALI_VERSION="${PROJECT_VERSION}")
target_link_libraries(jali PRIVATE jali::runtime jali::keys jali::kat jali::offload jali::reference jali::stress
                                   jali::inject jali::inspect jali::leakage jali::published
                                   CLI11::CLI11 ZLIB::ZLIB nlohmann_json::nlohmann_json jali_warnings)
set_target_properties(jali PROPERTIES UNITY_BUILD ${JALI_UNITY} UNITY_BUILD_BATCH_SIZE 0)
# CLI11 is slow to optimise, and parses one line.
set_source_files_properties(main.cpp offload.cpp PROPERTIES COMPILE_OPTIONS -O0)

if(SKBUILD)
  install(TARGETS jali DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT wheel)
endif()

add_executable(locked-signer locked_signer.c)
set_target_properties(locked-signer PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(locked-signer PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion)
target_link_libraries(locked-signer PRIVATE jali::images jali::simulation)

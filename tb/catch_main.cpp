// Catch2 version 2 has no library with a main function.
#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>

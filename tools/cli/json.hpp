#pragma once

#include <iostream>
#include <nlohmann/json.hpp>

namespace jali::cli {

using Json = nlohmann::ordered_json;

// On one line. A message may quote a file name or a source line that is not UTF-8.
inline void print_json(const Json& value) {
  std::cout << value.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
}

}  // namespace jali::cli

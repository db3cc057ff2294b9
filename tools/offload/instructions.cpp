#include "offload/instructions.hpp"

#include <algorithm>
#include <sstream>
#include <string>

#include "generated/programs.hpp"

namespace jali::offload {

Instructions driver_instructions(std::string_view program) {
  Instructions most;
  std::istringstream record(kInstructionsRecord);
  std::string name;
  std::getline(record, name);  // the heading
  for (std::string rest; std::getline(record, name, ',');) {
    Instructions row;
    for (const auto count :
         {&Instructions::loaded, &Instructions::switched, &Instructions::reloaded,
          &Instructions::master, &Instructions::copying, &Instructions::master_copying}) {
      (record >> row.*count).ignore();
      most.*count = std::max(most.*count, row.*count);
    }
    if (name == program) return row;
    std::getline(record, rest);
  }
  return most;
}

}  // namespace jali::offload

#include "runtime/resident_key.hpp"

#include <fmt/format.h>

#include <utility>

#include "assembler/image.hpp"
#include "runtime/builtins.hpp"

namespace jali {

ResidentKey::ResidentKey(std::string_view program, std::vector<std::uint8_t> key)
    : program_(resident_builtin(program)),
      key_(std::move(key)),
      image_bytes_(write_image(program_)),
      image_{image_bytes_.data(), image_bytes_.size()},
      handle_(jali_resident_key(&image_, key_.data())) {
  const std::size_t size = jali_port_size(&image_, "resident");
  if (key_.size() != size) {
    throw UsageError(
        fmt::format("the key of {} must have {} bytes, not {}", program, size, key_.size()));
  }
  face_.inputs = program_.inputs;
  face_.combinations = program_.combinations;
  std::erase_if(face_.inputs, [](const Port& port) { return port.name == "resident"; });
}

}  // namespace jali

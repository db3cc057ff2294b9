#include "model/meaning/machine.hpp"

namespace jali::model {

void execute(Machine& machine, const Operation& operation, Effect& effect) {
  effect.reset();
  switch (operation.engine) {
    case isa::Engine::Sponge:
      execute_sponge(machine, operation);
      break;
    case isa::Engine::Sampler:
      execute_sampler(machine, operation, effect);
      break;
    case isa::Engine::Codec:
      (isa::is_masked(operation.opcode) ? execute_masked : execute_codec)(machine, operation,
                                                                          effect);
      break;
    case isa::Engine::Arith:
      execute_arith(machine, operation, effect);
      break;
    case isa::Engine::Control:
      break;
  }
  if (operation.footprint.slot_written) machine.memory.slots[operation.d] = effect.polys.back();
  effect.rate_bytes = machine.hash.rate_bytes();
  machine.failed |= effect.failed;
}

std::uint32_t coefficient_of(std::uint32_t field, const Operation& operation, std::uint32_t q) {
  const std::int64_t value =
      operation.has(isa::Flag::Signed) ? sign_extend(field, operation.width) : field;
  return lift(operation.has(isa::Flag::Flip) ? operation.y - value : value - operation.y, q);
}

std::vector<std::uint8_t> bytes_of(std::uint32_t value, const Operation& operation) {
  std::vector<std::uint8_t> bytes(operation.width);
  for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = value >> (8 * i);
  if (operation.has(isa::Flag::Big)) std::ranges::reverse(bytes);
  return bytes;
}

std::uint32_t number_at(const Memory& memory, const Operation& operation) {
  std::uint32_t number = 0;
  for (unsigned i = 0; i < operation.length; ++i) {
    const unsigned place = operation.has(isa::Flag::Big) ? operation.length - 1 - i : i;
    number |= std::uint32_t{memory.bytes[operation.x + i]} << (8 * place);
  }
  return number;
}

}  // namespace jali::model

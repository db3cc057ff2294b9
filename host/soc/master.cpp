#include "soc/master.hpp"

namespace jali::soc {
namespace {

// The memory lies across a multiple of 4 GiB, so that a lost bit of an address shows.
constexpr std::uint64_t kMemoryAddress = (std::uint64_t{9} << 32) - (CachedMemory::kSize / 2);
constexpr std::uint64_t kStopTimeout = 1 << 20;

std::unique_ptr<Ring> make_ring(MasterKind kind) {
  auto ring = kind == MasterKind::Model ? make_ring_model() : make_ring_rtl();
  if (kind == MasterKind::Lockstep) ring = make_ring_lockstep(make_ring_model(), std::move(ring));
  for (unsigned cycle = 0; cycle < 2; ++cycle) ring->tick({.reset = true}, {}, {});
  return ring;
}

AxiMemory make_port(CachedMemory& memory) {
  const auto read = [&memory](std::uint64_t address) -> std::optional<std::uint64_t> {
    const std::uint64_t offset = address - kMemoryAddress;
    if (offset >= CachedMemory::kSize) return std::nullopt;
    return load_word(memory.bus_view() + offset);
  };
  const auto write = [&memory](std::uint64_t address, const WriteBeat& beat) {
    const std::uint64_t offset = address - kMemoryAddress;
    if (offset >= CachedMemory::kSize) return false;
    store_beat(memory.bus_view() + offset, beat);
    memory.write_back(offset, sizeof beat.data);
    return true;
  };
  return {read, write};
}

template <void (CachedMemory::*Upkeep)(std::size_t, std::size_t)>
void keep_up(void* context, void* data, std::size_t size) {
  auto& memory = *static_cast<CachedMemory*>(context);
  (memory.*Upkeep)(static_cast<std::uint8_t*>(data) - memory.host_view(), size);
}

}  // namespace

Master::Master(MasterKind kind, Device& core, CachedMemory& memory)
    : memory_(memory),
      ring_(make_ring(kind)),
      port_(make_port(memory)),
      top_(*ring_, core, port_) {}

const jali_platform& Master::open(const jali_platform& bus, const BoardSettings& settings) {
  port_.set_stalls(settings.stall_seed);
  const jali_platform& platform = driver_.platform;
  if (platform.read != nullptr && (platform.wait_for_interrupt != nullptr) == settings.interrupt) {
    return platform;
  }
  const jali_dma_buffer buffer{.data = memory_.host_view(),
                               .address = kMemoryAddress,
                               .size = CachedMemory::kSize,
                               .length_bits = 0,
                               .flush = keep_up<&CachedMemory::write_back>,
                               .invalidate = keep_up<&CachedMemory::invalidate>,
                               .context = &memory_};
  const jali_status status = jali_ring_init(&driver_, &bus, &buffer, kStopTimeout);
  if (status != JALI_OK) throw BusError(jali_status_text(status));
  return platform;
}

}  // namespace jali::soc

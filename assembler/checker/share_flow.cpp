#include "assembler/checker/share_flow.hpp"

#include <functional>
#include <numeric>
#include <ranges>
#include <span>

#include "isa/masking.hpp"

namespace jali::checker {
namespace {

using isa::Engine;
using isa::Opcode;
namespace field = isa::field;

// State::shares has each word of byte memory, each slot, each buffer, and then for each engine what
// it may still be doing with slots.
constexpr unsigned kFirstSlot = isa::kByteMemory / 8;
enum Place : std::uint16_t {
  kUnpacker = kFirstSlot + isa::kSlots,
  kPacker,
  kMover,
  kPort,
  kArith,
  kScratch,
  kHash,
  kMasker,
  kMaskersSecondShare,
  kRunning
};
constexpr unsigned kPlaces = kRunning + static_cast<unsigned>(Engine::Arith) + 1;

constexpr std::array kBufferNames{"the unpacker",
                                  "the packer",
                                  "the codec's mover",
                                  "the codec's port",
                                  "the arithmetic pipeline",
                                  "the transforms' scratch slot",
                                  "the sponge",
                                  "the masker",
                                  "the masker"};

// Fewer leave some of what was in that unit of the codec.
constexpr std::int64_t flushing_bytes(Place unit) { return unit == kUnpacker ? 256 : 64; }

std::span<Shares> words_of(State& state, std::int64_t first, std::int64_t end) {
  end = std::min<std::int64_t>(end, isa::kByteMemory);
  return end <= first ? std::span<Shares>()
                      : std::span(state.shares).subspan(first / 8, ((end + 7) / 8) - (first / 8));
}

// All that the operand may cover.
std::span<Shares> places_of(const Step& step, const Operand& operand, State& state) {
  const auto [first, count] = possible_cells(step, operand);
  if (!operand.is_slot()) return words_of(state, first, first + count);
  return std::span(state.shares).subspan(kFirstSlot + first - kFirstSlotCell, count);
}

Shares all_of(std::span<const Shares> places) {
  return std::reduce(places.begin(), places.end(), Shares(), std::bit_or());
}

// Whether a write certainly replaces all of its places.
bool replaces(const Step& step, const Operand& operand) {
  if (operand.is_slot()) return operand.value.known();
  return operand.value.known() && step.length.known() &&
         (operand.value.low | step.length.low) % 8 == 0 && step.opcode != Opcode::Cmov &&
         step.opcode != Opcode::PackHints;
}

Place unit_of(const Step& step) {
  if (step.engine != Engine::Codec) return step.engine == Engine::Arith ? kArith : kHash;
  if (!step.has_slots) return kMover;
  return step.operands.front().is_slot() ? kUnpacker : kPacker;
}

}  // namespace

ShareFlow::ShareFlow(const Program& program, Findings& findings)
    : program_(program), findings_(findings) {
  unsigned next = program.notes->shared_inputs.size();
  for (const isa::Word& word : program.code) {
    const isa::InstructionSpec* spec = isa::decode(word);
    sharings_.push_back(next);
    next += spec != nullptr && isa::is_masked(spec->opcode) &&
            std::ranges::count(spec->operands, isa::Access::Write, &isa::OperandSpec::access) > 0;
  }
}

void ShareFlow::start(State& state) const {
  const auto& inputs = program_.notes->shared_inputs;
  if (inputs.empty() && (program_.features & isa::kFeatureMasking) == 0) return;
  state.shares.resize(kPlaces);
  for (unsigned sharing = 0; const auto& [start, size, q] : inputs) {
    std::ranges::fill(words_of(state, start, start + size), Shares::one(sharing, 1));
    std::ranges::fill(words_of(state, start, start + (size / 2)), Shares::one(sharing++, 0));
  }
}

void ShareFlow::follow(const Step& step, State& state) {
  if (state.shares.empty()) return;
  if (step.opcode == Opcode::Wait || step.opcode == Opcode::MaskedSeed) {
    std::ranges::fill(std::span(state.shares).subspan(kRunning), Shares());
    state.seeded |= step.opcode == Opcode::MaskedSeed;
  } else if (isa::is_masked(step.opcode)) {
    follow_masked(step, state);
  } else if (step.engine != Engine::Control) {
    follow_plain(step, state);
  } else if (step.loads() && all_of(places_of(step, step[field::kX], state)).any()) {
    findings_.leak("shares-meet", step.pc,
                   [] { return "this loads a share, and registers cannot keep shares apart"; });
  }
}

// After the finding, the result counts as no share, or all that follows would repeat it.
Shares ShareFlow::whole(const Step& step, Shares shares) {
  if (!shares.meets(shares)) return shares;
  findings_.leak("shares-joined", step.pc, [&] {
    return fmt::format("'{}' joins the two shares of a secret", step.spec->mnemonic);
  });
  return {};
}

void ShareFlow::pass(const Step& step, Shares shares, std::size_t buffer, bool fills,
                     State& state) {
  Shares& held = state.shares[buffer];
  const bool meets = held.meets(shares);
  if (meets) {
    findings_.leak("shares-meet", step.pc, [&] {
      return fmt::format(
          "this share follows the other through {}; pass something else through it first",
          kBufferNames[buffer - kUnpacker]);
    });
  }
  held = fills || meets ? shares : held | shares;
}

void ShareFlow::run_beside_others(const Step& step, Shares shares, State& state) {
  for (const Engine engine : {Engine::Sampler, Engine::Codec, Engine::Arith}) {
    Shares& running = state.shares[kRunning + static_cast<unsigned>(engine)];
    if (engine == step.engine) {
      running = running | shares;
    } else if (running.meets(shares)) {
      findings_.leak("shares-meet", step.pc, [&] {
        return fmt::format(
            "the {} engine may still be moving the other share through the banks; 'wait' first",
            isa::name_of(engine));
      });
    }
  }
}

void ShareFlow::follow_plain(const Step& step, State& state) {
  const Place unit = unit_of(step);
  Shares shares = unit == kHash && (step.absorbs() || step.engine == Engine::Sampler)
                      ? state.shares[kHash]
                      : Shares();
  for (const Operand& operand : step.operands) {
    if (operand.is_read() || (step.rewrites() && operand.is_address()))
      shares = shares | all_of(places_of(step, operand, state));
  }
  shares = whole(step, shares);

  pass(step, shares, unit, step.engine != Engine::Codec || step.length.low >= flushing_bytes(unit),
       state);
  if (step.engine == Engine::Codec) pass(step, shares, kPort, step.length.low > 0, state);
  if (step.opcode == Opcode::Ntt || step.opcode == Opcode::Intt)
    pass(step, shares, kScratch, true, state);
  // A slot's first rows then stay at the banks' outputs, where arithmetic starts.
  if (step.opcode == Opcode::Pack && step.constant(field::kCount) < isa::kCoefficients)
    pass(step, shares, kArith, false, state);
  if (step.has_slots) run_beside_others(step, shares, state);

  for (const Operand& operand : step.operands) {
    if (operand.spec->access != isa::Access::Write) continue;
    const std::span<Shares> places = places_of(step, operand, state);
    const bool meets = all_of(places).meets(shares);
    if (meets) {
      findings_.leak("shares-meet", step.pc, [&] {
        const std::int64_t first = operand.value.low + (operand.is_slot() ? kFirstSlotCell : 0);
        return fmt::format("this writes one share over the other, from {} on",
                           findings_.cell_name(first));
      });
    }
    for (Shares& place : places) place = meets || replaces(step, operand) ? shares : place | shares;
  }
}

void ShareFlow::follow_masked(const Step& step, State& state) {
  if (!state.seeded) {
    findings_.error("unseeded", step.pc,
                    [] { return "with no 'masked_seed' before it, this ends in an alert"; });
    state.seeded = true;
  }
  state.shares[kPort] = {};  // it starts and ends with zeros there
  for (const Operand& operand : std::views::reverse(step.operands)) {
    if (!operand.is_address()) continue;
    const auto [parts, bytes] = step.masked_parts(operand);
    const auto [low, high] = operand.value;
    // The last part is one share, and any others are the other.
    const std::int64_t middle = std::max(parts - 1, 1U) * bytes;
    const std::array halves{
        words_of(state, low, high + middle),
        parts > 1 ? words_of(state, low + middle, high + middle + bytes) : std::span<Shares>()};
    for (unsigned share = 0; share < 2; ++share) {
      if (operand.is_read() || step.rewrites()) {
        pass(step, whole(step, all_of(halves[share])), kMasker + share, operand.is_read(), state);
      }
      if (operand.is_read()) continue;
      const Shares fresh = parts > 1 ? Shares::one(sharings_[step.pc], share) : Shares();
      for (Shares& place : halves[share]) place = operand.value.known() ? fresh : place | fresh;
    }
  }
}

}  // namespace jali::checker

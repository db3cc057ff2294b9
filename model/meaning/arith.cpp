// The meaning of the arithmetic instructions. The modulus is a template argument, so that the
// compiler replaces each division by a multiplication.
#include <algorithm>
#include <bit>
#include <cstdlib>
#include <utility>

#include "model/meaning/machine.hpp"

namespace jali::model {
namespace {

using isa::Flag;
using isa::Opcode;

constexpr unsigned kButterflies = isa::kCoefficients / 2;

template <unsigned kIndex>
class Ring {
 public:
  static void execute(Machine& machine, const Operation& operation, Effect& effect) {
    if (operation.opcode == Opcode::Ntt || operation.opcode == Opcode::Intt) {
      transform(machine.memory.slots[operation.a], operation, effect);
    } else {
      pointwise(machine, operation, effect);
    }
  }

 private:
  static constexpr isa::Modulus kModulus = isa::kModuli[kIndex];
  static constexpr std::uint64_t kQ = kModulus.q;
  static constexpr unsigned kEntries = 1U << kModulus.table_bits;
  static constexpr unsigned kLayers = std::min(kPasses, kModulus.table_bits);

  using Pair = std::pair<std::uint32_t, std::uint32_t>;
  using Table = std::array<std::uint32_t, kEntries>;

  static constexpr std::uint64_t power(std::uint64_t base, std::uint64_t exponent) {
    std::uint64_t result = 1;
    for (; exponent != 0; exponent /= 2, base = base * base % kQ) {
      if (exponent % 2 != 0) result = result * base % kQ;
    }
    return result;
  }

  // Entry k is `first` times `root` to the power of k with its bits reversed.
  static constexpr Table powers(std::uint64_t first, std::uint64_t root) {
    Table table{};
    for (unsigned exponent = 0; exponent < kEntries; ++exponent, first = first * root % kQ) {
      unsigned k = 0;
      for (unsigned bit = 0; bit < kModulus.table_bits; ++bit)
        k = (k << 1) | ((exponent >> bit) & 1U);
      table[k] = first;
    }
    return table;
  }

  static constexpr Table kZetas = powers(1, kModulus.root);
  static constexpr Table kHalfInverses = powers((kQ + 1) / 2, power(kModulus.root, kQ - 2));

  static std::uint32_t wrap(std::uint32_t sum) { return std::min<std::uint32_t>(sum, sum - kQ); }

  static Pair forward(std::uint32_t u, std::uint32_t v, unsigned k) {
    const std::uint32_t product = std::uint64_t{v} * kZetas[k] % kQ;
    return {wrap(u + product), wrap(u + kQ - product)};
  }

  static Pair inverse(std::uint32_t u, std::uint32_t v, unsigned k) {
    const std::uint32_t sum = wrap(u + v);
    return {(sum + (sum % 2 * kQ)) / 2, (u + kQ - v) * kHalfInverses[k] % kQ};
  }

  static void transform(const Poly& source, const Operation& operation, Effect& effect) {
    const bool is_forward = operation.opcode == Opcode::Ntt;
    effect.polys.resize(kPasses);
    for (unsigned pass = 0; pass < kPasses; ++pass) {
      const Poly& from = pass == 0 ? source : effect.polys[pass - 1];
      Poly& to = effect.polys[pass];
      const unsigned layer = is_forward ? pass : kPasses - 1 - pass;
      for (unsigned j = 0; j < kButterflies; ++j) {
        const Pair far{j, j + kButterflies};
        const Pair near{2 * j, (2 * j) + 1};
        const auto [read_u, read_v] = is_forward ? far : near;
        const auto [write_u, write_v] = is_forward ? near : far;
        const unsigned k = (operation.width << layer) + (j & ((1U << layer) - 1));
        Pair pair{from[read_u], from[read_v]};
        if (pair.first >= kQ || pair.second >= kQ) {
          pair = {0, 0};
        } else if (layer < kLayers) {
          pair = is_forward ? forward(pair.first, pair.second, k)
                            : inverse(pair.first, pair.second, k);
        }
        to[write_u] = pair.first;
        to[write_v] = pair.second;
      }
    }
  }

  static std::int64_t centred(std::uint64_t value) {
    return static_cast<std::int64_t>(value > kQ / 2 ? value - kQ : value);
  }

  static std::uint32_t scale(std::uint64_t a, const Operation& operation) {
    const std::int64_t x = operation.has(Flag::Centred) ? centred(a) : static_cast<std::int64_t>(a);
    const std::uint32_t field =
        ((x * operation.x + operation.y) >> isa::kValueBits) & ((1U << operation.width) - 1);
    return operation.has(Flag::Signed) ? lift(sign_extend(field, operation.width), kQ) : field;
  }

  static std::uint32_t high_bits(std::uint64_t a, bool hint, const Operation& operation) {
    const std::uint64_t halves = (a * operation.x + (std::uint64_t{operation.y} << 16)) >> 39;
    const auto levels = static_cast<int>(operation.levels);
    auto level = static_cast<int>(halves / 2 % 256);
    if (hint) level += halves % 2 != 0 ? 1 : -1;
    if (level < 0) return levels - 1;
    return level >= levels ? level - levels : level;
  }

  static std::uint32_t lane(const Operation& operation, std::uint64_t a, std::uint64_t b,
                            std::uint64_t c) {
    switch (operation.opcode) {
      case Opcode::Check:
        return a;
      case Opcode::Add:
        return wrap(c + a);
      case Opcode::Sub:
        return wrap(c + kQ - a);
      case Opcode::Mul:
      case Opcode::Mac:
        return (a * b + c) % kQ;
      case Opcode::Muli:
      case Opcode::Maci:
        return (a * lift(sign_extend(operation.x, isa::kValueBits), kQ) + c) % kQ;
      case Opcode::Highbits:
      case Opcode::Usehint:
        return high_bits(a, c % 2 != 0, operation);
      case Opcode::Makehint:
        return high_bits(a, false, operation) != c % 256 ? 1 : 0;
      default:
        return (scale(a, operation) + c) % kQ;
    }
  }

  static void pointwise(Machine& machine, const Operation& operation, Effect& effect) {
    static constexpr Poly kZeros{};
    const auto& slots = machine.memory.slots;
    const Poly& b = operation.reads_b ? slots[operation.x] : kZeros;
    const Poly& c = operation.reads_c ? slots[operation.c] : kZeros;
    const std::array<unsigned, 2> swaps{operation.has(Flag::Odd) ? 1U : 0U,
                                        operation.has(Flag::Even) ? 1U : 0U};
    Poly& result = effect.polys.emplace_back();
    bool unreduced = false;
    for (unsigned i = 0; i < isa::kCoefficients; ++i) {
      const std::uint32_t a = slots[operation.a][i ^ swaps[i % 2]];
      if (std::max({a, b[i], c[i]}) >= kQ) {
        unreduced = true;
      } else {
        result[i] = lane(operation, a, b[i], c[i]);
      }
    }
    const bool counts = operation.opcode == Opcode::Makehint;
    if (counts) machine.hints_made += std::ranges::count(result, 1U);
    effect.failed = operation.z != 0 &&
                    (unreduced || (counts ? machine.hints_made : norm(result)) >= operation.z);
  }

  static std::int64_t norm(const Poly& poly) {
    std::int64_t largest = 0;
    for (const std::uint32_t value : poly) largest = std::max(largest, std::abs(centred(value)));
    return largest;
  }
};

}  // namespace

void execute_arith(Machine& machine, const Operation& operation, Effect& effect) {
  static constexpr std::array kRings{Ring<0>::execute, Ring<1>::execute, Ring<2>::execute,
                                     Ring<3>::execute};
  static_assert(kRings.size() == isa::kModuli.size());
  kRings[machine.modulus](machine, operation, effect);
}

}  // namespace jali::model

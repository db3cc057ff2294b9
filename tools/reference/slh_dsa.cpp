#include "reference/slh_dsa.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "reference/hash.hpp"

namespace jali::reference::slh_dsa {
namespace {

using Number = std::uint64_t;

constexpr unsigned kLogW = 4;
constexpr Number kLastStep = (1U << kLogW) - 1;

enum class Type : std::uint8_t { WotsHash, WotsPk, Tree, ForsTree, ForsRoots, WotsPrf, ForsPrf };

// The words of ADRS that name a key pair. Each hash adds the others.
struct Place {
  Number layer;
  Number tree;
  Number key_pair = 0;
};

Bytes to_byte(Number x, std::size_t length) {
  Bytes bytes = little_endian(x, length);
  std::ranges::reverse(bytes);
  return bytes;
}

// toInt, modulo 2^bits.
Number to_int(ByteView bytes, std::size_t bits) {
  Number x = 0;
  for (const std::uint8_t byte : bytes) x = x << 8 | byte;
  return bits < 64 ? x % (Number{1} << bits) : x;
}

// Algorithm 4.
std::vector<Number> base_2b(ByteView bytes, std::size_t b, std::size_t count) {
  std::vector<Number> digits(count);
  for (std::size_t i = 0; i < b * count; ++i) {
    digits[i / b] = digits[i / b] << 1 | (bytes[i / 8] >> (7 - (i % 8)) & 1);
  }
  return digits;
}

// The algorithms under one key. A verifier has no SK.seed.
class Trees {
 public:
  Trees(const Parameters& set, ByteView pk_seed, ByteView sk_seed = {})
      : set_(set), pk_seed_(pk_seed), sk_seed_(sk_seed) {}

  // Algorithms 9 and 15.
  [[nodiscard]] Bytes node(Type type, Place place, Number i, Number z) const {
    if (z == 0 && type == Type::Tree) return wots_pk_gen({place.layer, place.tree, i});
    if (z == 0) return hash(place, type, 0, i, fors_sk_gen(place, i));
    const Bytes left = node(type, place, 2 * i, z - 1);
    return hash(place, type, z, i, concat({left, node(type, place, (2 * i) + 1, z - 1)}));
  }

  // Algorithm 10.
  [[nodiscard]] Bytes xmss_sign(ByteView message, Place place) const {
    Bytes sig;
    const std::vector<Number> digits = wots_digits(message);
    for (Number i = 0; i < set_.len(); ++i) {
      append(sig, chain(hash(place, Type::WotsPrf, i, 0, sk_seed_), 0, digits[i], place, i));
    }
    append(sig, path(Type::Tree, {place.layer, place.tree}, place.key_pair, set_.tree_height()));
    return sig;
  }

  // Algorithm 11.
  Bytes xmss_pk_from_sig(Cursor& sig, ByteView message, Place place) const {
    Bytes ends;
    const std::vector<Number> digits = wots_digits(message);
    for (Number i = 0; i < set_.len(); ++i) {
      append(ends, chain(sig.take(set_.n), digits[i], kLastStep, place, i));
    }
    return climb(Type::Tree, {place.layer, place.tree}, hash(place, Type::WotsPk, 0, 0, ends),
                 place.key_pair, set_.tree_height(), sig);
  }

  // Algorithm 16.
  [[nodiscard]] Bytes fors_sign(ByteView md, Place place) const {
    Bytes sig;
    for (const Number leaf : fors_leaves(md)) {
      append(sig, concat({fors_sk_gen(place, leaf), path(Type::ForsTree, place, leaf, set_.a)}));
    }
    return sig;
  }

  // Algorithm 17.
  Bytes fors_pk_from_sig(Cursor& sig, ByteView md, Place place) const {
    Bytes roots;
    for (const Number leaf : fors_leaves(md)) {
      const Bytes bottom = hash(place, Type::ForsTree, 0, leaf, sig.take(set_.n));
      append(roots, climb(Type::ForsTree, place, bottom, leaf, set_.a, sig));
    }
    return hash(place, Type::ForsRoots, 0, 0, roots);
  }

 private:
  // PRF, F, H and T are one function of their address.
  [[nodiscard]] Bytes hash(Place place, Type type, Number first, Number second,
                           ByteView input) const {
    return shake256(concat({pk_seed_, to_byte(place.layer, 4), to_byte(place.tree, 12),
                            to_byte(static_cast<Number>(type), 4), to_byte(place.key_pair, 4),
                            to_byte(first, 4), to_byte(second, 4), input}),
                    set_.n);
  }

  // Algorithm 5.
  [[nodiscard]] Bytes chain(Bytes x, Number first, Number end, Place place, Number i) const {
    for (Number j = first; j < end; ++j) x = hash(place, Type::WotsHash, i, j, x);
    return x;
  }

  [[nodiscard]] std::vector<Number> wots_digits(ByteView message) const {
    std::vector<Number> digits = base_2b(message, kLogW, 2 * set_.n);
    Number checksum = 0;
    for (const Number digit : digits) checksum += kLastStep - digit;
    for (const Number digit : base_2b(to_byte(checksum << 4, 2), kLogW, 3)) digits.push_back(digit);
    return digits;
  }

  // Algorithm 6.
  [[nodiscard]] Bytes wots_pk_gen(Place place) const {
    Bytes ends;
    for (Number i = 0; i < set_.len(); ++i) {
      append(ends, chain(hash(place, Type::WotsPrf, i, 0, sk_seed_), 0, kLastStep, place, i));
    }
    return hash(place, Type::WotsPk, 0, 0, ends);
  }

  // Algorithm 14.
  [[nodiscard]] Bytes fors_sk_gen(Place place, Number leaf) const {
    return hash(place, Type::ForsPrf, 0, leaf, sk_seed_);
  }

  // Counted through the whole forest.
  [[nodiscard]] std::vector<Number> fors_leaves(ByteView md) const {
    std::vector<Number> leaves = base_2b(md, set_.a, set_.k);
    for (Number i = 0; i < set_.k; ++i) leaves[i] += i << set_.a;
    return leaves;
  }

  [[nodiscard]] Bytes path(Type type, Place place, Number leaf, Number height) const {
    Bytes nodes;
    for (Number z = 0; z < height; ++z) append(nodes, node(type, place, (leaf >> z) ^ 1, z));
    return nodes;
  }

  Bytes climb(Type type, Place place, Bytes value, Number leaf, Number height, Cursor& sig) const {
    for (Number z = 0; z < height; ++z) {
      const Bytes other = sig.take(set_.n);
      const Bytes pair = (leaf >> z) % 2 == 0 ? concat({value, other}) : concat({other, value});
      value = hash(place, type, z + 1, leaf >> (z + 1), pair);
    }
    return value;
  }

  const Parameters& set_;
  ByteView pk_seed_;
  ByteView sk_seed_;
};

// H_msg, cut into the message for FORS and the place of its key.
std::pair<Bytes, Place> hash_message(const Parameters& set, ByteView r, ByteView pk,
                                     ByteView message) {
  const auto bytes = [](std::size_t bits) { return (bits + 7) / 8; };
  const std::size_t leaf_bits = set.tree_height();
  const std::size_t tree_bits = set.h - leaf_bits;
  const Bytes digest = shake256(concat({r, pk, message}),
                                bytes(set.k * set.a) + bytes(tree_bits) + bytes(leaf_bits));
  Cursor rest(digest);
  const Bytes md = rest.take(bytes(set.k * set.a));
  const Number tree = to_int(rest.take(bytes(tree_bits)), tree_bits);
  return {md, {0, tree, to_int(rest.take(bytes(leaf_bits)), leaf_bits)}};
}

Place above(const Parameters& set, Place place) {
  const Number leaves = Number{1} << set.tree_height();
  return {place.layer + 1, place.tree / leaves, place.tree % leaves};
}

}  // namespace

const Parameters* find(std::string_view name) {
  const auto* found = std::ranges::find(kSets, name, &Parameters::name);
  return found == kSets.end() ? nullptr : found;
}

KeyPair keygen(const Parameters& set, ByteView seed) {
  require_length("the seed", seed, 3 * set.n);
  const ByteView pk_seed = seed.last(set.n);
  const Trees trees(set, pk_seed, seed.first(set.n));
  const Bytes root = trees.node(Type::Tree, {set.d - 1, 0}, 0, set.tree_height());
  return {.pk = concat({pk_seed, root}), .sk = concat({seed, root})};
}

Bytes sign(const Parameters& set, ByteView sk, ByteView message, ByteView rnd) {
  require_length("the secret key", sk, 4 * set.n);
  const ByteView pk = sk.last(2 * set.n);
  const ByteView opt_rand = rnd.empty() ? pk.first(set.n) : rnd;
  require_length("rnd", opt_rand, set.n);
  const Trees trees(set, pk.first(set.n), sk.first(set.n));

  Bytes sig = shake256(concat({sk.subspan(set.n, set.n), opt_rand, message}), set.n);
  const auto [md, bottom] = hash_message(set, sig, pk, message);
  Bytes part = trees.fors_sign(md, bottom);
  Cursor made(part);
  Bytes root = trees.fors_pk_from_sig(made, md, bottom);
  append(sig, part);
  for (Place place = bottom; place.layer < set.d; place = above(set, place)) {
    part = trees.xmss_sign(root, place);
    made = Cursor(part);
    root = trees.xmss_pk_from_sig(made, root, place);
    append(sig, part);
  }
  return sig;
}

bool verify(const Parameters& set, ByteView pk, ByteView message, ByteView sig) {
  require_length("the public key", pk, 2 * set.n);
  if (sig.size() != set.sig_bytes()) return false;
  const Trees trees(set, pk.first(set.n));
  Cursor rest(sig);
  const auto [md, bottom] = hash_message(set, rest.take(set.n), pk, message);
  Bytes root = trees.fors_pk_from_sig(rest, md, bottom);
  for (Place place = bottom; place.layer < set.d; place = above(set, place)) {
    root = trees.xmss_pk_from_sig(rest, root, place);
  }
  return std::ranges::equal(root, pk.last(set.n));
}

}  // namespace jali::reference::slh_dsa

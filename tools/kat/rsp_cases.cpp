#include "kat/rsp_cases.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "kat/drbg.hpp"
#include "kat/hashes.hpp"
#include "kat/rsp_reader.hpp"
#include "reference/falcon.hpp"
#include "reference/ntru_kem.hpp"
#include "runtime/manifest.hpp"
#include "runtime/number.hpp"

namespace jali::kat {
namespace {

std::string place_of(const Record& record) {
  return fmt::format("{}:{}", record.file, record.line());
}

// NIST writes an empty message as one zero byte.
Bytes message_of(const Record& record, std::string_view name, std::size_t length) {
  if (length == 0 && record.bytes(name) == Bytes{0}) return {};
  return record.bytes(name, length);
}

[[noreturn]] void refuse_kind(const Record& record, std::string_view cause) {
  record.fail(fmt::format("{}; {}", cause, kWhatIsRead));
}

// A case that lacks some of these fields and has others is of another kind, and not damaged.
void require_answers(const Record& record, std::initializer_list<std::string_view> names) {
  const auto is_known = [&](const Record::Field& field) {
    return std::ranges::count(names, field.name) != 0;
  };
  const auto* missing =
      std::ranges::find_if_not(names, [&](std::string_view name) { return record.has(name); });
  if (missing != names.end() && !std::ranges::all_of(record.fields, is_known)) {
    refuse_kind(record, fmt::format("the case has no '{}'", *missing));
  }
  record.require(names);
  if (record.bytes("pk").empty()) {
    record.fail("'pk' is empty: this may be a request (.req) file, which holds no answers");
  }
}

// The random input, drawn as the scheme's own code draws it.
Inputs::value_type drawn(Drbg& drbg, const Manifest& program, const std::string& port) {
  Bytes bytes;
  for (const std::uint32_t size : program.port(port)->draws) {
    reference::append(bytes, drbg.draw(size));
  }
  return {port, bytes};
}

Step keygen_step(const Record& record, const Manifest& keygen, Drbg& drbg) {
  return {.program = std::string(keygen.name),
          .inputs = {drawn(drbg, keygen, std::string(keygen.inputs.front().name))},
          .outputs = {{"pk", record.bytes("pk")}, {"sk", record.bytes("sk")}},
          .advice = "the file may be of another version of the scheme, with the same sizes"};
}

Case kem_case(const Record& record) {
  require_answers(record, {"count", "seed", "pk", "sk", "ct", "ss"});
  const Bytes pk = record.bytes("pk");
  const Bytes sk = record.bytes("sk");
  const Bytes ct = record.bytes("ct");
  const Manifest* encaps =
      program_with(CallKind::KemEncaps, {{"pk", pk.size()}, {"sk", sk.size()}, {"ct", ct.size()}});
  if (encaps == nullptr) {
    refuse_kind(record, fmt::format("no built-in set has a pk of {} bytes, an sk of {} and a ct of "
                                    "{}, so the file may be of another version or scheme",
                                    pk.size(), sk.size(), ct.size()));
  }

  const Bytes ss = record.bytes("ss", encaps->port("ss")->size);
  Drbg drbg(record.bytes("seed", Drbg::kSeedBytes));
  Case known{.place = place_of(record)};
  if (const Manifest* keygen = encaps->sibling("keygen")) {
    known.steps.push_back(keygen_step(record, *keygen, drbg));
  } else {
    // NTRU's key generation, which the core lacks, draws coins as its encapsulation does.
    drawn(drbg, *encaps, "coins");
    drbg.draw(reference::ntru_kem::kRejectionKeyBytes);
  }
  known.steps.push_back({.program = std::string(encaps->name),
                         .inputs = {{"pk", pk}, drawn(drbg, *encaps, "coins")},
                         .outputs = {{"ct", ct}, {"ss", ss}}});
  known.steps.push_back({.program = program_of(*encaps, "decaps"),
                         .inputs = {{"sk", sk}, {"ct", ct}},
                         .outputs = {{"ss", ss}}});
  return known;
}

struct Signed {
  Bytes sig;
  Bytes enclosed;  // verified in place of `msg`, so that all the bytes of `sm` count
};

// `sm` is the signature and then the message.
Signed split_signed(const Record& record, const Bytes& sm, const Bytes& msg) {
  if (sm.size() < msg.size()) record.fail("'sm' is shorter than 'msg'");
  reference::Cursor rest(sm);
  return {.sig = rest.take(sm.size() - msg.size()), .enclosed = rest.take(msg.size())};
}

// Unless the signature is padded, `sm` is the length of its tail, the nonce, the message, and that
// tail: a header and s2.
Signed split_falcon(const Record& record, const Bytes& sm, const Bytes& msg) {
  constexpr std::uint8_t kDetached = 0x10;  // the one bit in which the two headers differ
  const std::size_t front = 2 + reference::falcon::kNonceBytes + msg.size();
  const bool is_padded = !sm.empty() && sm[0] >> 4 == 3;  // a header, and too much for a length
  if (is_padded) {
    const Signed padded = split_signed(record, sm, msg);
    if (padded.enclosed != msg) record.fail("'sm' does not hold 'msg'");
    return padded;
  }
  if (sm.size() <= front || sm.size() - front != 256U * sm[0] + sm[1]) {
    record.fail("'sm' is not a Falcon signed message of 'mlen' bytes: its length field disagrees");
  }
  reference::Cursor rest(ByteView(sm).subspan(2));
  const Bytes nonce = rest.take(reference::falcon::kNonceBytes);
  if (rest.take(msg.size()) != msg) record.fail("'sm' does not hold 'msg'");
  Bytes header = rest.take(1);
  header[0] ^= kDetached;
  return {reference::concat({header, nonce, ByteView(sm).subspan(front + 1)}), msg};
}

Step verify_step(const Manifest& member, const Bytes& pk, const Signed& parts) {
  return {.program = program_of(member, "verify"),
          .inputs = {{"pk", pk}, {"msg", parts.enclosed}, {"sig", parts.sig}}};
}

Case signature_case(const Record& record) {
  require_answers(record, {"count", "seed", "mlen", "msg", "pk", "sk", "smlen", "sm"});
  const Bytes pk = record.bytes("pk");
  const Bytes sm = record.bytes("sm", record.number("smlen"));
  const Bytes msg = message_of(record, "msg", record.number("mlen"));
  if (const Manifest* falcon = program_with(CallKind::FalconVerify, {{"pk", pk.size()}})) {
    return {.place = place_of(record),
            .steps = {verify_step(*falcon, pk, split_falcon(record, sm, msg))}};
  }

  const Bytes sk = record.bytes("sk");
  const Signed parts = split_signed(record, sm, msg);
  const Manifest* keygen = program_with(
      CallKind::SignatureKeygen, {{"pk", pk.size()}, {"sk", sk.size()}, {"sig", parts.sig.size()}});
  const Manifest* signer = keygen != nullptr ? keygen->sibling("sign") : nullptr;
  if (signer == nullptr) {
    refuse_kind(record,
                fmt::format("no built-in set has a pk of {} bytes, an sk of {} and a "
                            "signature of {}, so the file may be of another version or scheme",
                            pk.size(), sk.size(), parts.sig.size()));
  }

  Drbg drbg(record.bytes("seed", Drbg::kSeedBytes));
  const Step keys = keygen_step(record, *keygen, drbg);
  Step sign{.program = std::string(signer->name),
            .inputs = {{"sk", sk}, {"msg", msg}},
            .outputs = {{"sig", parts.sig}}};
  if (signer->port("rnd") != nullptr) sign.inputs.insert(drawn(drbg, *signer, "rnd"));
  return {.place = place_of(record), .steps = {keys, sign, verify_step(*keygen, pk, parts)}};
}

// A comment names the algorithm. Failing that, a section does: in NIST's SHAKE files, whichever
// length is fixed equals the strength.
const Hash& hash_of(const Record& record) {
  const Heading& heading = record.heading;
  const auto* hash = std::ranges::find_if(kHashes, [&](const Hash& candidate) {
    if (!heading.algorithm.empty()) return candidate.title == heading.algorithm;
    const std::string bits = std::to_string(candidate.bits);
    if (!candidate.extendable) return bits == heading.digest_bits;
    return bits == heading.output_bits || bits == heading.message_bits;
  });
  if (hash == kHashes.end()) {
    refuse_kind(record, "no heading above this case names SHA-3 or SHAKE");
  }
  return *hash;
}

// A case's own field, or else its section's.
std::size_t bit_count(const Record& record, std::string_view field, std::string_view section) {
  if (!record.has(field)) {
    if (const auto bits = to_number<std::size_t>(section)) return *bits;
  }
  return record.number(field);
}

Case skipped(const Record& record, std::string reason) {
  return {.place = place_of(record), .skip_reason = std::move(reason)};
}

Case hash_case(const Record& record) {
  const Hash& hash = hash_of(record);
  const std::string_view answer = hash.extendable ? "Output" : "MD";
  record.require({"Msg", answer});
  const std::size_t message_bits = bit_count(record, "Len", record.heading.message_bits);
  const std::size_t output_bits =
      hash.extendable ? bit_count(record, "Outputlen", record.heading.output_bits) : hash.bits;
  if (const auto obstacle = hash_obstacle(message_bits, output_bits)) {
    return skipped(record, *obstacle);
  }
  return {.place = place_of(record),
          .steps = {hash_step(hash, message_of(record, "Msg", message_bits / 8),
                              record.bytes(answer, output_bits / 8))}};
}

// The starting value of a Monte Carlo chain stands alone, and is no case.
bool is_chain_seed(const Record& record) {
  return !record.last && record.fields.size() == 1 && (record.has("Seed") || record.has("Msg"));
}

Case case_of(const Record& record) {
  if (record.has("mlen") || record.has("sm")) return signature_case(record);
  if (record.has("count") || record.has("pk")) return kem_case(record);
  if (record.has("COUNT") || record.has("Len") || record.has("Msg")) return hash_case(record);
  refuse_kind(record, "the case is of no known kind");
}

}  // namespace

std::vector<Case> read_rsp_cases(std::string_view text, std::string_view file) {
  std::vector<Case> cases;
  bool in_chain = false;
  for (const Record& record : read_rsp(text, file)) {
    if (is_chain_seed(record)) {
      in_chain = true;
      continue;
    }
    in_chain = in_chain && record.has("COUNT") && !record.has("Msg");
    cases.push_back(in_chain ? skipped(record, "Monte Carlo cases are not supported")
                             : case_of(record));
  }
  return cases;
}

}  // namespace jali::kat

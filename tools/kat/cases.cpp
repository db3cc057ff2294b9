#include "kat/cases.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "isa/isa.hpp"
#include "kat/acvp_cases.hpp"
#include "kat/acvp_reader.hpp"
#include "kat/drbg.hpp"
#include "kat/rsp_reader.hpp"
#include "reference/dilithium_parameters.hpp"
#include "reference/falcon.hpp"
#include "reference/saber.hpp"
#include "runtime/number.hpp"
#include "sim/errors.hpp"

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

void refuse_request_file(const Record& record) {
  if (record.bytes("pk").empty()) {
    record.fail("'pk' is empty: this may be a request (.req) file, which holds no answers");
  }
}

Case saber_case(const Record& record) {
  record.require({"count", "seed", "pk", "sk", "ct", "ss"});
  refuse_request_file(record);
  const Bytes pk = record.bytes("pk");
  const Bytes sk = record.bytes("sk");
  const Bytes ct = record.bytes("ct");

  const auto* set = std::ranges::find_if(reference::saber::kSets, [&](const auto& candidate) {
    return pk.size() == candidate.pk_bytes() && sk.size() == candidate.sk_bytes() &&
           ct.size() == candidate.ct_bytes();
  });
  if (set == reference::saber::kSets.end()) {
    record.fail(fmt::format(
        "no set of Saber (round 3) has a pk of {} bytes, an sk of {} and a ct of {}; the file may "
        "be of another version or scheme",
        pk.size(), sk.size(), ct.size()));
  }

  const Bytes ss = record.bytes("ss", reference::saber::kSeedBytes);
  const SaberCoins coins = saber_coins(record.bytes("seed", Drbg::kSeedBytes));
  const std::string name(set->name);
  return {.place = place_of(record),
          .steps = {{.program = name + "-keygen",
                     .inputs = {{"coins", coins.keygen}},
                     .outputs = {{"pk", pk}, {"sk", sk}}},
                    {.program = name + "-encaps",
                     .inputs = {{"pk", pk}, {"coins", coins.encaps}},
                     .outputs = {{"ct", ct}, {"ss", ss}}},
                    {.program = name + "-decaps",
                     .inputs = {{"sk", sk}, {"ct", ct}},
                     .outputs = {{"ss", ss}}}}};
}

Case dilithium_case(const Record& record) {
  const Bytes pk = record.bytes("pk");
  const Bytes sk = record.bytes("sk");
  const Bytes sm = record.bytes("sm", record.number("smlen"));
  const Bytes msg = message_of(record, "msg", record.number("mlen"));
  if (sm.size() < msg.size()) record.fail("'sm' is shorter than 'msg'");
  const Bytes sig = reference::Cursor(sm).take(sm.size() - msg.size());

  const auto* set = std::ranges::find_if(reference::dilithium::kSets, [&](const auto& candidate) {
    return pk.size() == candidate.pk_bytes() && sk.size() == candidate.sk_bytes() &&
           sig.size() == candidate.sig_bytes();
  });
  if (set == reference::dilithium::kSets.end()) {
    record.fail(fmt::format(
        "no set of Dilithium 3.1 has a pk of {} bytes, an sk of {} and a signature of {}; the file "
        "may be of another version or scheme",
        pk.size(), sk.size(), sig.size()));
  }

  // The signature is verified against the message inside `sm`, so that those bytes count too.
  const ByteView enclosed = ByteView(sm).last(msg.size());
  const std::string name(set->name);
  return {
      .place = place_of(record),
      .steps = {{.program = name + "-keygen",
                 .inputs = {{"seed", dilithium_seed(record.bytes("seed", Drbg::kSeedBytes))}},
                 .outputs = {{"pk", pk}, {"sk", sk}}},
                {.program = name + "-sign",
                 .inputs = {{"sk", sk}, {"msg", msg}},
                 .outputs = {{"sig", sig}}},
                {.program = name + "-verify",
                 .inputs = {
                     {"pk", pk}, {"msg", Bytes(enclosed.begin(), enclosed.end())}, {"sig", sig}}}}};
}

// `sm` is the length of the signature's tail, the nonce, the message, and that tail: a header and
// s2.
Case falcon_case(const Record& record, const reference::falcon::Parameters& set) {
  constexpr std::uint8_t kDetached = 0x10;  // the one bit in which the two headers differ
  const Bytes sm = record.bytes("sm", record.number("smlen"));
  const Bytes msg = message_of(record, "msg", record.number("mlen"));
  const std::size_t front = 2 + reference::falcon::kNonceBytes + msg.size();
  if (sm.size() <= front || sm.size() - front != 256U * sm[0] + sm[1]) {
    record.fail("'sm' is not a Falcon signed message of 'mlen' bytes: its length field disagrees");
  }
  reference::Cursor rest(ByteView(sm).subspan(2));
  const Bytes nonce = rest.take(reference::falcon::kNonceBytes);
  if (rest.take(msg.size()) != msg) record.fail("'sm' does not hold 'msg'");
  Bytes header = rest.take(1);
  header[0] ^= kDetached;
  const Bytes sig = reference::concat({header, nonce, ByteView(sm).subspan(front + 1)});
  return {.place = place_of(record),
          .steps = {{.program = std::string(set.name) + "-verify",
                     .inputs = {{"pk", record.bytes("pk")}, {"msg", msg}, {"sig", sig}}}}};
}

Case signature_case(const Record& record) {
  record.require({"count", "seed", "mlen", "msg", "pk", "sk", "smlen", "sm"});
  refuse_request_file(record);
  for (const auto& set : reference::falcon::kSets) {
    if (record.bytes("pk").size() == set.pk_bytes()) return falcon_case(record, set);
  }
  return dilithium_case(record);
}

struct Hash {
  std::string_view title;
  std::string_view mnemonic;  // empty if the core lacks it
  std::string_view bits;
  bool extendable;
};

constexpr std::array<Hash, 6> kHashes{{
    {"SHA3-224", "", "224", false},
    {"SHA3-256", "sha3_256", "256", false},
    {"SHA3-384", "", "384", false},
    {"SHA3-512", "sha3_512", "512", false},
    {"SHAKE128", "shake128", "128", true},
    {"SHAKE256", "shake256", "256", true},
}};

// A comment names the algorithm. Failing that, a section does: in NIST's SHAKE files, whichever
// length is fixed equals the strength.
const Hash& hash_of(const Record& record) {
  const Heading& heading = record.heading;
  const auto* hash = std::ranges::find_if(kHashes, [&](const Hash& candidate) {
    if (!heading.algorithm.empty()) return candidate.title == heading.algorithm;
    if (!candidate.extendable) return candidate.bits == heading.digest_bits;
    return candidate.bits == heading.output_bits || candidate.bits == heading.message_bits;
  });
  if (hash == kHashes.end()) {
    record.fail("no heading above this case names SHA-3 or SHAKE; the file may be of another hash");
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
  if (hash.mnemonic.empty()) return skipped(record, fmt::format("the core has no {}", hash.title));

  const std::size_t message_bits = bit_count(record, "Len", record.heading.message_bits);
  const std::size_t output_bits =
      bit_count(record, "Outputlen", hash.extendable ? record.heading.output_bits : hash.bits);
  if (message_bits % 8 != 0 || output_bits % 8 != 0) {
    return skipped(record, "the case is bit-oriented, and the core hashes whole bytes");
  }
  const Bytes digest = record.bytes(answer, output_bits / 8);
  if (digest.empty() || digest.size() > isa::kByteMemory) {
    return skipped(record, fmt::format("the output is not of 1 to {} bytes", isa::kByteMemory));
  }

  const std::string source = fmt::format(
      ".input msg, stream\n.output digest, {}\n{}\nabsorb_stream\nsqueeze digest\nhalt ok\n",
      digest.size(), hash.mnemonic);
  return {.place = place_of(record),
          .steps = {{.program = std::string(hash.title),
                     .source = source,
                     .inputs = {{"msg", message_of(record, "Msg", message_bits / 8)}},
                     .outputs = {{"digest", digest}}}}};
}

// The starting value of a Monte Carlo chain stands alone, and is no case.
bool is_chain_seed(const Record& record) {
  return !record.last && record.fields.size() == 1 && (record.has("Seed") || record.has("Msg"));
}

Case case_of(const Record& record) {
  if (record.has("mlen") || record.has("sm")) return signature_case(record);
  if (record.has("count") || record.has("pk")) return saber_case(record);
  if (record.has("COUNT") || record.has("Len") || record.has("Msg")) return hash_case(record);
  record.fail("the case is not one of Saber, Dilithium, Falcon, SHA-3 or SHAKE");
}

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

}  // namespace

std::vector<Case> read_cases(std::string_view text, std::string_view file) {
  std::vector<Case> cases =
      looks_like_json(text) ? read_acvp_cases(text, file) : read_rsp_cases(text, file);
  if (std::ranges::all_of(cases, [](const Case& c) { return c.steps.empty(); })) {
    throw UsageError(fmt::format("{}: no case can run: {}", file, cases.front().skip_reason));
  }
  return cases;
}

}  // namespace jali::kat

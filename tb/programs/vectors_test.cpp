// Vectors from the folder that JALI_VECTORS names. A test whose files are absent is skipped.
#include <fmt/core.h>

#include <cstdlib>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <numeric>
#include <optional>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "kat/cases.hpp"
#include "kat/drbg.hpp"
#include "kat/rsp_reader.hpp"
#include "reference/dilithium.hpp"
#include "reference/falcon.hpp"
#include "reference/ml_dsa.hpp"
#include "reference/ntru_kem.hpp"
#include "reference/ntru_pke.hpp"
#include "reference/slh_dsa.hpp"
#include "runtime/hex.hpp"
#include "tb/programs/each_set.hpp"
#include "tb/programs/ntru_support.hpp"
#include "tb/programs/support.hpp"

using namespace jali;
using namespace jali::test;
using nlohmann::json;
using reference::ByteView;
namespace dilithium = reference::dilithium;

namespace {

std::filesystem::path vectors_folder() {
  const char* folder = std::getenv("JALI_VECTORS");
  return folder != nullptr ? folder : "";
}

// Empty, after the line that tells ctest to skip, if the scheme's folder is absent. A file that was
// never published may also be absent by itself.
std::optional<std::string> read_vectors(const std::filesystem::path& file) {
  const std::filesystem::path folder = vectors_folder();
  CAPTURE(folder, file);
  REQUIRE((folder.empty() || std::filesystem::is_directory(folder)));
  const bool published = file.extension() != ".jsonl" && file.stem().extension() != ".regenerated";
  const std::filesystem::path needed = published ? *file.begin() : file;
  if (folder.empty() || !std::filesystem::exists(folder / needed)) {
    fmt::print("SKIPPED: JALI_VECTORS names no folder that has {}\n", needed.string());
    return std::nullopt;
  }
  return kat::read_answer_file(folder / file);
}

std::vector<json> lines_of(const std::string& file) {
  const std::optional<std::string> text = read_vectors(file);
  if (!text) return {};
  std::vector<json> cases;
  std::istringstream lines(*text);
  for (std::string line; std::getline(lines, line);) cases.push_back(json::parse(line));
  REQUIRE_FALSE(cases.empty());
  return cases;
}

std::vector<json> cases_where(const std::string& file, const std::string& key, const json& value) {
  std::vector<json> cases = lines_of(file);
  if (cases.empty()) return {};
  std::erase_if(cases, [&](const json& known) { return known.at(key) != value; });
  REQUIRE_FALSE(cases.empty());
  return cases;
}

std::vector<json> rare_paths(const std::string& set) {
  return cases_where("dilithium/rare-paths.jsonl", "level", set.back() - '0');
}

std::vector<json> verify_edges(const std::string& set) {
  return cases_where("dilithium/verify-edges.jsonl", "set", set);
}

Bytes bytes(const json& known, const char* key) {
  return from_hex(known.at(key).get<std::string>());
}

// A file may be whole, or cut down to `fewest` cases.
void check_file(const std::string& file, std::size_t fewest) {
  CAPTURE(file);
  const auto text = read_vectors(file);
  if (!text) return;
  const std::string path = (vectors_folder() / file).string();
  expect_all_pass(*text, std::max(fewest, kat::read_cases(*text, path).size()), path);
}

void check_hash_file(const std::string& name, std::size_t fewest) {
  check_file("sha3/" + name + ".rsp", fewest);
}

TEST_EACH_DILITHIUM_SET(rare_paths_by_reference, "the reference takes the rare paths") {
  const auto& set = *dilithium::find(name);
  for (const json& known : rare_paths(name)) {
    INFO(known.at("why"));
    const auto [pk, sk] = dilithium::keygen(set, bytes(known, "seed"));
    CHECK(pk == bytes(known, "pk"));
    CHECK(sk == bytes(known, "sk"));
    const auto [sig, attempts] = dilithium::sign(set, sk, bytes(known, "msg"));
    CHECK(sig == bytes(known, "sig"));
    CHECK(attempts == known.at("attempts").get<std::size_t>());
    CHECK(dilithium::verify(set, pk, bytes(known, "msg"), sig));
  }
}

TEST_EACH_DILITHIUM_SET(rare_paths_in_lockstep, "the core takes the rare paths in lockstep") {
  Runner runner(tested_lockstep());
  for (const json& known : rare_paths(name)) {
    INFO(known.at("why"));
    const Bytes pk = bytes(known, "pk");
    const Bytes sk = bytes(known, "sk");
    const Bytes msg = bytes(known, "msg");
    const Bytes sig = bytes(known, "sig");
    expect_ok(runner.run(builtin(name + "-keygen"), {{"seed", bytes(known, "seed")}}),
              {{"pk", pk}, {"sk", sk}});
    expect_ok(runner.run(builtin(name + "-sign"), {{"sk", sk}, {"msg", msg}}), {{"sig", sig}});
    expect_ok(runner.run(builtin(name + "-verify"), {{"pk", pk}, {"msg", msg}, {"sig", sig}}));
  }
}

TEST_EACH_SIGNATURE_SET(edges, "the reference and the core in lockstep judge edge signatures") {
  Runner runner(tested_lockstep());
  for (const json& known : verify_edges(name)) {
    INFO(known.at("why"));
    const Bytes pk = bytes(known, "pk");
    const Bytes msg = bytes(known, "msg");
    const Bytes sig = bytes(known, "sig");
    const bool valid = known.at("valid").get<bool>();
    const auto& set = *dilithium::find(name);
    const Bytes message = set.is_ml_dsa() ? reference::ml_dsa::pure_message(msg, {}) : msg;
    CHECK(dilithium::verify(set, pk, message, sig) == valid);
    expect_verdict(runner.run(builtin(name + "-verify"), {{"pk", pk}, {"msg", msg}, {"sig", sig}}),
                   valid);
  }
}

TEST_CASE("NIST's ML-DSA signatures are made in lockstep") {
  check_file("ml-dsa/ML-DSA-sigGen-FIPS204/prompt.json", 192);
}

TEST_CASE("NIST's ML-DSA keys and verdicts pass in lockstep") {
  check_file("ml-dsa/ML-DSA-keyGen-FIPS204/internalProjection.json", 39);
  check_file("ml-dsa/ML-DSA-sigVer-FIPS204/internalProjection.json", 96);
}

TEST_CASE("NIST's ML-KEM vectors pass in lockstep") {
  check_file("ml-kem/ML-KEM-keyGen-FIPS203/internalProjection.json", 39);
  check_file("ml-kem/ML-KEM-encapDecap-FIPS203/internalProjection.json", 84);
}

TEST_CASE("NIST's decapsulations pass with masking") {
  const auto text = read_vectors("ml-kem/ML-KEM-encapDecap-FIPS203/internalProjection.json");
  if (!text) return;
  Runner runner(secure_core());
  unsigned runs = 0;
  for (const kat::Case& known : kat::read_cases(*text, "file")) {
    INFO(known.place);
    for (const kat::Step& step : known.steps) {
      if (!step.program.ends_with("-decaps") || !step.valid || step.outputs.empty()) continue;
      expect_ok(runner.run(builtin(step.program + "-masked"), step.inputs), step.outputs);
      ++runs;
    }
  }
  CHECK(runs == 15);
}

TEST_CASE("Falcon's known answers pass in lockstep") {
  check_file("falcon/falcon512.rsp", 20);
  check_file("falcon/falcon1024.rsp", 20);
}

TEST_CASE("Falcon's edge and padded signatures are judged in lockstep") {
  const char* file = GENERATE("falcon/verify-edges.jsonl", "falcon/padded.jsonl");
  Runner runner(tested_lockstep());
  for (const auto& set : reference::falcon::kSets) {
    const std::string name(set.name);
    for (const json& known : cases_where(file, "set", name)) {
      INFO(known.at("why"));
      const Bytes pk = bytes(known, "pk");
      const Bytes msg = bytes(known, "msg");
      const Bytes sig = bytes(known, "sig");
      const bool valid = known.at("valid").get<bool>();
      CHECK(reference::falcon::verify(set, pk, msg, sig) == valid);
      expect_verdict(
          runner.run(builtin(name + "-verify"), {{"pk", pk}, {"msg", msg}, {"sig", sig}}), valid);
    }
  }
}

// Signing with every set would take the reference a minute, and the core ten.
TEST_CASE("the reference gives SLH-DSA's known answers, and the core verifies them") {
  namespace slh_dsa = reference::slh_dsa;
  Runner runner(Backend::Model);
  for (const auto& set : slh_dsa::kSets) {
    const std::string name(set.name);
    for (const json& known : lines_of("slh-dsa/" + name + ".jsonl")) {
      CAPTURE(name);
      const Bytes pk = bytes(known, "pk");
      const Bytes msg = bytes(known, "msg");
      const Bytes ctx = bytes(known, "ctx");
      const Bytes sig = bytes(known, "sig");
      const Bytes message = reference::ml_dsa::pure_message(msg, ctx);
      CHECK(slh_dsa::verify(set, pk, message, sig));
      expect_ok(runner.run(builtin(name + "-verify"),
                           {{"pk", pk}, {"msg", msg}, {"ctx", ctx}, {"sig", sig}}));
      if (name != "slh-dsa-shake-128f") continue;
      const Bytes sk = slh_dsa::keygen(set, bytes(known, "seed")).sk;
      CHECK(sk == bytes(known, "sk"));
      const Bytes rnd = known.contains("rnd") ? bytes(known, "rnd") : Bytes{};
      CHECK((slh_dsa::sign(set, sk, message, rnd) == sig));
    }
  }
}

TEST_CASE("the reference gives NTRU's and NTRUEncrypt's known answers") {
  for (const auto& set : reference::ntru_kem::kSets) {
    for (const json& known : lines_of(fmt::format("ntru/{}.jsonl", set.name))) {
      CAPTURE(set.name);
      const auto [pk, sk] = keygen(set, bytes(known, "coins"));
      CHECK((pk == bytes(known, "pk") && sk == bytes(known, "sk")));
      const auto [ct, ss] = encaps(set, pk, bytes(known, "enc_coins"));
      CHECK((ct == bytes(known, "ct") && ss == bytes(known, "ss")));
      CHECK(decaps(set, sk, ct) == ss);
      CHECK(decaps(set, sk, bytes(known, "bad_ct")) == bytes(known, "bad_ss"));
    }
  }
  for (const auto& set : reference::ntru_pke::kSets) {
    for (const json& known : lines_of(fmt::format("ntru/{}.jsonl", set.name))) {
      CAPTURE(set.name);
      const Bytes msg = bytes(known, "msg");
      const Bytes ct = bytes(known, "ct");
      CHECK((encrypt(set, bytes(known, "pk"), pad(set, msg, bytes(known, "salt"))) == ct));
      CHECK(decrypt(set, bytes(known, "sk"), ct) == msg);
    }
  }
}

using reference::ntru::Polynomial;

Polynomial eleven_bit_fields(ByteView packed, std::size_t count, bool msb_first) {
  Polynomial fields(count);
  for (std::size_t bit = 0; bit < 11 * count; ++bit) {
    const int value = (packed[bit / 8] >> (msb_first ? 7 - (bit % 8) : bit % 8)) & 1;
    fields[bit / 11] |= value << (msb_first ? 10 - (bit % 11) : bit % 11);
  }
  return fields;
}

// Five to a byte, with 2 for -1.
Polynomial trits(ByteView packed, std::size_t count, bool msd_first) {
  constexpr std::array kPowers{1, 3, 9, 27, 81};
  Polynomial digits(count);
  for (std::size_t i = 0; i < count; ++i) {
    digits[i] = reference::centred(packed[i / 5] / kPowers[msd_first ? 4 - (i % 5) : i % 5], 3);
  }
  return digits;
}

// Whether x + k y, centred, takes just the values -step, 0 and step.
bool is_ternary(const Polynomial& x, int k, const Polynomial& y, std::int64_t step = 1) {
  std::set<std::int64_t> values;
  for (std::size_t i = 0; i < x.size(); ++i)
    values.insert(reference::centred(x[i] + (k * y[i]), 2048));
  return values == std::set<std::int64_t>{-step, 0, step};
}

TEST_CASE("real NTRUEncrypt keys satisfy (1 + 3F) h = g in lockstep") {
  for (const std::size_t n : {443, 743}) {
    const auto text = read_vectors(fmt::format("ntru/ntru-pke-{}.regenerated.rsp", n));
    if (!text) return;
    NtruMultiplier core(n);
    const auto records = kat::read_rsp(*text, "file");
    CHECK(records.size() >= 10);
    for (const kat::Record& record : records) {
      const Polynomial h = eleven_bit_fields(ByteView(record.bytes("pk")).subspan(1), n, true);
      const Polynomial f = trits(ByteView(record.bytes("sk")).subspan(1), n, true);
      CHECK(is_ternary(h, 3, core.multiply(h, f)));
    }
  }
}

TEST_CASE("real NTRU-HPS keys and ciphertexts satisfy f h = 3g and c - r h = m in lockstep") {
  for (const auto& [n, draw] : {std::pair<std::size_t, std::size_t>{509, 2413}, {677, 3211}}) {
    const auto text = read_vectors(fmt::format("ntru/ntruhps2048{}.rsp", n));
    if (!text) return;
    NtruMultiplier core(n);
    const auto records = kat::read_rsp(*text, "file");
    CHECK(records.size() >= 10);
    for (const kat::Record& record : records) {
      const auto summing_to_zero = [&, count = n - 1](const char* name) {
        Polynomial poly = eleven_bit_fields(record.bytes(name), count, false);
        poly.push_back(-std::reduce(poly.begin(), poly.end()));
        return poly;
      };
      const Polynomial h = summing_to_zero("pk");
      Polynomial f = trits(record.bytes("sk"), n - 1, false);
      f.push_back(0);
      CHECK(is_ternary(Polynomial(n), 1, core.multiply(h, f), 3));

      kat::Drbg drbg(record.bytes("seed"));
      drbg.draw(draw);
      drbg.draw(32);
      const Bytes coins = drbg.draw(draw);
      Polynomial r(n);
      for (std::size_t i = 0; i + 1 < n; ++i) r[i] = reference::centred(coins[i], 3);
      CHECK(is_ternary(summing_to_zero("ct"), -1, core.multiply(h, r)));
    }
  }
}

TEST_CASE("NIST's SHA-3 vectors pass in lockstep") {
  check_hash_file("SHA3_256ShortMsg", 137);
  check_hash_file("SHA3_256LongMsg", 10);
  check_hash_file("SHA3_512ShortMsg", 73);
  check_hash_file("SHA3_512LongMsg", 10);
}

TEST_CASE("NIST's SHAKE128 vectors pass in lockstep") {
  check_hash_file("SHAKE128ShortMsg", 337);
  check_hash_file("SHAKE128LongMsg", 10);
  check_hash_file("SHAKE128VariableOut", 1126);
}

TEST_CASE("NIST's SHAKE256 vectors pass in lockstep") {
  check_hash_file("SHAKE256ShortMsg", 273);
  check_hash_file("SHAKE256LongMsg", 10);
  check_hash_file("SHAKE256VariableOut", 1246);
}

}  // namespace

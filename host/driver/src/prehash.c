/* HashML-DSA signs an OID and a digest with nothing between them (FIPS 204, algorithms 4 and 5).
 * Only the OID's own length keeps the two apart, and the core does not read it. */
#include "internal.h"

enum { OID_TAG = 6, OID_HEADER_BYTES = 2, ARC_GOES_ON = 0x80 };

static bool is_der(const uint8_t* oid, size_t size) {
  if (size <= OID_HEADER_BYTES || oid[0] != OID_TAG || oid[1] != size - OID_HEADER_BYTES) {
    return false;
  }
  bool starts_arc = true;
  for (size_t i = OID_HEADER_BYTES; i < size; ++i) {
    if (starts_arc && oid[i] == ARC_GOES_ON) return false; /* a leading zero */
    starts_arc = !(oid[i] & ARC_GOES_ON);
  }
  return starts_arc;
}

/* 0 for a hash that is not one of NIST's twelve, whose OIDs are 2.16.840.1.101.3.4.2.1 to 12. */
static unsigned digest_bytes(const uint8_t* oid, size_t size) {
  static const uint8_t stem[] = {OID_TAG, 9, 0x60, 0x86, 0x48, 0x01, 0x65, 0x03, 0x04, 0x02};
  static const uint8_t by_last_arc[] = {0, /* unassigned */
                                        32, 48, 64, 28,
                                        28, 32, /* SHA-256, -384, -512, -224, -512/224, -512/256 */
                                        28, 32, 48, 64, /* SHA3-224, -256, -384, -512 */
                                        32, 64}; /* SHAKE128 and SHAKE256, as FIPS 204 cuts them */
  if (size != sizeof stem + 1 || oid[sizeof stem] >= sizeof by_last_arc) return 0;
  return jali_are_equal(oid, stem, sizeof stem) ? by_last_arc[oid[sizeof stem]] : 0;
}

static const char* wrong_size(unsigned expected) {
  if (expected == 28) return "the hash that 'oid' names gives 28 bytes";
  if (expected == 32) return "the hash that 'oid' names gives 32 bytes";
  if (expected == 48) return "the hash that 'oid' names gives 48 bytes";
  return "the hash that 'oid' names gives 64 bytes";
}

jali_status jali_check_prehash(jali_core* core, jali_binding* binding) {
  static const char* const malformed =
      "it is not in DER: 06, a length, and that many bytes of arcs";
  const jali_program* program = core->operation.program;
  if (program->oid == JALI_NO_PORT || program->digest == JALI_NO_PORT) return JALI_OK;
  const jali_source* digest = binding->sources[program->digest];
  if (!digest || !binding->sources[program->oid]) return JALI_OK;

  jali_source source = *binding->sources[program->oid];
  uint8_t* oid = binding->oid_bytes;
  const size_t size = (size_t)source.size;
  if (size > sizeof binding->oid_bytes)
    return jali_refuse(core, JALI_ERROR_ARGUMENT, "oid", malformed);
  const jali_status status = jali_take(&source, oid, size);
  if (status != JALI_OK) return status;
  if (!is_der(oid, size)) return jali_refuse(core, JALI_ERROR_ARGUMENT, "oid", malformed);
  const unsigned expected = digest_bytes(oid, size);
  if (expected != 0 && digest->size != expected) {
    return jali_refuse(core, JALI_ERROR_ARGUMENT, "digest", wrong_size(expected));
  }
  binding->oid = jali_bytes(oid, size);
  binding->sources[program->oid] = &binding->oid;
  return JALI_OK;
}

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

static const jali_input* given(const jali_core* core, const jali_image* image, const jali_job* job,
                               const char* name) {
  jali_port port;
  const bool in_memory =
      jali_find_port(image, name, &port) && port.is_input && !(port.flags & JALI_PORT_STREAM);
  return in_memory ? jali_input_for(core, job, &port) : NULL;
}

jali_status jali_check_prehash(jali_core* core, const jali_image* image, const jali_job* job,
                               jali_oid* oid) {
  static const char* const malformed =
      "it is not in DER: 06, a length, and that many bytes of arcs";
  oid->input.name = NULL;
  const jali_input* named = given(core, image, job, "oid");
  const jali_input* digest = named ? given(core, image, job, "digest") : NULL;
  if (!digest || jali_port_size(image, "ctx") == 0) return JALI_OK;

  jali_source source = named->source;
  const size_t size = (size_t)source.size;
  if (size > sizeof oid->bytes) return jali_refuse(core, JALI_ERROR_ARGUMENT, "oid", malformed);
  const jali_status status = jali_take(&source, oid->bytes, size);
  if (status != JALI_OK) return status;
  if (!is_der(oid->bytes, size)) return jali_refuse(core, JALI_ERROR_ARGUMENT, "oid", malformed);
  const unsigned expected = digest_bytes(oid->bytes, size);
  if (expected != 0 && digest->source.size != expected) {
    return jali_refuse(core, JALI_ERROR_ARGUMENT, "digest", wrong_size(expected));
  }
  oid->input = (jali_input){"oid", jali_bytes(oid->bytes, size)};
  return JALI_OK;
}

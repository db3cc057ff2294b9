/* The format is in docs/program/assembly.md. */
#include "internal.h"

enum {
  MAGIC_BYTES = 8,
  SIZE_AT = 8,
  FORMAT_AT = 12,
  ISA_AT = 14,
  WORDS_AT = 16,
  INPUTS_AT = 18,
  OUTPUTS_AT = 19,
  HEADER_BYTES = 20,
  FEATURES_BYTES = 4, /* after the header, since format 3 */
  NEWEST_FORMAT = 3,
  PORT_FLAGS_AT = 8,
  PORT_NAME_AT = 10,
  INPUT_FLAGS = 31,
  SECRET_FLAG = 32, /* since format 2; the driver has no use for it */
  MOST_PIECEWISE_BYTES = 0xFFFFFF,
  MOST_WORDS = 4096 /* since format 3; before, what the program window holds */
};

/* zlib's CRC-32, four bits at a time. */
#define CRC_BIT(x) ((x) >> 1 ^ ((x) & 1U) * 0xEDB88320U)
#define CRC_1(x) CRC_BIT(CRC_BIT(CRC_BIT(CRC_BIT(x))))
#define CRC_4(x) CRC_1(x), CRC_1((x) + 1U), CRC_1((x) + 2U), CRC_1((x) + 3U)

static uint32_t checksum(const uint8_t* bytes, size_t size) {
  static const uint32_t table[16] = {CRC_4(0U), CRC_4(4U), CRC_4(8U), CRC_4(12U)};
  uint32_t crc = UINT32_MAX;
  for (size_t i = 0; i < size; ++i) {
    crc ^= bytes[i];
    crc = crc >> 4 ^ table[crc & 15];
    crc = crc >> 4 ^ table[crc & 15];
  }
  return ~crc;
}

bool jali_has_header(const jali_image* image) {
  return image && image->bytes && image->size >= HEADER_BYTES + JALI_CHECKSUM_BYTES;
}

static unsigned format_of(const jali_image* image) { return jali_get16(image->bytes + FORMAT_AT); }

uint32_t jali_image_features(const jali_image* image) {
  return format_of(image) >= 3 ? jali_get32(image->bytes + HEADER_BYTES) : 0;
}

uint32_t jali_image_words(const jali_image* image) { return jali_get16(image->bytes + WORDS_AT); }

static const uint8_t* take(jali_reader* reader, size_t size) {
  const uint8_t* taken = reader->at;
  if (size > reader->left) reader->overrun = true;
  if (reader->overrun) return NULL;
  reader->at += size;
  reader->left -= size;
  return taken;
}

unsigned jali_next_byte(jali_reader* reader) {
  const uint8_t* at = take(reader, 1);
  return at ? *at : 0;
}

uint64_t jali_next_combination(jali_reader* reader) {
  const unsigned count = jali_next_byte(reader);
  const uint8_t* at = take(reader, count);
  uint64_t members = 0;
  for (unsigned i = 0; at && i < count; ++i) members |= (uint64_t)1 << at[i] % JALI_MOST_PORTS;
  return members;
}

jali_reader jali_ports(const jali_image* image) {
  jali_reader reader = {0};
  if (!jali_has_header(image)) return reader;
  reader.at = image->bytes + HEADER_BYTES;
  reader.left = image->size - HEADER_BYTES - JALI_CHECKSUM_BYTES;
  reader.inputs = image->bytes[INPUTS_AT];
  reader.ports = reader.inputs + image->bytes[OUTPUTS_AT];
  reader.format = format_of(image);
  if (reader.format >= 3) take(&reader, FEATURES_BYTES);
  return reader;
}

/* Null at the end, or if the port does not fit. */
static const uint8_t* take_port(jali_reader* reader) {
  if (reader->next == reader->ports) return NULL;
  ++reader->next;
  size_t size = PORT_NAME_AT;
  if (reader->left >= size) {
    const unsigned flags = reader->at[PORT_FLAGS_AT];
    size += reader->at[PORT_NAME_AT - 1] + (flags & JALI_PORT_LENGTH ? 8U : 0U) +
            (flags & JALI_PORT_GIVEN ? 4U : 0U);
  }
  return take(reader, size);
}

static void decode_port(const jali_reader* reader, const uint8_t* at, jali_port* port) {
  port->index = reader->next - 1;
  port->is_input = port->index < reader->inputs;
  port->address = jali_get32(at);
  port->size = jali_get32(at + 4);
  port->flags = at[PORT_FLAGS_AT] & (reader->format >= 2 ? ~(unsigned)SECRET_FLAG : ~0U);
  port->name_size = at[PORT_NAME_AT - 1];
  port->name = at + PORT_NAME_AT;
  at = port->name + port->name_size;
  port->length_at = port->flags & JALI_PORT_LENGTH ? jali_get32(at) : 0;
  port->min_size = port->flags & JALI_PORT_LENGTH ? jali_get32(at + 4) : port->size;
  port->given_at = port->flags & JALI_PORT_GIVEN ? jali_get32(reader->at - 4) : 0;
}

bool jali_next_port(jali_reader* reader, jali_port* port) {
  const uint8_t* at = take_port(reader);
  if (at) decode_port(reader, at, port);
  return at != NULL;
}

static const uint8_t* take_port_named(jali_reader* reader, const char* name) {
  const uint8_t* at = name ? take_port(reader) : NULL;
  while (at && !jali_is_name(name, at + PORT_NAME_AT, at[PORT_NAME_AT - 1])) at = take_port(reader);
  return at;
}

bool jali_find_port(const jali_image* image, const char* name, jali_port* port) {
  jali_reader reader = jali_ports(image);
  const uint8_t* at = take_port_named(&reader, name);
  if (at) decode_port(&reader, at, port);
  return at != NULL;
}

size_t jali_port_size(const jali_image* image, const char* name) {
  jali_port port;
  return jali_find_port(image, name, &port) ? port.size : 0;
}

/* The bytes of byte memory that belong to a port. */
typedef struct jali_extent {
  uint32_t address;
  uint32_t size;
  unsigned kind;
} jali_extent;

static size_t extents_of(const jali_port* port, jali_extent extents[JALI_REGION_KINDS]) {
  size_t count = 0;
  if (!(port->flags & (JALI_PORT_STREAM | JALI_PORT_PIECEWISE))) {
    extents[count++] = (jali_extent){port->address, port->size, 0};
  }
  if (port->flags & JALI_PORT_LENGTH) {
    extents[count++] = (jali_extent){port->length_at, 4, JALI_PORT_LENGTH};
  }
  if (port->flags & JALI_PORT_GIVEN) {
    extents[count++] = (jali_extent){port->given_at, 1, JALI_PORT_GIVEN};
  }
  return count;
}

bool jali_next_region(const jali_image* image, uint32_t from, jali_region* region) {
  bool found = false;
  jali_port port;
  for (jali_reader reader = jali_ports(image); jali_next_port(&reader, &port) && port.is_input;) {
    jali_extent extents[JALI_REGION_KINDS];
    for (size_t i = extents_of(&port, extents); i-- > 0;) {
      const jali_extent* extent = &extents[i];
      if (extent->address < from || (found && extent->address >= region->address)) continue;
      *region = (jali_region){(uint16_t)extent->address, (uint16_t)extent->size,
                              (uint8_t)port.index, (uint8_t)extent->kind};
      found = true;
    }
  }
  return found;
}

static bool is_placed_well(const jali_extent* extent, bool is_input) {
  return extent->size > 0 && extent->size <= JALI_WINDOW_BYTES_SIZE &&
         extent->address <= JALI_WINDOW_BYTES_SIZE - extent->size &&
         (!is_input || extent->address % JALI_BEAT_BYTES == 0);
}

static bool has_sound_flags(const jali_port* port, unsigned format) {
  const unsigned others = port->flags & ~(unsigned)JALI_PORT_PIECEWISE;
  if (others > (port->is_input ? INPUT_FLAGS : 0)) return false;
  return others == port->flags || (format >= 3 && !(others & JALI_PORT_STREAM) &&
                                   port->address == 0 && port->size - 1 < MOST_PIECEWISE_BYTES);
}

/* Leaves the reader after the last port. */
static bool has_sound_ports(const jali_image* image, jali_reader* reader) {
  size_t unvisited = 0;
  unsigned piecewise[2] = {0, 0};
  for (jali_port port; jali_next_port(reader, &port);) {
    if (!has_sound_flags(&port, reader->format) || port.min_size > port.size) return false;
    if (port.flags & JALI_PORT_PIECEWISE && ++piecewise[port.is_input] > 1) return false;
    jali_extent extents[JALI_REGION_KINDS];
    for (size_t i = extents_of(&port, extents); i-- > 0;) {
      if (!is_placed_well(&extents[i], port.is_input)) return false;
      if (port.is_input) ++unvisited;
    }
  }
  /* A walk in order of address passes over any region that overlaps another. */
  jali_region region = {0};
  while (jali_next_region(image, region.address + region.size, &region)) --unvisited;
  return unvisited == 0 && reader->ports <= JALI_MOST_PORTS;
}

static bool has_sound_combinations(jali_reader* reader) {
  for (unsigned left = jali_next_byte(reader); left > 0; --left) {
    for (unsigned members = jali_next_byte(reader); members > 0; --members) {
      if (jali_next_byte(reader) >= reader->inputs) return false;
    }
  }
  return !reader->overrun;
}

static const char* envelope_problem(const jali_image* image) {
  static const uint8_t magic[MAGIC_BYTES] = {0x89, 'J', 'A', 'L', 'I', 0, '\r', '\n'};
  if (!jali_has_header(image)) return "it is too short for an image";
  for (size_t i = 0; i < MAGIC_BYTES; ++i) {
    if (image->bytes[i] != magic[i]) return "its magic number is wrong";
  }
  if (jali_get32(image->bytes + SIZE_AT) != image->size) return "its size is not its header's";
  const size_t covered = image->size - JALI_CHECKSUM_BYTES;
  if (jali_get32(image->bytes + covered) != checksum(image->bytes, covered)) {
    return "its checksum does not match";
  }
  const unsigned format = format_of(image);
  return format == 0 || format > NEWEST_FORMAT ? "it has another format" : NULL;
}

static const char* contents_problem(const jali_image* image) {
  jali_reader reader = jali_ports(image);
  if (!has_sound_ports(image, &reader)) return "it has a bad port";
  if (!has_sound_combinations(&reader)) return "it has a bad combination of inputs";
  const size_t size = (size_t)jali_image_words(image) * JALI_WORD_BYTES;
  const size_t most = reader.format >= 3 ? MOST_WORDS * JALI_WORD_BYTES : JALI_WINDOW_PROGRAM_SIZE;
  const bool fits = size > 0 && size <= most && size == reader.left;
  return fits ? NULL : "it has a wrong number of instructions";
}

jali_status jali_check_image(const jali_image* image, const char** detail) {
  const char* problem = envelope_problem(image);
  if (!problem && jali_get16(image->bytes + ISA_AT) != JALI_ISA_VERSION) {
    *detail = "assemble the image again";
    return JALI_ERROR_VERSION;
  }
  if (!problem) problem = contents_problem(image);
  if (!problem) return JALI_OK;
  *detail = problem;
  return JALI_ERROR_IMAGE;
}

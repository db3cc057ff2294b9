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
  NEWEST_FORMAT = 2,
  MOST_PORTS = 64,
  ALL_FLAGS = 31,
  SECRET_FLAG = 32, /* since format 2; the driver has no use for it */
  REGION_KINDS = 3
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

static bool has_header(const jali_image* image) {
  return image && image->bytes && image->size >= HEADER_BYTES + JALI_CHECKSUM_BYTES;
}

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

static uint32_t next_number(jali_reader* reader) {
  const uint8_t* at = take(reader, 4);
  return at ? jali_get32(at) : 0;
}

jali_reader jali_ports(const jali_image* image) {
  jali_reader reader = {0};
  if (!has_header(image)) return reader;
  reader.at = image->bytes + HEADER_BYTES;
  reader.left = image->size - HEADER_BYTES - JALI_CHECKSUM_BYTES;
  reader.inputs = image->bytes[INPUTS_AT];
  reader.ports = reader.inputs + image->bytes[OUTPUTS_AT];
  reader.ignored_flags = jali_get16(image->bytes + FORMAT_AT) > 1 ? SECRET_FLAG : 0;
  return reader;
}

bool jali_next_port(jali_reader* reader, jali_port* port) {
  if (reader->next == reader->ports) return false;
  port->index = reader->next++;
  port->is_input = port->index < reader->inputs;
  port->address = next_number(reader);
  port->size = next_number(reader);
  port->flags = jali_next_byte(reader) & ~reader->ignored_flags;
  port->name_size = jali_next_byte(reader);
  port->name = take(reader, port->name_size);
  port->length_at = port->flags & JALI_PORT_LENGTH ? next_number(reader) : 0;
  port->min_size = port->flags & JALI_PORT_LENGTH ? next_number(reader) : port->size;
  port->given_at = port->flags & JALI_PORT_GIVEN ? next_number(reader) : 0;
  return !reader->overrun;
}

bool jali_is_named(const jali_port* port, const char* name) {
  if (!name) return false;
  for (size_t i = 0; i < port->name_size; ++i) {
    if (name[i] == '\0' || (uint8_t)name[i] != port->name[i]) return false;
  }
  return name[port->name_size] == '\0';
}

bool jali_find_port(const jali_image* image, const char* name, jali_port* port) {
  for (jali_reader reader = jali_ports(image); jali_next_port(&reader, port);) {
    if (jali_is_named(port, name)) return true;
  }
  return false;
}

size_t jali_port_size(const jali_image* image, const char* name) {
  jali_port port;
  return jali_find_port(image, name, &port) ? port.size : 0;
}

static size_t regions_of(const jali_port* port, jali_region regions[REGION_KINDS]) {
  size_t count = 0;
  if (!(port->flags & JALI_PORT_STREAM)) {
    regions[count++] = (jali_region){*port, 0, port->address, port->size};
  }
  if (port->flags & JALI_PORT_LENGTH) {
    regions[count++] = (jali_region){*port, JALI_PORT_LENGTH, port->length_at, 4};
  }
  if (port->flags & JALI_PORT_GIVEN) {
    regions[count++] = (jali_region){*port, JALI_PORT_GIVEN, port->given_at, 1};
  }
  return count;
}

bool jali_next_region(const jali_image* image, uint32_t from, jali_region* region) {
  bool found = false;
  jali_port port;
  for (jali_reader reader = jali_ports(image); jali_next_port(&reader, &port) && port.is_input;) {
    jali_region regions[REGION_KINDS];
    for (size_t i = regions_of(&port, regions); i-- > 0;) {
      if (regions[i].address < from || (found && regions[i].address >= region->address)) continue;
      *region = regions[i];
      found = true;
    }
  }
  return found;
}

static bool is_placed_well(const jali_region* region) {
  return region->size > 0 && region->size <= JALI_WINDOW_BYTES_SIZE &&
         region->address <= JALI_WINDOW_BYTES_SIZE - region->size &&
         (!region->port.is_input || region->address % JALI_BEAT_BYTES == 0);
}

/* Leaves the reader after the last port. */
static bool has_sound_ports(const jali_image* image, jali_reader* reader) {
  size_t unvisited = 0;
  for (jali_port port; jali_next_port(reader, &port);) {
    if (port.flags > (port.is_input ? ALL_FLAGS : 0) || port.min_size > port.size) return false;
    jali_region regions[REGION_KINDS];
    for (size_t i = regions_of(&port, regions); i-- > 0;) {
      if (!is_placed_well(&regions[i])) return false;
      if (port.is_input) ++unvisited;
    }
  }
  /* A walk in order of address passes over any region that overlaps another. */
  jali_region region = {0};
  while (jali_next_region(image, region.address + region.size, &region)) --unvisited;
  return unvisited == 0 && reader->ports <= MOST_PORTS;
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
  if (!has_header(image)) return "it is too short for an image";
  for (size_t i = 0; i < MAGIC_BYTES; ++i) {
    if (image->bytes[i] != magic[i]) return "its magic number is wrong";
  }
  if (jali_get32(image->bytes + SIZE_AT) != image->size) return "its size is not its header's";
  const size_t covered = image->size - JALI_CHECKSUM_BYTES;
  if (jali_get32(image->bytes + covered) != checksum(image->bytes, covered)) {
    return "its checksum does not match";
  }
  const unsigned format = jali_get16(image->bytes + FORMAT_AT);
  return format == 0 || format > NEWEST_FORMAT ? "it has another format" : NULL;
}

static const char* contents_problem(const jali_image* image, jali_image* code) {
  jali_reader reader = jali_ports(image);
  if (!has_sound_ports(image, &reader)) return "it has a bad port";
  if (!has_sound_combinations(&reader)) return "it has a bad combination of inputs";
  code->bytes = reader.at;
  code->size = (size_t)jali_get16(image->bytes + WORDS_AT) * JALI_WORD_BYTES;
  const bool fits = code->size > 0 && code->size <= JALI_WINDOW_PROGRAM_SIZE;
  return fits && code->size == reader.left ? NULL : "it has a wrong number of instructions";
}

jali_status jali_check_image(const jali_image* image, jali_image* code, const char** detail) {
  const char* problem = envelope_problem(image);
  if (!problem && jali_get16(image->bytes + ISA_AT) != JALI_ISA_VERSION) {
    *detail = "assemble the image again";
    return JALI_ERROR_VERSION;
  }
  if (!problem) problem = contents_problem(image, code);
  if (!problem) return JALI_OK;
  *detail = problem;
  return JALI_ERROR_IMAGE;
}

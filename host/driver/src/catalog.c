/* The images that the context has checked and parsed, so that it does so only once.
 *
 * An image is known again by its size and the checksum that ends it. Damage under an unchanged
 * checksum shows in its fingerprint: a sum that is many times quicker than the CRC, but still costs
 * more than the rest of a call. So a call sums only the next slice, unless the image has moved or
 * its code will reach the core unchecked. The core itself sums the code that comes by the stream.
 */
#include "internal.h"

enum { SLICE_BYTES = 256, LOADING_SLICE_BYTES = 32 /* a load has less time to spare */ };

typedef char
    any_two_programs_fit[JALI_KNOWN_PORTS >= 2 * JALI_MOST_PORTS &&
                                 JALI_KNOWN_REGIONS >= 2 * JALI_REGION_KINDS * JALI_MOST_PORTS
                             ? 1
                             : -1];

/* As the register `program_sum` does. */
static uint32_t mix(uint32_t sum, uint32_t value) { return (sum >> 5 | sum << 27) ^ value; }

static uint32_t add_to_fingerprint(uint32_t sum, const uint8_t* at, size_t size) {
  for (; size >= 32; size -= 32, at += 32) {
#pragma GCC unroll 8
    for (unsigned i = 0; i < 32; i += 4) sum = mix(sum, jali_get32(at + i));
  }
  for (; size >= 4; size -= 4, at += 4) sum = mix(sum, jali_get32(at));
  for (; size > 0; --size) sum = mix(sum, *at++);
  return sum;
}

static bool is_intact(jali_program* program, const jali_image* image, size_t slice) {
  if (slice == image->size) program->summed = program->sum = 0;
  const size_t left = image->size - program->summed;
  const size_t count = jali_min(left, slice);
  program->sum = add_to_fingerprint(program->sum, image->bytes + program->summed, count);
  program->summed += (uint32_t)count;
  if (count < left) return true;
  program->bytes = program->sum == program->fingerprint ? image->bytes : NULL;
  program->summed = program->sum = 0;
  return program->bytes != NULL;
}

static uint32_t stored_checksum(const jali_image* image) {
  return jali_get32(image->bytes + image->size - JALI_CHECKSUM_BYTES);
}

static size_t bytes_to_sum(const jali_core* core, const jali_program* program,
                           const jali_image* image) {
  if (program->bytes != image->bytes) return image->size;
  if (jali_is_placed(core, program)) {
    return program->skips_expansion == jali_is_warm(core) ? SLICE_BYTES : image->size;
  }
  return jali_streams_code(core) && !jali_is_warm(core) ? LOADING_SLICE_BYTES : image->size;
}

static jali_program* recognise(jali_core* core, const jali_image* image, bool wholly) {
  if (!image || !image->bytes || image->size < JALI_CHECKSUM_BYTES) return NULL;
  const uint32_t checksum = stored_checksum(image);
  jali_program* program = core->catalog.programs;
  for (const jali_program* after = program + core->catalog.program_count; program != after;
       ++program) {
    if (program->checksum != checksum || program->size != image->size) continue;
    const size_t slice = wholly ? image->size : bytes_to_sum(core, program, image);
    if (is_intact(program, image, slice)) return program;
  }
  return NULL;
}

static uint8_t input_in_memory(const jali_image* image, const char* name) {
  jali_port port;
  const bool found = jali_find_port(image, name, &port) && port.is_input &&
                     !(port.flags & (JALI_PORT_STREAM | JALI_PORT_PIECEWISE));
  return found ? (uint8_t)port.index : JALI_NO_PORT;
}

static uint32_t name_start(const jali_port* port) {
  uint8_t start[4] = {0};
  memcpy(start, port->name, jali_min(port->name_size, sizeof start));
  return jali_get32(start);
}

static void note_ports(jali_catalog* catalog, jali_program* program, const jali_image* image) {
  jali_reader reader = jali_ports(image);
  program->input_count = (uint8_t)reader.inputs;
  program->port_count = (uint8_t)reader.ports;
  for (jali_port port; jali_next_port(&reader, &port);) {
    catalog->ports[catalog->port_count++] =
        (jali_known_port){.size = port.size,
                          .min_size = port.min_size,
                          .address = (uint16_t)port.address,
                          .name_at = (uint16_t)(port.name - image->bytes),
                          .name_size = (uint8_t)port.name_size,
                          .name_start = name_start(&port),
                          .flags = (uint8_t)port.flags};
    if (port.flags & JALI_PORT_PIECEWISE) {
      *(port.is_input ? &program->received : &program->sent) = (uint8_t)port.index;
    }
    if (port.is_input && !(port.flags & JALI_PORT_OPTIONAL)) {
      program->required |= (uint64_t)1 << port.index;
    }
  }
  program->combinations_at = (uint16_t)(reader.at - image->bytes);
  for (unsigned left = jali_next_byte(&reader); left > 0; --left) {
    program->alternatives |= jali_next_combination(&reader);
  }
  if (jali_port_size(image, "ctx") > 0) {
    program->oid = input_in_memory(image, "oid");
    program->digest = input_in_memory(image, "digest");
  }
}

/* Forgets all programs but the latest, so that two which alternate are both learned only once. */
static void make_room(jali_core* core) {
  jali_catalog* catalog = &core->catalog;
  catalog->program_count = catalog->port_count = catalog->region_count = 0;
  if (core->latest == JALI_KNOWN_PROGRAMS) return;
  jali_program kept = catalog->programs[core->latest];
  for (unsigned i = 0; i < kept.port_count; ++i) {
    catalog->ports[catalog->port_count++] = catalog->ports[kept.first_port + i];
  }
  for (unsigned i = 0; i < kept.region_count; ++i) {
    catalog->regions[catalog->region_count++] = catalog->regions[kept.first_region + i];
  }
  kept.first_port = kept.first_region = 0;
  core->latest = catalog->program_count++;
  catalog->programs[core->latest] = kept;
}

static jali_program* learn(jali_core* core, const jali_image* image) {
  jali_catalog* catalog = &core->catalog;
  const jali_reader reader = jali_ports(image);
  if (catalog->program_count == JALI_KNOWN_PROGRAMS ||
      catalog->port_count + reader.ports > JALI_KNOWN_PORTS ||
      catalog->region_count + JALI_REGION_KINDS * reader.inputs > JALI_KNOWN_REGIONS) {
    make_room(core);
  }
  const size_t code_size = (size_t)jali_image_words(image) * JALI_WORD_BYTES;
  const uint8_t* code = image->bytes + image->size - JALI_CHECKSUM_BYTES - code_size;
  jali_program* program = &catalog->programs[catalog->program_count++];
  *program = (jali_program){.bytes = image->bytes,
                            .size = (uint32_t)image->size,
                            .checksum = stored_checksum(image),
                            .fingerprint = add_to_fingerprint(0, image->bytes, image->size),
                            .code_sum = add_to_fingerprint(0, code, code_size),
                            .words = (uint16_t)jali_image_words(image),
                            .first_port = (uint16_t)catalog->port_count,
                            .first_region = (uint16_t)catalog->region_count,
                            .received = JALI_NO_PORT,
                            .sent = JALI_NO_PORT,
                            .oid = JALI_NO_PORT,
                            .digest = JALI_NO_PORT};
  note_ports(catalog, program, image);
  for (jali_region region = {0}; jali_next_region(image, region.address + region.size, &region);) {
    catalog->regions[catalog->region_count++] = region;
    ++program->region_count;
  }
  return program;
}

static const char* what_is_lacking(const jali_core* core, const jali_image* image) {
  if (jali_image_features(image) & ~core->hardware.features) {
    return "it uses an instruction that this core lacks";
  }
  const bool fits = jali_image_words(image) <= core->hardware.program_words;
  return fits ? NULL : "it has more instructions than this core's program memory holds";
}

bool jali_can_run(const jali_core* core, const jali_image* image) {
  return jali_has_header(image) && !what_is_lacking(core, image);
}

jali_status jali_open_image(jali_core* core, const jali_image* image, bool wholly) {
  jali_program* program = recognise(core, image, wholly);
  if (!program) {
    const jali_status status = jali_check_image(image, &core->report.detail);
    if (status != JALI_OK) return status;
    if (core->hardware.locked && !core->attaching) return JALI_ERROR_LOCKED;
    const char* lacking = what_is_lacking(core, image);
    if (lacking) return jali_refuse(core, JALI_ERROR_UNSUPPORTED, NULL, lacking);
    program = learn(core, image);
  }
  core->operation.image = *image;
  core->operation.program = program;
  core->operation.ports = core->catalog.ports + program->first_port;
  return JALI_OK;
}

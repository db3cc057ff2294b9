/* Locks a core, finds the programs in a locked one, and reads its verdict. */
#include "jali/lock.h"

#include "internal.h"

enum { MARKED = 2 /* in the register `locked` */ };

typedef struct jali_mailbox {
  uint32_t start;
  uint32_t results;
  uint32_t end;
} jali_mailbox;

static uint32_t round_up(uint32_t size, uint32_t unit) { return (size + unit - 1) / unit * unit; }

/* Where the outputs end that follow one another from `reach` on, with no whole line between them.
 */
static uint32_t unbroken_end(const jali_image* image, uint32_t reach) {
  jali_port port;
  for (jali_reader reader = jali_ports(image); jali_next_port(&reader, &port);) {
    if (port.is_input || port.address > round_up(reach, JALI_LINE_BYTES) ||
        port.address + port.size <= reach)
      continue;
    reach = port.address + port.size;
    reader = jali_ports(image);
  }
  return reach;
}

/* What is between two outputs would become readable, so nothing else may fit there. */
static const char* find_results(const jali_image* image, jali_mailbox* mailbox) {
  uint32_t first = JALI_WINDOW_BYTES_SIZE;
  uint32_t end = 0;
  jali_port port;
  for (jali_reader reader = jali_ports(image); jali_next_port(&reader, &port);) {
    if (port.flags & JALI_PORT_PIECEWISE) return "a locked program cannot have a piecewise port";
    if (port.is_input) continue;
    if (port.address < first) first = port.address;
    if (port.address + port.size > end) end = port.address + port.size;
  }
  if (end == 0) return NULL;
  if (first % JALI_BEAT_BYTES != 0 || unbroken_end(image, first) != end) {
    return "the outputs must follow one another, from a multiple of 8";
  }
  if (first < mailbox->results) return "the outputs must come after every input";
  mailbox->results = first;
  mailbox->end = round_up(end, JALI_BEAT_BYTES);
  return NULL;
}

static const char* find_mailbox(const jali_image* image, const char* key, jali_mailbox* mailbox) {
  jali_port port = {.size = 0};
  if (key && !(jali_find_port(image, key, &port) && port.is_input && port.flags == 0 &&
               port.address == 0)) {
    return "the key must be an input of fixed size at address 0";
  }
  mailbox->start = mailbox->results = round_up(port.size, JALI_BEAT_BYTES);
  jali_region region = {.size = (uint16_t)port.size};
  while (jali_next_region(image, region.address + region.size, &region)) {
    if (region.address < mailbox->start) return "the key must not share 8 bytes with an input";
    mailbox->results = round_up(region.address + region.size, JALI_BEAT_BYTES);
  }
  mailbox->end = mailbox->results;
  return find_results(image, mailbox);
}

static jali_status agree_on_mailbox(jali_core* core, const jali_image* const* images, size_t count,
                                    const char* key, jali_mailbox* mailbox) {
  const jali_status entered = jali_enter(core);
  if (entered != JALI_OK) return entered;
  if (!core->hardware.has_lock) {
    return jali_refuse(core, JALI_ERROR_UNSUPPORTED, NULL, "this core has no lock");
  }
  if (!images || count == 0 || count > JALI_LOCKED_PROGRAMS) {
    return jali_refuse(core, JALI_ERROR_ARGUMENT, NULL, "a lock takes from one image to four");
  }
  uint32_t words = 0;
  for (size_t i = 0; i < count; ++i) {
    const jali_status status = jali_check_image(images[i], &core->report.detail);
    if (status != JALI_OK) return status;
    words += jali_image_words(images[i]);
    if (!jali_can_run(core, images[i]) || words > core->hardware.program_words) {
      return jali_refuse(core, JALI_ERROR_UNSUPPORTED, NULL, "the core cannot hold these images");
    }
    jali_mailbox own;
    const char* problem = find_mailbox(images[i], key, &own);
    if (!problem && i > 0 &&
        (own.start != mailbox->start || own.results != mailbox->results ||
         own.end != mailbox->end)) {
      problem = "the images must have their keys and their outputs in the same bytes";
    }
    if (problem) return jali_refuse(core, JALI_ERROR_ARGUMENT, NULL, problem);
    *mailbox = own;
  }
  return JALI_OK;
}

/* Its jobs need the key no more, and it is not written again. */
static void leave_out_key(jali_core* core) {
  jali_program* program = core->operation.program;
  const unsigned port = core->catalog.regions[program->first_region].port;
  jali_known_port* known = &core->catalog.ports[program->first_port + port];
  known->size = known->min_size = 0;
  known->flags |= JALI_PORT_LOCKED;
  program->required &= ~((uint64_t)1 << port);
  ++program->first_region;
  --program->region_count;
}

static void forget_images(jali_core* core) {
  core->catalog.program_count = core->catalog.port_count = core->catalog.region_count = 0;
  core->latest = JALI_KNOWN_PROGRAMS;
  core->next_place = 0;
  core->resident = NULL;
}

static jali_status attach(jali_core* core, const jali_image* const* images, size_t count,
                          bool has_key) {
  forget_images(core);
  for (size_t i = 0; i < count; ++i) {
    core->operation = (jali_operation){0};
    core->attaching = true;
    const jali_status status = jali_open_image(core, images[i], true);
    core->attaching = false;
    if (status != JALI_OK) return status;
    if (!jali_place_program(core) && has_key) leave_out_key(core);
    jali_select_program(core);
    if (!(jali_read(core, JALI_REG_LOCKED) & MARKED)) {
      forget_images(core);
      return JALI_ERROR_LOCKED;
    }
  }
  return JALI_OK;
}

static jali_status provision(jali_core* core, const jali_image* const* images, size_t count,
                             const jali_input* key) {
  jali_status status = JALI_OK;
  forget_images(core);
  for (size_t i = 0; i < count && status == JALI_OK; ++i) {
    core->operation = (jali_operation){0};
    status = jali_open_image(core, images[i], true);
    if (status == JALI_OK) status = jali_load_code(core);
    jali_clear_buffer(core);
  }
  if (status == JALI_OK && key) {
    jali_source source = key->source;
    status = jali_write_memory(core, 0, &source, round_up((uint32_t)source.size, JALI_BEAT_BYTES));
    jali_clear_buffer(core);
  }
  return status;
}

jali_status jali_lock(jali_core* core, const jali_image* const* images, size_t count,
                      const jali_input* key) {
  jali_mailbox mailbox = {0};
  jali_status status = agree_on_mailbox(core, images, count, key ? key->name : NULL, &mailbox);
  if (status != JALI_OK) return status;
  if (core->hardware.locked) return JALI_ERROR_LOCKED;
  for (size_t i = 0; key && i < count; ++i) {
    if (key->name && (key->source.data || key->source.read) &&
        key->source.size == jali_port_size(images[i], key->name)) {
      continue;
    }
    return jali_refuse(core, JALI_ERROR_ARGUMENT, key->name, "the input has the wrong size");
  }

  /* A mark cannot be taken back, so they come after all that can fail. */
  status = provision(core, images, count, key);
  if (status != JALI_OK) {
    jali_stop(core);
    return jali_wipe(core) == JALI_OK ? status : JALI_ERROR_WIPE;
  }
  for (unsigned i = 0; i < core->catalog.program_count; ++i) {
    core->operation = (jali_operation){.program = &core->catalog.programs[i]};
    jali_select_program(core);
    jali_write(core, JALI_REG_COMMAND, JALI_COMMAND_MARK);
  }
  jali_write(core, JALI_REG_MAILBOX_START, mailbox.start);
  jali_write(core, JALI_REG_RESULTS_START, mailbox.results);
  jali_write(core, JALI_REG_MAILBOX_END, mailbox.end);
  jali_write(core, JALI_REG_COMMAND, JALI_COMMAND_LOCK);
  if (jali_await_wipe(core) == JALI_STATE_WIPING) return JALI_ERROR_WIPE;
  core->resident_is_secret = false;
  core->hardware.locked = jali_read(core, JALI_REG_LOCKED) & 1;
  return jali_attach(core, images, count, key ? key->name : NULL);
}

jali_status jali_attach(jali_core* core, const jali_image* const* images, size_t count,
                        const char* key_name) {
  jali_mailbox mailbox = {0};
  const jali_status status = agree_on_mailbox(core, images, count, key_name, &mailbox);
  if (status != JALI_OK) return status;
  if (jali_read(core, JALI_REG_STATE) == JALI_STATE_ALERT) return JALI_ERROR_ALERT;
  if (!core->hardware.locked) {
    return jali_refuse(core, JALI_ERROR_NOT_RESIDENT, NULL, "the core is not locked");
  }
  const bool agrees = jali_read(core, JALI_REG_MAILBOX_START) == mailbox.start &&
                      jali_read(core, JALI_REG_RESULTS_START) == mailbox.results &&
                      jali_read(core, JALI_REG_MAILBOX_END) == mailbox.end;
  return agrees ? attach(core, images, count, key_name != NULL) : JALI_ERROR_LOCKED;
}

jali_status jali_check_locked(jali_core* core, const jali_binding* binding) {
  const jali_operation* operation = &core->operation;
  if (!jali_is_placed(core, operation->program) || operation->key) return JALI_ERROR_LOCKED;
  for (unsigned i = 0; binding && i < operation->program->input_count; ++i) {
    const jali_source* source = binding->sources[i];
    if (!(operation->ports[i].flags & JALI_PORT_LOCKED) || !source || !source->data) continue;
    return jali_refuse_port(core, JALI_ERROR_LOCKED, i, "the core has a key of its own");
  }
  return JALI_OK;
}

jali_status jali_confirm(const jali_core* core, jali_status status) {
  if (status == JALI_OK && jali_read(core, JALI_REG_VERDICT) == JALI_GOOD_VERDICT) return JALI_OK;
  if (jali_read(core, JALI_REG_STATE) == JALI_STATE_ALERT) return JALI_ERROR_ALERT;
  return status == JALI_OK ? JALI_ERROR_STATE : status;
}

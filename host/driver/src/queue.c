/* Hands whole operations to the ring. Each job has a stretch of the ring's memory: its outputs,
 * then its inputs and its message. */
#include "slots.h"

enum {
  MOST_GAP = 31,     /* between two inputs that go as one, as in memory.c */
  MOST_WORDS = 1024, /* of a `program` step */
  FIXED_STEPS = 3    /* `program`, `run` and `end` */
};

typedef struct jali_plan {
  const jali_binding* binding; /* NULL for a job that only loads the program */
  jali_step steps[JALI_RING_STEPS];
  size_t count;
  size_t size; /* of the stretch, from whose start the steps' offsets count at first */
} jali_plan;

/* ---- Results */

/* Leaves the interrupt pending only for a job that ends after `head` was read. */
static void read_head(jali_ring* ring) {
  unsigned seen = 0;
  ring->head = jali_ring_read(ring, JALI_RING_REG_HEAD);
  if (!ring->bus.wait_for_interrupt) return;
  do {
    seen = ring->head;
    jali_ring_write(ring, JALI_RING_REG_IRQ_PENDING, 1);
    if (seen != ring->tail) ring->head = jali_ring_read(ring, JALI_RING_REG_HEAD);
  } while (ring->head != seen);
}

static bool oldest_ends(jali_core* core, jali_ring* ring, uint64_t timeout) {
  const uint64_t deadline = jali_deadline(core, timeout);
  for (bool late = false; ring->head == ring->oldest && !late;) {
    if (ring->bus.wait_for_interrupt && !core->interrupted) {
      ring->bus.wait_for_interrupt(ring->bus.context, deadline);
    }
    core->interrupted = false;
    late = jali_is_late(core, deadline);
    read_head(ring);
  }
  return ring->head != ring->oldest;
}

static jali_status status_of(const uint8_t* result, jali_report* report) {
  report->cycles = jali_get32(result + 4);
  switch (result[0]) {
    case JALI_RING_STATUS_OK:
    case JALI_RING_STATUS_DONE:
      return JALI_OK;
    case JALI_RING_STATUS_INVALID:
      return JALI_INVALID;
    case JALI_RING_STATUS_FAULT:
      report->fault_cause = result[1];
      report->fault_pc = jali_get16(result + 2);
      return JALI_ERROR_FAULT;
    case JALI_RING_STATUS_STOPPED:
      return JALI_ERROR_TIMEOUT;
    case JALI_RING_STATUS_PAUSED:
      report->detail = "the program has no piecewise port or message for that";
      return JALI_ERROR_STREAM;
    case JALI_RING_STATUS_MALFORMED:
      report->detail = "the ring found the job malformed";
      return JALI_ERROR_STATE;
    case JALI_RING_STATUS_FETCH_ERROR:
      report->detail = "the bus refused a read of the job's slot";
      return JALI_ERROR_DMA;
    case JALI_RING_STATUS_READ_ERROR:
      report->detail = "the bus refused a read of the program or an input";
      return JALI_ERROR_DMA;
    case JALI_RING_STATUS_WRITE_ERROR:
      report->detail = "the bus refused a write of an output";
      return JALI_ERROR_DMA;
    default:
      report->detail = "the job's result did not reach memory";
      return JALI_ERROR_DMA;
  }
}

static void erase(const jali_ring* ring, size_t offset, size_t size) {
  jali_erase(ring->memory.data + offset, size);
  jali_ring_flush(ring, offset, size);
}

static void conclude(jali_ring* ring, jali_status status) {
  const jali_queued* job = &ring->jobs[ring->oldest];
  jali_ring_invalidate(ring, job->offset, job->size);
  const uint8_t* from = ring->memory.data + job->offset;
  for (size_t i = 0; i < job->output_count && status == JALI_OK; ++i) {
    memcpy(job->outputs[i].data, from + JALI_BEAT_BYTES, job->outputs[i].size);
    from += JALI_BEAT_BYTES + job->outputs[i].size;
  }
  erase(ring, job->offset, job->size);
  *job->status = status;
  ring->oldest = jali_next_slot(ring->oldest);
}

/* The ring does not go on: the bus hangs, or something has reset the core. */
static void give_up(jali_core* core, jali_ring* ring) {
  const unsigned oldest = ring->oldest;
  const unsigned tail = ring->tail;
  jali_ring_restart(ring);
  for (ring->oldest = oldest; ring->oldest != tail;) {
    conclude(ring, ring->stuck ? JALI_ERROR_WIPE : JALI_ERROR_STATE);
  }
  ring->oldest = ring->tail;
  core->resident_is_secret = true; /* so the next operation wipes first */
  jali_forget_programs(core);
}

static void finish_oldest(jali_core* core, jali_ring* ring) {
  const jali_settings* settings = &core->settings;
  if (!oldest_ends(core, ring, settings->run_timeout) &&
      !oldest_ends(core, ring, settings->bus_timeout)) {
    jali_ring_write(ring, JALI_RING_REG_STOP, ring->oldest);
    if (!oldest_ends(core, ring, settings->bus_timeout)) {
      give_up(core, ring);
      return;
    }
  }
  const jali_status status =
      status_of(jali_ring_result(ring, ring->oldest), ring->jobs[ring->oldest].report);
  /* The load may not have happened. Jobs behind it are safe, as the ring has dropped its marks. */
  if (status < 0 && status != JALI_ERROR_FAULT) jali_forget_programs(core);
  conclude(ring, status);
}

static void finish_all(jali_core* core, jali_ring* ring) {
  if (!ring->has_jobs) return;
  while (ring->oldest != ring->tail) finish_oldest(core, ring);
  (void)jali_ring_read(ring, JALI_RING_REG_IRQ_PENDING); /* a posted write must land first */
  ring->has_jobs = false;
}

/* ---- Jobs */

static void add_step(jali_plan* plan, unsigned kind, uint32_t target, size_t offset,
                     size_t length) {
  plan->steps[plan->count++] = (jali_step){kind, 0, target, offset, length};
}

static const jali_region* regions_of(const jali_core* core) {
  return core->catalog.regions + core->operation.program->first_region;
}

static bool plan_inputs(const jali_core* core, jali_plan* plan) {
  const jali_region* region = regions_of(core);
  const jali_region* const after = region + core->operation.program->region_count;
  while (region < after) {
    if (plan->count + core->operation.output_count + FIXED_STEPS > JALI_RING_STEPS) return false;
    const uint32_t start = region->address;
    uint32_t end = start;
    for (; region < after && region->address - end <= MOST_GAP; ++region) {
      end = (uint32_t)region->address + region->size;
    }
    add_step(plan, JALI_RING_STEP_INPUT, start, plan->size, end - start);
    plan->size += jali_whole_lines(end - start);
  }
  return true;
}

/* A transfer starts on a beat, so each output has a beat's room ahead of it. */
static bool plan_run(const jali_core* core, const jali_ring* ring, jali_plan* plan) {
  const jali_operation* operation = &core->operation;
  if (operation->output_count + FIXED_STEPS > JALI_RING_STEPS) return false;
  if (operation->message.size > ring->dma.buffer_size) return false;
  plan->size =
      jali_whole_lines(operation->output_bytes + JALI_BEAT_BYTES * operation->output_count + 1);
  if (!plan_inputs(core, plan)) return false;
  add_step(plan, JALI_RING_STEP_RUN, 0, plan->size, (size_t)operation->message.size);
  plan->steps[plan->count - 1].flags = core->settings.serial ? JALI_RING_FLAG_SERIAL : 0;
  plan->size += jali_whole_lines((size_t)operation->message.size);

  size_t offset = JALI_BEAT_BYTES;
  for (size_t i = 0; i < operation->output_count; ++i) {
    const jali_output* output = &operation->outputs[i];
    const uint32_t address = jali_output_port(core, output->name)->address;
    const uint32_t lead = address % JALI_BEAT_BYTES;
    add_step(plan, JALI_RING_STEP_OUTPUT, address - lead, offset - lead, lead + output->size);
    offset += output->size + JALI_BEAT_BYTES;
  }
  return true;
}

/* Only a program with the newer instructions can pause to ask for its message again. */
static bool needs_host(const jali_core* core, const jali_binding* binding) {
  const jali_operation* operation = &core->operation;
  return operation->deferred || operation->key || operation->conclude || core->resident_is_secret ||
         operation->program->received != JALI_NO_PORT || operation->program->sent != JALI_NO_PORT ||
         (binding->has_message && jali_image_features(&operation->image) != 0);
}

static bool make_plan(const jali_core* core, const jali_ring* ring, jali_plan* plan) {
  const jali_operation* operation = &core->operation;
  const size_t code_size = (size_t)operation->program->words * JALI_WORD_BYTES;
  if (operation->program->words > MOST_WORDS || code_size > ring->data_offset - JALI_CODE_OFFSET) {
    return false;
  }
  plan->count = 0;
  plan->size = JALI_DMA_ALIGNMENT;
  add_step(plan, JALI_RING_STEP_PROGRAM, 0, 0, code_size);
  if (plan->binding ? needs_host(core, plan->binding) || !plan_run(core, ring, plan)
                    : core->resident != NULL) {
    return false;
  }
  add_step(plan, JALI_RING_STEP_END, 0, 0, 0);
  if (!operation->secret || core->settings.keep_secrets) plan->steps[0].flags = JALI_RING_FLAG_KEEP;
  return plan->size <= ring->dma.buffer_size;
}

/* The code stays in the ring's memory, as after a job that fails the ring loads it again by itself.
 * Its number there is its tag. */
static jali_status keep_code(jali_core* core, jali_ring* ring, jali_step* step) {
  const jali_program* program = core->operation.program;
  unsigned tag = 0;
  while (tag < ring->code_count && (ring->codes[tag].checksum != program->checksum ||
                                    ring->codes[tag].fingerprint != program->fingerprint)) {
    ++tag;
  }
  if (tag == ring->code_count) {
    const jali_image image = core->operation.image;
    const jali_status status = jali_open_image(core, &image, true);
    if (status != JALI_OK) return status;
    const size_t size = jali_whole_lines(step->length);
    if (tag == JALI_RING_CODES || size > ring->data_offset - ring->code_end) {
      finish_all(core, ring);
      tag = 0;
      ring->code_end = JALI_CODE_OFFSET;
    }
    ring->codes[tag] = (jali_code){program->checksum, program->fingerprint, ring->code_end};
    memcpy(ring->memory.data + ring->code_end, jali_instruction(core, 0), step->length);
    jali_ring_flush(ring, ring->code_end, size);
    ring->code_count = tag + 1;
    ring->code_end += size;
  }
  step->offset = ring->codes[tag].offset;
  step->flags |= tag << JALI_RING_TAG_SHIFT;
  return JALI_OK;
}

/* Stretches follow one another around the memory. Waits for jobs to end until there is room. */
static size_t find_room(jali_core* core, jali_ring* ring, size_t size) {
  for (; ring->oldest != ring->tail; finish_oldest(core, ring)) {
    if (jali_next_slot(ring->tail) == ring->oldest) continue;
    const jali_queued* newest = &ring->jobs[(ring->tail + JALI_RING_SLOTS - 1) % JALI_RING_SLOTS];
    const size_t next = newest->offset + newest->size;
    const size_t first = ring->jobs[ring->oldest].offset;
    if (size <= (next > first ? ring->memory.size : first) - next) return next;
    if (next > first && size <= first - ring->data_offset) return ring->data_offset;
  }
  return ring->data_offset;
}

/* Over zeros, which stand for an input that was left out. */
static jali_status gather(const jali_core* core, const jali_plan* plan, uint8_t* memory) {
  const jali_step* step = plan->steps + 1;
  const jali_region* region = regions_of(core);
  for (unsigned left = core->operation.program->region_count; left > 0; --left, ++region) {
    if (region->address >= step->target + step->length) ++step;
    if (!plan->binding->sources[region->port]) continue;
    jali_source source = *plan->binding->sources[region->port];
    uint8_t* to = memory + step->offset + (region->address - step->target);
    if (region->kind == JALI_PORT_LENGTH) {
      jali_put32(to, (uint32_t)source.size);
    } else if (region->kind == JALI_PORT_GIVEN) {
      *to = 1;
    } else if (jali_take(&source, to, (size_t)source.size) != JALI_OK) {
      return JALI_ERROR_READ;
    }
  }
  while (step->kind != JALI_RING_STEP_RUN) ++step;
  jali_source message = core->operation.message;
  return jali_take(&message, memory + step->offset, step->length);
}

static jali_status enqueue(jali_core* core, jali_ring* ring, jali_plan* plan, jali_queued job) {
  jali_status status = keep_code(core, ring, plan->steps);
  if (status != JALI_OK) return status;
  job.size = plan->size;
  job.offset = find_room(core, ring, job.size);
  if (ring->stuck) return JALI_ERROR_DMA;
  for (size_t i = 1; i < plan->count; ++i) plan->steps[i].offset += job.offset;
  memset(ring->memory.data + job.offset, 0, job.size);
  if (plan->binding) status = gather(core, plan, ring->memory.data);
  if (status != JALI_OK) {
    erase(ring, job.offset, job.size);
    return status;
  }
  jali_ring_flush(ring, job.offset, job.size);

  jali_program* program = core->operation.program;
  if (jali_place_program(core) && !program->skips_expansion) {
    plan->steps[0].flags |= JALI_RING_FLAG_IF_ABSENT;
  }
  program->skips_expansion = false;
  plan->steps[0].target = jali_address_of(core, program, 0);
  core->resident = NULL;
  ring->jobs[ring->tail] = job;
  ring->has_jobs = true;
  jali_ring_submit(ring, plan->steps, plan->count);
  return JALI_PENDING;
}

bool jali_queue(jali_core* core, const jali_binding* binding, jali_status* status) {
  jali_ring* ring = jali_ring_of(core->platform);
  if (!ring) return false;
  jali_plan plan;
  plan.binding = binding;
  if (!make_plan(core, ring, &plan)) {
    finish_all(core, ring);
    return false;
  }
  if (ring->stuck) jali_ring_restart(ring);
  jali_request* request = ring->request;
  const jali_queued job = {.status = request ? &request->status : status,
                           .report = request ? &request->report : &core->report,
                           .outputs = core->operation.outputs,
                           .output_count = core->operation.output_count};
  *status = enqueue(core, ring, &plan, job);
  if (!request) finish_all(core, ring);
  return true;
}

jali_status jali_run_many(jali_core* core, jali_request* requests, size_t count) {
  if (count > 0 && !requests) return JALI_ERROR_ARGUMENT;
  jali_ring* ring = jali_ring_of(core->platform);
  core->defer_next = false;
  for (size_t i = 0; i < count; ++i) {
    if (ring) ring->request = &requests[i];
    requests[i].status = jali_run(core, requests[i].image, &requests[i].job);
    requests[i].report = core->report;
  }
  if (ring) {
    ring->request = NULL;
    finish_all(core, ring);
  }
  for (size_t i = 0; i < count; ++i) {
    if (requests[i].status != JALI_OK) return requests[i].status;
  }
  return JALI_OK;
}

/* An operation from its start to its wipe. */
#include "internal.h"

static bool is_usable(const jali_platform* platform) {
  if (!platform || !platform->read || !platform->write || !platform->now) return false;
  const jali_dma* dma = platform->dma;
  return !dma || (dma->buffer && dma->buffer_size >= 256 && dma->max_transfer >= 64 && dma->start &&
                  dma->status && dma->reset);
}

static jali_status check_idle(const jali_core* core) {
  if (!is_usable(core->platform)) return JALI_ERROR_PLATFORM;
  return core->running ? JALI_ERROR_BUSY : JALI_OK;
}

static void clear_report(jali_core* core) { core->report = (jali_report){.detail = ""}; }

static void arm_interrupt(const jali_core* core) {
  jali_write(core, JALI_REG_IRQ_ENABLE,
             core->operation.deferred || core->platform->wait_for_interrupt);
}

/* Returns the state that follows `busy`, or `busy` at the deadline. */
static uint32_t await_state(const jali_core* core, uint32_t busy, uint64_t deadline) {
  const jali_platform* platform = core->platform;
  for (;;) {
    if (platform->wait_for_interrupt && !core->interrupted) {
      platform->wait_for_interrupt(platform->context, deadline);
    }
    const bool late = jali_is_late(core, deadline);
    const uint32_t state = jali_read(core, JALI_REG_STATE);
    if (state != busy || late) return state;
  }
}

/* `state` outlives a command that the bus lost, so only the interrupt shows that it is fresh. */
static bool has_interrupted(const jali_core* core) {
  return jali_read(core, JALI_REG_IRQ_PENDING) != 0 || core->interrupted;
}

static jali_status wipe(jali_core* core) {
  core->resident = NULL;
  core->interrupted = false;
  jali_write(core, JALI_REG_COMMAND, JALI_COMMAND_WIPE);
  const uint32_t state =
      await_state(core, JALI_STATE_WIPING, jali_deadline(core, core->settings.bus_timeout));
  if (state != JALI_STATE_WIPED || !has_interrupted(core)) return JALI_ERROR_WIPE;
  core->resident_is_secret = false;
  return JALI_OK;
}

/* A core of the first release refuses a read of `features`, and an Arm takes that as an abort. */
jali_hardware jali_discover(const jali_platform* platform) {
  enum { SPARE_BIT = 2 };
  void* context = platform->context;
  jali_hardware hardware = {.program_words = JALI_WINDOW_PROGRAM_SIZE / JALI_WORD_BYTES};
  platform->write(context, JALI_REG_IRQ_ENABLE, SPARE_BIT);
  hardware.has_program_base = platform->read(context, JALI_REG_IRQ_ENABLE) == SPARE_BIT;
  platform->write(context, JALI_REG_IRQ_ENABLE, 0);
  if (!hardware.has_program_base) return hardware;
  hardware.features = platform->read(context, JALI_REG_FEATURES);
  hardware.build = platform->read(context, JALI_REG_BUILD);
  hardware.program_words = platform->read(context, JALI_REG_PROGRAM_WORDS);
  hardware.has_lock = hardware.features & JALI_FEATURE_LOCK;
  hardware.locked = hardware.has_lock && platform->read(context, JALI_REG_LOCKED) & 1;
  return hardware;
}

uint32_t jali_await_wipe(const jali_core* core) {
  const uint64_t deadline = jali_deadline(core, core->settings.bus_timeout);
  for (bool late = false;; late = jali_is_late(core, deadline)) {
    const uint32_t state = jali_read(core, JALI_REG_STATE);
    if (state != JALI_STATE_WIPING || late) return state;
  }
}

jali_status jali_init(jali_core* core, const jali_platform* platform, uint64_t timeout) {
  memset(core, 0, sizeof *core);
  clear_report(core);
  core->settings.run_timeout = timeout;
  core->settings.bus_timeout = timeout;
  if (!is_usable(platform)) return JALI_ERROR_PLATFORM;
  if (platform->read(platform->context, JALI_REG_IDENTITY) != JALI_IDENTITY) {
    return JALI_ERROR_IDENTITY;
  }
  if (platform->read(platform->context, JALI_REG_ISA_VERSION) != JALI_ISA_VERSION) {
    return JALI_ERROR_VERSION;
  }

  core->platform = platform;
  core->latest = JALI_KNOWN_PROGRAMS;
  jali_forget_programs(core);
  core->hardware = jali_discover(platform);
  jali_write(core, JALI_REG_COMMAND, JALI_COMMAND_ABORT);
  jali_reset_dma(core);
  const uint32_t state = jali_await_wipe(core);
  if (state == JALI_STATE_WIPING || state == JALI_STATE_ALERT) {
    core->platform = NULL;
    return state == JALI_STATE_ALERT ? JALI_ERROR_ALERT : JALI_ERROR_WIPE;
  }
  jali_write(core, JALI_REG_IRQ_PENDING, 1);
  return JALI_OK;
}

void jali_stop(const jali_core* core) {
  jali_write(core, JALI_REG_COMMAND, JALI_COMMAND_ABORT);
  jali_reset_dma(core);
  if (core->hardware.locked) jali_await_wipe(core);
}

jali_status jali_load(jali_core* core, const jali_image* image) {
  jali_status status = check_idle(core);
  if (status != JALI_OK) return status;
  clear_report(core);
  core->operation = (jali_operation){0};
  status = jali_open_image(core, image, true);
  if (status == JALI_OK && core->hardware.locked) return jali_check_locked(core, NULL);
  if (status != JALI_OK || jali_queue(core, NULL, &status)) return status;
  status = jali_load_code(core);
  if (status != JALI_OK) jali_stop(core);
  jali_clear_buffer(core);
  return status;
}

static bool ended_by_itself(jali_status status) {
  return status == JALI_OK || status == JALI_INVALID || status == JALI_ERROR_FAULT;
}

/* A signature that does not verify leaves a public key where it is. */
static bool keep_key(jali_core* core, jali_status status) {
  jali_key* key = core->operation.key;
  const bool secret = core->operation.secret;
  if (!key || !(status == JALI_OK || (status == JALI_INVALID && !secret && key->core)))
    return false;
  key->core = core;
  core->resident = key;
  core->resident_is_secret = secret;
  return true;
}

static jali_status failed_wipe(const jali_core* core) {
  return core->hardware.has_lock ? jali_confirm(core, JALI_ERROR_WIPE) : JALI_ERROR_WIPE;
}

/* Every operation that has touched the core's data comes here. */
static jali_status end_operation(jali_core* core, jali_status status) {
  const jali_operation* operation = &core->operation;
  core->running = false;
  /* The verdict comes after the outputs, so that it also covers their way out. */
  if (core->hardware.has_lock) status = jali_confirm(core, status);
  if (!ended_by_itself(status)) jali_stop(core);
  if (status == JALI_ERROR_STATE) jali_forget_programs(core); /* it may have lost them too */
  jali_clear_buffer(core);
  const bool keep = keep_key(core, status) || !operation->secret || core->settings.keep_secrets;
  if (!keep && wipe(core) != JALI_OK) status = failed_wipe(core);
  jali_write(core, JALI_REG_IRQ_PENDING, 1);
  return status;
}

/* Of the message's last transfer, which is left to end during the run. */
static jali_dma_status sending(const jali_core* core) {
  const jali_platform* platform = core->platform;
  if (!core->operation.streaming) return JALI_DMA_IDLE;
  return platform->dma->status(platform->context, JALI_TO_CORE);
}

/* Returns the state that ends the run, or `running` at the deadline or if the engine has failed.
 * That raises no interrupt, so while the engine is busy a sleep lasts no longer than the wait so
 * far. */
static uint32_t await_end(const jali_core* core) {
  const uint64_t deadline = core->operation.deadline;
  const uint64_t began = core->operation.streaming ? jali_now(core) : 0;
  for (bool busy = core->operation.streaming; busy;) {
    const uint64_t now = jali_now(core);
    const uint64_t wake = jali_after(now, now - began);
    const uint32_t state = await_state(core, JALI_STATE_RUNNING, wake < deadline ? wake : deadline);
    if (state != JALI_STATE_RUNNING || wake >= deadline) return state;
    const jali_dma_status status = sending(core);
    if (status == JALI_DMA_FAILED) return state;
    busy = status == JALI_DMA_BUSY;
  }
  return await_state(core, JALI_STATE_RUNNING, deadline);
}

static bool is_pause(uint32_t state) {
  return state == JALI_STATE_WANTS_INPUT || state == JALI_STATE_HAS_OUTPUT ||
         state == JALI_STATE_WANTS_MESSAGE;
}

/* Sets `state` to the first that is no pause. */
static jali_status serve_run(jali_core* core, uint32_t* state) {
  jali_status status = JALI_OK;
  while (status == JALI_OK) {
    *state = await_end(core);
    /* An engine that fails may still send something, so the result would be of another message. */
    if (sending(core) == JALI_DMA_FAILED) return JALI_ERROR_DMA;
    if (core->operation.streaming) jali_reset_dma(core);
    core->operation.streaming = false;
    if (!is_pause(*state)) break;
    if (jali_is_late(core, core->operation.deadline)) return JALI_ERROR_TIMEOUT;
    status = has_interrupted(core) ? jali_serve_pause(core, *state) : JALI_ERROR_STATE;
  }
  return status;
}

static jali_status await_run(jali_core* core) {
  uint32_t state = 0;
  const jali_status status = serve_run(core, &state);
  if (status != JALI_OK) return status;
  if (state == JALI_STATE_RUNNING) return JALI_ERROR_TIMEOUT;
  if (state == JALI_STATE_WIPING && core->hardware.locked) state = jali_await_wipe(core);
  const bool halted = state == JALI_STATE_OK || state == JALI_STATE_INVALID;
  if ((!halted && state != JALI_STATE_FAULT) || !has_interrupted(core)) return JALI_ERROR_STATE;

  core->report.cycles = jali_read(core, JALI_REG_CYCLES);
  if (halted) return state == JALI_STATE_OK ? jali_check_sent(core) : JALI_INVALID;
  core->report.fault_cause = jali_read(core, JALI_REG_FAULT_CAUSE);
  core->report.fault_pc = jali_read(core, JALI_REG_FAULT_PC);
  return JALI_ERROR_FAULT;
}

jali_status jali_finish(jali_core* core) {
  if (!core->running) return JALI_ERROR_IDLE;
  const jali_operation* operation = &core->operation;
  jali_status status = await_run(core);
  const bool fetches = status == JALI_OK;
  if (fetches) status = jali_read_outputs(core);
  if (operation->conclude) status = operation->conclude(core, status);
  status = end_operation(core, status);
  if (status == JALI_OK) return status;

  /* Only this call serves pauses, so the caller has not seen a piece of what it takes back. */
  if (operation->send_to && operation->sent > 0) {
    jali_erase(operation->send_to, operation->ports[operation->program->sent].size);
  }
  for (size_t i = 0; fetches && i < operation->output_count; ++i) {
    jali_erase(operation->outputs[i].data, operation->outputs[i].size);
  }
  return status;
}

jali_status jali_enter(jali_core* core) {
  const bool deferred = core->defer_next;
  bool (*const rewind)(void*) = core->rewind_next;
  core->defer_next = false;
  core->rewind_next = NULL;
  const jali_status status = check_idle(core);
  if (status != JALI_OK) return status;
  clear_report(core);
  core->operation = (jali_operation){.deferred = deferred, .rewind = rewind};
  return JALI_OK;
}

jali_status jali_perform(jali_core* core, const jali_image* image, const jali_job* job) {
  jali_binding binding;
  jali_status status = jali_open_image(core, image, false);
  if (status == JALI_OK) status = jali_check_job(core, job, &binding);
  if (status == JALI_OK && core->hardware.locked) status = jali_check_locked(core, &binding);
  if (status != JALI_OK) return status;

  jali_operation* operation = &core->operation;
  const bool warm = jali_is_warm(core);
  operation->secret = !(job->flags & JALI_NO_SECRETS) || (warm && core->resident_is_secret);
  if (jali_queue(core, &binding, &status)) return status;
  status = jali_load_code(core);
  if (status == JALI_OK && warm && !core->resident) {
    jali_clear_buffer(core);
    return JALI_ERROR_NOT_RESIDENT; /* its image has changed */
  }
  core->resident = NULL;
  arm_interrupt(core);
  /* No other program gets to see a secret key that was left for later. */
  if (status == JALI_OK && core->resident_is_secret && !warm) {
    status = wipe(core);
    jali_write(core, JALI_REG_IRQ_PENDING, 1);
  }
  if (status == JALI_OK) {
    jali_select_program(core);
    status = jali_write_inputs(core, &binding);
  }
  if (status == JALI_OK) {
    /* A piecewise input shares the message's stream, so such a program asks for its message. */
    status = jali_launch(core, core->settings.serial ? JALI_COMMAND_RUN_SERIAL : JALI_COMMAND_RUN,
                         operation->program->received == JALI_NO_PORT);
  }
  if (status != JALI_OK) return end_operation(core, status);
  return operation->deferred ? JALI_PENDING : jali_finish(core);
}

jali_status jali_run(jali_core* core, const jali_image* image, const jali_job* job) {
  const jali_status status = jali_enter(core);
  return status == JALI_OK ? jali_perform(core, image, job) : status;
}

void jali_defer(jali_core* core) { core->defer_next = true; }

void jali_allow_rewind(jali_core* core, bool (*rewind)(void* context)) {
  core->rewind_next = rewind;
}

jali_status jali_start(jali_core* core, const jali_image* image, const jali_job* job) {
  jali_defer(core);
  return jali_run(core, image, job);
}

bool jali_handle_interrupt(jali_core* core) {
  if (!core->platform || jali_read(core, JALI_REG_IRQ_PENDING) == 0) return false;
  const bool running = core->running;
  core->interrupted = true;
  jali_write(core, JALI_REG_IRQ_PENDING, 1);
  (void)jali_read(core, JALI_REG_IRQ_PENDING); /* a posted write must land before we return */
  return running;
}

bool jali_ready(jali_core* core) {
  return !core->running || core->interrupted || jali_is_late(core, core->operation.deadline) ||
         jali_read(core, JALI_REG_STATE) != JALI_STATE_RUNNING || sending(core) == JALI_DMA_FAILED;
}

jali_status jali_abort(jali_core* core) {
  return core->running ? end_operation(core, JALI_ERROR_ABORTED) : JALI_ERROR_IDLE;
}

jali_status jali_wipe(jali_core* core) {
  jali_status status = check_idle(core);
  if (status != JALI_OK) return status;
  core->operation = (jali_operation){0};
  arm_interrupt(core);
  status = wipe(core) == JALI_OK ? JALI_OK : failed_wipe(core);
  jali_write(core, JALI_REG_IRQ_PENDING, 1);
  return status;
}

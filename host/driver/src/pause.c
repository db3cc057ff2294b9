/* Serves a run that has paused, to move a piece of a piecewise port or to get its message again. */
#include "internal.h"

static jali_status refuse_piece(jali_core* core, unsigned port, const char* detail) {
  if (port != JALI_NO_PORT) return jali_refuse_port(core, JALI_ERROR_STREAM, port, detail);
  return jali_refuse(core, JALI_ERROR_STREAM, NULL, "the program has no piecewise port for that");
}

static uint32_t size_of(const jali_core* core, unsigned port) {
  return port == JALI_NO_PORT ? 0 : core->operation.ports[port].size;
}

static jali_status give_piece(jali_core* core, uint32_t address, uint32_t size) {
  jali_operation* operation = &core->operation;
  const unsigned port = operation->program->received;
  if (size > size_of(core, port) - operation->received) {
    return refuse_piece(core, port, "the program receives more than the input has");
  }
  operation->received += size;
  return jali_write_memory(core, address, &operation->to_receive, size);
}

static jali_status take_piece(jali_core* core, uint32_t address, uint32_t size) {
  jali_operation* operation = &core->operation;
  const unsigned port = operation->program->sent;
  const uint32_t offset = operation->sent;
  if (size > size_of(core, port) - offset) {
    return refuse_piece(core, port, "the program sends more than the output has");
  }
  operation->sent += size;
  return operation->send_to ? jali_read_memory(core, address, operation->send_to + offset, size)
                            : JALI_OK;
}

static jali_status rewind_message(jali_core* core) {
  const jali_operation* operation = &core->operation;
  if (!operation->message.read || !operation->message_begun) return JALI_OK;
  if (!operation->rewind) {
    return jali_refuse(core, JALI_ERROR_READ, NULL,
                       "the program reads its message twice, and this one cannot be read again");
  }
  return operation->rewind(operation->message.context) ? JALI_OK : JALI_ERROR_READ;
}

jali_status jali_serve_pause(jali_core* core, uint32_t state) {
  jali_status status = JALI_OK;
  if (state == JALI_STATE_WANTS_MESSAGE) {
    status = rewind_message(core);
  } else {
    const uint32_t address = jali_read(core, JALI_REG_TRANSFER_ADDRESS);
    const uint32_t size = jali_read(core, JALI_REG_TRANSFER_LENGTH);
    status = state == JALI_STATE_WANTS_INPUT ? give_piece(core, address, size)
                                             : take_piece(core, address, size);
  }
  if (status != JALI_OK) return status;
  return jali_launch(core, JALI_COMMAND_RESUME, state == JALI_STATE_WANTS_MESSAGE);
}

jali_status jali_check_sent(jali_core* core) {
  const unsigned port = core->operation.program->sent;
  if (core->operation.sent == size_of(core, port)) return JALI_OK;
  return refuse_piece(core, port, "the program has sent less than the output has");
}

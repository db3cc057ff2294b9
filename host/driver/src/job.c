/* Matches a job to the ports of the open image. */
#include "internal.h"

jali_status jali_refuse(jali_core* core, jali_status status, const char* port, const char* detail) {
  jali_report* report = &core->report;
  memset(report->port, 0, sizeof report->port);
  for (size_t i = 0; port && port[i] != '\0' && i + 1 < sizeof report->port; ++i) {
    report->port[i] = port[i];
  }
  report->detail = detail;
  return status;
}

jali_status jali_refuse_port(jali_core* core, jali_status status, unsigned index,
                             const char* detail) {
  const jali_known_port* port = &core->operation.ports[index];
  jali_refuse(core, status, NULL, detail);
  memcpy(core->report.port, core->operation.image.bytes + port->name_at,
         jali_min(port->name_size, sizeof core->report.port - 1));
  return status;
}

static const jali_known_port* port_named(const jali_core* core, const char* name, unsigned first,
                                         unsigned end) {
  if (!name) return NULL;
  uint32_t start = 0;
#pragma GCC unroll 4
  for (unsigned i = 0; i < 4; ++i) {
    if (name[i] == '\0') break;
    start |= (uint32_t)(uint8_t)name[i] << 8 * i;
  }
  const jali_operation* operation = &core->operation;
  const jali_known_port* const after = operation->ports + end;
  for (const jali_known_port* port = operation->ports + first; port != after; ++port) {
    if (port->name_start != start) continue;
    if (port->name_size < 4 ||
        jali_is_name(name, operation->image.bytes + port->name_at, port->name_size)) {
      return port;
    }
  }
  return NULL;
}

const jali_known_port* jali_output_port(const jali_core* core, const char* name) {
  const jali_program* program = core->operation.program;
  return port_named(core, name, program->input_count, program->port_count);
}

const char jali_whole_port = 0;

static const char* input_problem(const jali_binding* binding, const jali_source* source,
                                 const jali_known_port* port, size_t index) {
  if (binding->sources[index]) return "the input is given twice";
  if (source->size > 0 && !source->data && !source->read) return "the input is a null pointer";
  if (!(port->flags & JALI_PORT_STREAM)) return NULL;
  if (source->size > UINT32_MAX) return "a message has at most 4294967295 bytes";
  return binding->has_message ? "a run takes one message" : NULL;
}

static jali_status bind_input(jali_core* core, const jali_input* input, jali_binding* binding) {
  jali_operation* operation = &core->operation;
  const jali_source* source = &input->source;
  const jali_known_port* port = port_named(core, input->name, 0, operation->program->input_count);
  if (!port) {
    return jali_refuse(core, JALI_ERROR_ARGUMENT, input->name, "the program has no such input");
  }
  if (source->context == &jali_whole_port) {
    binding->whole[binding->whole_count] = jali_bytes(source->data, port->size);
    source = &binding->whole[binding->whole_count++];
  }
  const size_t index = (size_t)(port - operation->ports);
  const char* problem = input_problem(binding, source, port, index);
  if (problem) return jali_refuse(core, JALI_ERROR_ARGUMENT, input->name, problem);

  if (port->flags & JALI_PORT_STREAM) {
    binding->has_message = true;
    operation->message = *source;
  } else if (source->size < port->min_size || source->size > port->size) {
    return jali_refuse(core,
                       port->flags & JALI_PORT_REJECT_LENGTH ? JALI_INVALID : JALI_ERROR_ARGUMENT,
                       input->name, "the input has the wrong size");
  }
  if (port->flags & JALI_PORT_PIECEWISE) operation->to_receive = *source;
  binding->sources[index] = source;
  binding->given |= (uint64_t)1 << index;
  return JALI_OK;
}

static const char* bind_output(jali_core* core, size_t index) {
  jali_operation* operation = &core->operation;
  const jali_output* output = &operation->outputs[index];
  const jali_known_port* port = jali_output_port(core, output->name);
  if (!port) return "the program has no such output";
  if (!output->data) return "the output is a null pointer";
  if (operation->outputs == operation->own_outputs) operation->own_outputs[index].size = port->size;
  if (output->size != port->size) return "the output has the wrong size";
  if (index < JALI_OWN_OUTPUTS) operation->output_ports[index] = port;
  if (port->flags & JALI_PORT_PIECEWISE) {
    if (operation->send_to) return "the output is given twice";
    operation->send_to = output->data;
    return NULL;
  }
  const uint32_t end = port->address + port->size;
  if (operation->output_bytes == 0 || port->address < operation->outputs_start) {
    operation->outputs_start = port->address;
  }
  if (end > operation->outputs_end) operation->outputs_end = end;
  operation->output_bytes += port->size;
  return NULL;
}

static bool is_a_combination(const jali_core* core, uint64_t given) {
  const jali_program* program = core->operation.program;
  jali_reader reader = {.at = core->operation.image.bytes + program->combinations_at,
                        .left = program->size - program->combinations_at};
  const unsigned combinations = jali_next_byte(&reader);
  const uint64_t chosen = given & program->alternatives;
  const uint64_t lacking = program->required & ~given;
  for (unsigned i = 0; i < combinations; ++i) {
    const uint64_t members = jali_next_combination(&reader);
    if (!(chosen & ~members) && !(lacking & members)) return true;
  }
  return combinations == 0;
}

static jali_status check_completeness(jali_core* core, uint64_t given) {
  jali_program* program = core->operation.program;
  if (given != 0 && given == program->accepted) return JALI_OK;
  const uint64_t missing = program->required & ~program->alternatives & ~given;
  if (missing != 0) {
    unsigned index = 0;
    while (!(missing >> index & 1)) ++index;
    return jali_refuse_port(core, JALI_ERROR_ARGUMENT, index, "the input is missing");
  }
  if (!is_a_combination(core, given)) {
    return jali_refuse(core, JALI_ERROR_ARGUMENT, NULL, "these inputs do not go together");
  }
  program->accepted = given;
  return JALI_OK;
}

jali_status jali_check_job(jali_core* core, const jali_job* job, jali_binding* binding) {
  jali_operation* operation = &core->operation;
  if (!job || (job->input_count > 0 && !job->inputs) || (job->output_count > 0 && !job->outputs)) {
    return jali_refuse(core, JALI_ERROR_ARGUMENT, NULL, "the job has a null pointer");
  }
  operation->outputs = job->outputs;
  operation->output_count = job->output_count;
  for (size_t i = 0; i < job->output_count; ++i) {
    const char* problem = bind_output(core, i);
    if (problem) return jali_refuse(core, JALI_ERROR_ARGUMENT, job->outputs[i].name, problem);
  }

  memset(binding, 0, sizeof *binding);
  jali_status status = operation->key ? bind_input(core, &operation->key_input, binding) : JALI_OK;
  for (size_t i = 0; i < job->input_count && status == JALI_OK; ++i) {
    status = bind_input(core, &job->inputs[i], binding);
  }
  if (status == JALI_OK) status = check_completeness(core, binding->given);
  return status == JALI_OK ? jali_check_prehash(core, binding) : status;
}

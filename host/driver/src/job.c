#include "internal.h"

typedef uint64_t input_set; /* a bit for each input, by its index */

jali_status jali_refuse(jali_core* core, jali_status status, const char* port, const char* detail) {
  jali_report* report = &core->report;
  memset(report->port, 0, sizeof report->port);
  for (size_t i = 0; port && port[i] != '\0' && i + 1 < sizeof report->port; ++i) {
    report->port[i] = port[i];
  }
  report->detail = detail;
  return status;
}

const jali_input* jali_input_for(const jali_core* core, const jali_job* job,
                                 const jali_port* port) {
  if (jali_is_named(port, core->operation.key_input.name)) return &core->operation.key_input;
  for (size_t i = 0; i < job->input_count; ++i) {
    if (jali_is_named(port, job->inputs[i].name)) return &job->inputs[i];
  }
  return NULL;
}

static const char* input_problem(const jali_core* core, const jali_job* job,
                                 const jali_input* input, const jali_port* port) {
  const jali_source* source = &input->source;
  if (jali_input_for(core, job, port) != input) return "the input is given twice";
  if (source->size > 0 && !source->data && !source->read) return "the input is a null pointer";
  const bool too_long = port->flags & JALI_PORT_STREAM && source->size > UINT32_MAX;
  return too_long ? "a message has at most 4294967295 bytes" : NULL;
}

static jali_status check_inputs(jali_core* core, const jali_image* image, const jali_job* job,
                                jali_source* message) {
  bool has_message = false;
  for (size_t i = 0; i < job->input_count; ++i) {
    const jali_input* input = &job->inputs[i];
    jali_port port;
    if (!jali_find_port(image, input->name, &port) || !port.is_input) {
      return jali_refuse(core, JALI_ERROR_ARGUMENT, input->name, "the program has no such input");
    }
    const char* problem = input_problem(core, job, input, &port);
    if (problem) return jali_refuse(core, JALI_ERROR_ARGUMENT, input->name, problem);

    if (port.flags & JALI_PORT_STREAM) {
      if (has_message) {
        return jali_refuse(core, JALI_ERROR_ARGUMENT, input->name, "a run takes one message");
      }
      has_message = true;
      *message = input->source;
    } else if (input->source.size < port.min_size || input->source.size > port.size) {
      return jali_refuse(core,
                         port.flags & JALI_PORT_REJECT_LENGTH ? JALI_INVALID : JALI_ERROR_ARGUMENT,
                         input->name, "the input has the wrong size");
    }
  }
  return JALI_OK;
}

static jali_status check_outputs(jali_core* core, const jali_image* image, const jali_job* job) {
  for (size_t i = 0; i < job->output_count; ++i) {
    const jali_output* output = &job->outputs[i];
    const char* problem = NULL;
    jali_port port;
    if (!jali_find_port(image, output->name, &port) || port.is_input) {
      problem = "the program has no such output";
    } else if (!output->data) {
      problem = "the output is a null pointer";
    } else if (output->size != port.size) {
      problem = "the output has the wrong size";
    }
    if (problem) return jali_refuse(core, JALI_ERROR_ARGUMENT, output->name, problem);
  }
  return JALI_OK;
}

static input_set next_combination(jali_reader* reader) {
  input_set members = 0;
  for (unsigned left = jali_next_byte(reader); left > 0; --left) {
    members |= (input_set)1 << jali_next_byte(reader);
  }
  return members;
}

static jali_status check_completeness(jali_core* core, const jali_image* image,
                                      const jali_job* job) {
  input_set given = 0;
  input_set lacking = 0;
  jali_port port;
  jali_reader reader = jali_ports(image);
  while (jali_next_port(&reader, &port)) {
    if (!port.is_input) continue;
    if (jali_input_for(core, job, &port)) {
      given |= (input_set)1 << port.index;
    } else if (!(port.flags & JALI_PORT_OPTIONAL)) {
      lacking |= (input_set)1 << port.index;
    }
  }

  const unsigned combinations = jali_next_byte(&reader);
  jali_reader again = reader;
  input_set alternatives = 0;
  for (unsigned i = 0; i < combinations; ++i) alternatives |= next_combination(&reader);
  bool accepted = combinations == 0;
  for (unsigned i = 0; i < combinations; ++i) {
    const input_set members = next_combination(&again);
    if (!(given & alternatives & ~members) && !(lacking & members)) accepted = true;
  }

  for (reader = jali_ports(image); jali_next_port(&reader, &port);) {
    if (!((lacking & ~alternatives) >> port.index & 1)) continue;
    memcpy(core->report.port, port.name, jali_min(port.name_size, sizeof core->report.port - 1));
    core->report.detail = "the input is missing";
    return JALI_ERROR_ARGUMENT;
  }
  if (accepted) return JALI_OK;
  return jali_refuse(core, JALI_ERROR_ARGUMENT, NULL, "these inputs do not go together");
}

jali_status jali_check_job(jali_core* core, const jali_image* image, const jali_job* job,
                           jali_source* message) {
  if (!job || (job->input_count > 0 && !job->inputs) || (job->output_count > 0 && !job->outputs)) {
    return jali_refuse(core, JALI_ERROR_ARGUMENT, NULL, "the job has a null pointer");
  }
  jali_status status = check_outputs(core, image, job);
  if (status == JALI_OK) status = check_inputs(core, image, job, message);
  if (status == JALI_OK) status = check_completeness(core, image, job);
  return status;
}

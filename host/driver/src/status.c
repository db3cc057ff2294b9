#include "jali/driver.h"

const char* jali_status_text(jali_status status) {
  switch (status) {
    case JALI_OK:
      return "ok";
    case JALI_INVALID:
      return "the program found its input invalid";
    case JALI_PENDING:
      return "the operation has started, and is not finished";
    case JALI_ERROR_PLATFORM:
      return "the platform is missing or incomplete, or jali_init did not succeed";
    case JALI_ERROR_IDENTITY:
      return "the device is not a Jali core";
    case JALI_ERROR_VERSION:
      return "the core or the image has another instruction set than the driver";
    case JALI_ERROR_IMAGE:
      return "the image is damaged";
    case JALI_ERROR_ARGUMENT:
      return "the inputs or outputs do not suit the program";
    case JALI_ERROR_BUSY:
      return "another operation is pending";
    case JALI_ERROR_IDLE:
      return "no operation is pending";
    case JALI_ERROR_READ:
      return "an input could not be read";
    case JALI_ERROR_FAULT:
      return "the program trapped";
    case JALI_ERROR_TIMEOUT:
      return "the program did not halt in time";
    case JALI_ERROR_ABORTED:
      return "the operation was aborted";
    case JALI_ERROR_DMA:
      return "the DMA engine failed";
    case JALI_ERROR_TRANSFER:
      return "a transfer did not end in time";
    case JALI_ERROR_STATE:
      return "the core did not finish its run: something reset or stopped it";
    case JALI_ERROR_WIPE:
      return "the wipe did not end, so the core may still hold secrets";
    case JALI_ERROR_NOT_RESIDENT:
      return "the key is no longer in the core";
    case JALI_ERROR_UNSUPPORTED:
      return "the program needs more than this core has";
    case JALI_ERROR_STREAM:
      return "the program's pieces do not add up to its piecewise port";
    case JALI_ERROR_LOCKED:
      return "the core is locked to other programs or another key";
    case JALI_ERROR_ALERT:
      return "the core has raised its alert and wiped itself, and needs a reset";
  }
  return "unknown status";
}

// A machine with no sound device is no error, but these libraries report it as many, on standard error.
// Someone who sets ALSOFT_LOGLEVEL gets all their messages.
#pragma once

namespace tercet::detail {

// It changes the environment, so it is for before other threads start.
void quietOpenAl();

// Before a device is opened.
void quietAlsa();

}  // namespace tercet::detail

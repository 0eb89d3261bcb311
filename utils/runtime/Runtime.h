// What the runtime's files share.

#pragma once

/// Weak, so that a program may define some of the library's functions and call the rest.
#define REPLACEABLE __attribute__((weak))

/// Exports the static function BODY as NAME and as _sysy_NAME.
#define EXPORT(NAME, BODY)                                                                         \
  extern __typeof__(BODY) NAME REPLACEABLE __attribute__((alias(#BODY)));                          \
  extern __typeof__(BODY) _sysy_##NAME REPLACEABLE __attribute__((alias(#BODY)))

/// Prints the timers; runs at exit.
__attribute__((visibility("hidden"))) void _sysy_report(void);

/// Makes the linker take the report at exit along with the file that says this.
#define REPORT_AT_EXIT __attribute__((used)) static void (*const Report)(void) = _sysy_report

// What the runtime's files share.

#pragma once

/// Weak, so that a program may define some of the library's functions and call the rest.
#define REPLACEABLE [[gnu::weak]]

/// Exports the static function BODY as NAME and as _sysy_NAME.
#define EXPORT(NAME, BODY)                                                                         \
  REPLACEABLE [[gnu::alias(#BODY)]] extern typeof(BODY) NAME;                                      \
  REPLACEABLE [[gnu::alias(#BODY)]] extern typeof(BODY) _sysy_##NAME

/// Prints the timers; runs at exit.
[[gnu::visibility("hidden")]] void _sysy_report();

/// Makes the linker take the report at exit along with the file that says this.
#define REPORT_AT_EXIT [[gnu::used]] static void (*const Report)() = _sysy_report

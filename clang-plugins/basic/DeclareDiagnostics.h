// Turns a folder's table of messages into constants in sysu::diag. Include it once for each table:
//
//   #define SYSU_DIAGNOSTICS "sema/Diagnostics.def"
//   #include "basic/DeclareDiagnostics.h"
//
// The table has these lines, which make diag::err_name, fatal_name, warn_name and note_name:
//
//   ERROR(name, "text")    FATAL(name, "text")    NOTE(name, "text")
//   WARNING(name, "group", Default | All | Extra | Off | Error, "text")
//
// In a text, %0 is the first argument; %select{a|b}0 chooses by it; %s0 is "s" unless it is 1;
// %ordinal0 is "1st"; and %% is a percent sign.

#include "basic/Diagnostics.h"

#define ERROR(Name, Text) inline constexpr DiagnosticInfo err_##Name{Severity::Error, Text};
#define FATAL(Name, Text) inline constexpr DiagnosticInfo fatal_##Name{Severity::Fatal, Text};
#define NOTE(Name, Text) inline constexpr DiagnosticInfo note_##Name{Severity::Note, Text};
#define WARNING(Name, Group, Set, Text)                                                            \
  inline constexpr DiagnosticInfo warn_##Name{Severity::Warning, Text, Group, WarningSet::Set};

#ifdef SYSU_DIAGNOSTICS
namespace sysu::diag {
#include SYSU_DIAGNOSTICS
} // namespace sysu::diag
#endif

#undef ERROR
#undef FATAL
#undef NOTE
#undef WARNING
#undef SYSU_DIAGNOSTICS

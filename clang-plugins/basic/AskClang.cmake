# Writes what Clang knows of each target, as C++ initialisers for Target.cpp: its triple, where it
# looks for headers, the macros that it predefines, and how each option changes them.
#
#   cmake -DCLANG=clang-22 -DOUTPUT=TargetFacts.inc -P AskClang.cmake

cmake_minimum_required(VERSION 4.4)

set(options -std=c89 -std=gnu89 -std=c99 -std=gnu99 -std=c11 -std=gnu11 -std=c17
  -O2 -Os -fPIC -fno-pic -ffast-math -fsigned-char -funsigned-char)

# These promise vector intrinsics, or types and languages that we do not have. Without them a
# program takes its portable path. The rest stay, __clang__ too: the system's headers must read
# as they do to Clang.
set(unsupported __MMX__ __SSE__ __SSE2__ __FXSR__ __ARM_NEON __ARM_ACLE __riscv_v_intrinsic
  __SEG_ __seg_ __FLOAT128__ __SIZEOF_FLOAT128__ __FLT16_ __BITINT_ __STDC_EMBED_
  __GCC_ASM_FLAG_OUTPUTS__ __PRAGMA_REDEFINE_EXTNAME __CONSTANT_CFSTRINGS__ __OBJC __OPENCL
  __MEMORY_SCOPE_)
list(JOIN unsupported "|" unsupported)

# Sets `macros` to the list of #define lines, and `log` to what -v says.
function(ask_clang)
  execute_process(
    COMMAND "${CLANG}" ${ARGN} -E -dM -v -xc /dev/null
    OUTPUT_VARIABLE text ERROR_VARIABLE log COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "[^\n]+" macros "${text}")
  list(FILTER macros EXCLUDE REGEX "^#define (${unsupported})")
  return(PROPAGATE macros log)
endfunction()

function(append_text lines)
  list(TRANSFORM lines APPEND "\n")
  list(JOIN lines "" text)
  string(APPEND facts "R\"text(${text})text\"")
  return(PROPAGATE facts)
endfunction()

unset(ENV{CPATH})
unset(ENV{C_INCLUDE_PATH})
execute_process(COMMAND "${CLANG}" -dumpmachine
  OUTPUT_VARIABLE host OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)

foreach(arch IN ITEMS x86_64 aarch64 riscv64)
  set(triple "${arch}-unknown-linux-gnu")
  if(host MATCHES "^${arch}-.*linux")
    set(triple "${host}")
  endif()
  ask_clang(--target=${triple})
  set(base "${macros}")

  string(REGEX MATCH "<\\.\\.\\.> search starts here:\n(.*)End of search" paths "${log}")
  string(REGEX REPLACE " ([^\n]+)\n" "\"\\1\", " paths "${CMAKE_MATCH_1}")
  string(APPEND facts "constexpr StringLiteral Paths_${arch}[] = {${paths}};\n")

  string(APPEND facts "constexpr OptionMacros Options_${arch}[] = {\n")
  foreach(option IN LISTS options)
    ask_clang(--target=${triple} ${option})
    set(removed "${base}")
    list(REMOVE_ITEM removed ${macros})
    list(REMOVE_ITEM macros ${base})
    list(TRANSFORM removed REPLACE "^#define ([A-Za-z0-9_]+).*" "#undef \\1")
    list(PREPEND macros ${removed})
    string(APPEND facts "{\"${option}\", ")
    append_text("${macros}")
    string(APPEND facts "},\n")
  endforeach()

  string(APPEND facts "};\nconstexpr TargetFacts Facts_${arch} = ")
  string(APPEND facts "{\"${triple}\", Paths_${arch}, Options_${arch}, ")
  append_text("${base}")
  string(APPEND facts "};\n")
endforeach()

file(WRITE "${OUTPUT}" "${facts}")

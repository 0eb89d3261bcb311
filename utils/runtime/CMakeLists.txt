# The library that compiled programs call: libsysy.a and libsysy.so for each target, and its headers.
# LLVM's own Clang builds it, since that one compiler knows every target.

file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/include" "${PROJECT_BINARY_DIR}/include" SYMBOLIC)

set(sources Input Output Posix Timers)
set(flags -std=c23 -O2 -fPIC -fno-builtin -nostdlibinc "-I${CMAKE_CURRENT_SOURCE_DIR}/include"
  -Wall -Wextra $<$<BOOL:${SYSU_WERROR}>:-Werror>)

# A linker takes an archive's member whole, and the other functions in it would then hide those of
# a shared library of the user's. So each function gets a copy of its object that exports it alone.
# The timers share their state, and so stay together.
set(functions_of_Input getint getch getfloat getarray getfarray)
set(functions_of_Output putint putch putfloat putarray putfarray putf)
set(functions_of_Posix getchar putchar puts atoi exit strlen strcmp close read write lseek64 fork
  getpid getppid open fcntl)

# Archives the runtime for TRIPLE as lib/FOLDER/libsysy.a, and sets `objects` to its object files.
function(sysu_runtime triple folder)
  set(work "${CMAKE_CURRENT_BINARY_DIR}/${triple}")
  file(MAKE_DIRECTORY "${work}" "${PROJECT_BINARY_DIR}/lib/${folder}")
  set(objects)
  set(members Timers.o)
  set(split)
  foreach(source IN LISTS sources)
    set(object "${work}/${source}.o")
    add_custom_command(OUTPUT "${object}"
      COMMAND "${SYSU_CLANG}" --target=${triple} ${flags} -MD -MF "${object}.d"
        -c "${CMAKE_CURRENT_SOURCE_DIR}/${source}.c" -o "${object}"
      DEPENDS ${source}.c DEPFILE "${object}.d" COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND objects "${object}")
    foreach(name IN LISTS functions_of_${source})
      list(APPEND members ${name}.o)
      list(APPEND split COMMAND "${LLVM_TOOLS_BINARY_DIR}/llvm-objcopy"
        -G ${name} -G _sysy_${name} -G sysu_${name} ${source}.o ${name}.o)
    endforeach()
  endforeach()

  set(archive "${PROJECT_BINARY_DIR}/lib/${folder}/libsysy.a")
  add_custom_command(OUTPUT "${archive}" ${split}
    COMMAND "${CMAKE_COMMAND}" -E rm -f "${archive}"
    COMMAND "${LLVM_TOOLS_BINARY_DIR}/llvm-ar" rcs "${archive}" ${members}
    DEPENDS ${objects} WORKING_DIRECTORY "${work}" VERBATIM)
  set(libraries ${libraries} "${archive}" PARENT_SCOPE)
  set(objects ${objects} PARENT_SCOPE)
endfunction()

foreach(arch IN ITEMS x86_64 aarch64 riscv64)
  if(NOT arch STREQUAL CMAKE_SYSTEM_PROCESSOR)
    sysu_runtime(${arch}-linux-gnu ${arch}-linux-gnu)
  endif()
endforeach()

sysu_runtime(${CMAKE_SYSTEM_PROCESSOR}-linux-gnu .)
set(shared "${PROJECT_BINARY_DIR}/lib/libsysy.so")
add_custom_command(OUTPUT "${shared}"
  COMMAND "${SYSU_CLANG}" -shared -Wl,-soname,libsysy.so ${objects} -o "${shared}"
  DEPENDS ${objects} VERBATIM)

add_custom_target(sysy ALL DEPENDS ${libraries} "${shared}")

# How programs link. On a small file, starting up is most of a compiler's time, and loading shared
# libraries is most of that; so a program takes LLVM's archives and, where it can, libc's too.

include(CheckCXXSourceCompiles)
include(CMakePushCheckState)

option(SYSU_STATIC "Link the programs with no shared library, if the system has the archives" ON)
if(SYSU_STATIC)
  cmake_push_check_state(RESET)
  set(CMAKE_REQUIRED_LIBRARIES -static z zstd)
  check_cxx_source_compiles("int main() {}" SYSU_CAN_LINK_STATICALLY)
  cmake_pop_check_state()
endif()

if(SYSU_STATIC AND SYSU_CAN_LINK_STATICALLY)
  # LLVM names these as shared libraries, along with Z3, which nothing here calls.
  set_property(TARGET LLVMSupport PROPERTY INTERFACE_LINK_LIBRARIES LLVMDemangle z zstd)
  set(SYSU_PROGRAM_LINK_OPTIONS -static)
else()
  set(SYSU_PROGRAM_LINK_OPTIONS LINKER:--as-needed)
endif()

# Sets `closure` to the libraries given and all that they use, each before those that it uses.
function(sysu_closure)
  set(all)
  foreach(library IN LISTS ARGN)
    get_property(used TARGET ${library} PROPERTY INTERFACE_LINK_LIBRARIES)
    list(FILTER used INCLUDE REGEX "^sysu")
    sysu_closure(${used})
    list(REMOVE_ITEM all ${library} ${closure})
    list(APPEND all ${library} ${closure})
  endforeach()
  set(closure ${all} PARENT_SCOPE)
endfunction()

# sysu_program(NAME USES library... {LLVM component... | SHARED_LLVM} SOURCES file...)
function(sysu_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "SHARED_LLVM" "" "USES;LLVM;SOURCES")
  list(TRANSFORM arg_LLVM PREPEND LLVM)
  # Linked with its archives, LLVM would take our instrumented copies of its allocators.
  if(SYSU_SANITIZE)
    set(arg_LLVM "")
    set(arg_SHARED_LLVM ON)
  endif()
  add_executable(${name} ${arg_SOURCES})
  # The project's libraries name none of LLVM's, so GNU ld must be given all of them first.
  sysu_closure(${arg_USES})
  target_link_libraries(${name} PRIVATE ${closure} ${arg_LLVM})
  if(arg_SHARED_LLVM)
    target_link_libraries(${name} PRIVATE LLVM)
  else()
    target_link_options(${name} PRIVATE ${SYSU_PROGRAM_LINK_OPTIONS})
  endif()
  target_precompile_headers(${name} REUSE_FROM sysuPchSupport)
endfunction()

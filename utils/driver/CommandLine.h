// A command line, parsed by the table in Options.td.

#pragma once

#include "driver/Form.h"

#include "llvm/Option/ArgList.h"
#include "llvm/Support/Allocator.h"

#include <vector>

namespace sysu::driver {

enum OptionId {
  OPT_INVALID,
#define OPTION(...) LLVM_MAKE_OPT_ID(__VA_ARGS__),
#include "Options.inc"
#undef OPTION
};

/// Which programs take an option.
enum OptionVisibility { ForLex = 1 << 1, ForParse = 1 << 2, ForCC = 1 << 3 };

/// What tells the three programs apart on their command lines.
struct ProgramInfo {
  const char *Name;
  const char *Usage;
  const char *Summary;
  OptionVisibility Options;
};

/// Expands each @FILE and parses \p Words, which start after the program's name. The result points
/// into \p Words and \p Storage.
llvm::Expected<llvm::opt::InputArgList> parseCommandLine(const ProgramInfo &Program,
                                                         llvm::ArrayRef<const char *> Words,
                                                         llvm::BumpPtrAllocator &Storage);

/// The files that the command line names, each with the kind that -x or its suffix gives it.
llvm::Expected<std::vector<Input>> readInputs(const llvm::opt::ArgList &Args);

/// "invalid value 'VALUE' in 'OPTION'; expected CHOICES".
llvm::Error invalidValue(const llvm::opt::ArgList &Args, const llvm::opt::Arg &A,
                         llvm::StringRef Choices);

void printHelp(const ProgramInfo &Program, llvm::raw_ostream &OS);
void printVersion(llvm::raw_ostream &OS);

} // namespace sysu::driver

// Inputs, outputs and temporary files.

#include "driver/Files.h"
#include "driver/Failure.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"

using namespace llvm;

namespace sysu::driver {
namespace {

using Writer = function_ref<Error(raw_fd_ostream &)>;

Error writeStream(raw_fd_ostream &OS, StringRef Name, Writer Write) {
  OS.SetBufferSize(64 << 10);
  Error Written = Write(OS);
  OS.flush();
  std::error_code Reason = OS.error();
  OS.clear_error();
  if (Written || !Reason)
    return Written;
  return fileFailure("write", Name, Reason);
}

Error writeInPlace(StringRef Path, Writer Write) {
  std::error_code Reason;
  raw_fd_ostream OS(Path, Reason);
  if (Reason)
    return fileFailure("write", Path, Reason);
  return writeStream(OS, Path == "-" ? "<stdout>" : Path, Write);
}

/// Has \p Fill complete a new file beside \p Path, and then gives it that name.
Error draftAndRename(StringRef Path, function_ref<Error(sys::fs::TempFile &)> Fill) {
  // A symbolic link keeps pointing at the file.
  SmallString<128> Target;
  if (!sys::fs::is_symlink_file(Path) || sys::fs::real_path(Path, Target))
    Target = Path;
  SmallString<128> Model = sys::path::parent_path(Target);
  sys::path::append(Model, ".sysu-%%%%%%%%.tmp");
  Expected<sys::fs::TempFile> Draft = sys::fs::TempFile::create(Model);
  if (!Draft)
    return fileFailure("write", Path, errorToErrorCode(Draft.takeError()));
  if (Error E = Fill(*Draft))
    return joinErrors(std::move(E), Draft->discard());
  if (Error E = Draft->keep(Target))
    return fileFailure("write", Path, errorToErrorCode(std::move(E)));
  return Error::success();
}

/// A device, a pipe or an open descriptor, which a rename would replace instead of writing to.
bool isStream(StringRef Path) {
  sys::fs::file_status Status;
  return Path == "-" || Path == "/dev/stdout" || Path == "/dev/stderr" ||
         Path.starts_with("/dev/fd/") ||
         (!sys::fs::status(Path, Status) && !sys::fs::is_regular_file(Status));
}

} // namespace

Expected<std::unique_ptr<MemoryBuffer>> readFile(StringRef Path) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> Buffer = MemoryBuffer::getFileOrSTDIN(Path);
  if (!Buffer)
    return fileFailure("read", Path, Buffer.getError());
  return std::move(*Buffer);
}

Error checkOverwrite(StringRef Output, Form F, ArrayRef<Input> Inputs) {
  if (Output == "-" || !sys::fs::is_regular_file(Output))
    return Error::success();
  for (const Input &In : Inputs)
    if (sys::fs::equivalent(In.Path == "-" ? "/dev/stdin" : In.Path, Output))
      return failure("the output '" + Output + "' is also an input");
  // Preprocessed text is source, and the course keeps it in .c files.
  if (F != Form::Preprocessed && hasSourceSuffix(Output))
    return failure("the output '" + Output + "' would replace a source file");
  return Error::success();
}

Error writeFile(StringRef Path, Writer Write) {
  if (isStream(Path))
    return writeInPlace(Path, Write);
  return draftAndRename(Path, [&](sys::fs::TempFile &Draft) {
    raw_fd_ostream OS(Draft.FD, /*shouldClose=*/false);
    return writeStream(OS, Path, Write);
  });
}

Error produceFile(StringRef Path, function_ref<Error(StringRef)> Produce) {
  if (isStream(Path))
    return Produce(Path);
  return draftAndRename(Path, [&](sys::fs::TempFile &Draft) { return Produce(Draft.TmpName); });
}

Expected<std::unique_ptr<TemporaryFile>> TemporaryFile::create(StringRef Suffix) {
  SmallString<128> Path;
  if (std::error_code Reason = sys::fs::createTemporaryFile("sysu", Suffix, Path))
    return failure("cannot create a temporary file: " + Reason.message());
  return std::unique_ptr<TemporaryFile>(new TemporaryFile(Path));
}

TemporaryFile::TemporaryFile(StringRef Path) : Path(Path) { sys::RemoveFileOnSignal(Path); }

TemporaryFile::~TemporaryFile() {
  sys::fs::remove(Path);
  sys::DontRemoveFileOnSignal(Path);
}

} // namespace sysu::driver

// A temporary folder that goes away with its owner.

#pragma once

#include "driver/Failure.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

namespace sysu::check {

class Scratch {
public:
  Scratch() = default;
  Scratch(const Scratch &) = delete;
  ~Scratch() {
    if (!Folder.empty())
      (void)llvm::sys::fs::remove_directories(Folder);
  }

  llvm::Error create() {
    llvm::SmallString<128> Made;
    if (std::error_code Reason = llvm::sys::fs::createUniqueDirectory("sysu-check", Made))
      return driver::fileFailure("create", Made, Reason);
    Folder = Made.str();
    return llvm::Error::success();
  }

  std::string path(const llvm::Twine &Name) const { return (Folder + "/" + Name).str(); }

  /// The path of a file that is about to be written, with nothing left of an earlier one.
  std::string fresh(const llvm::Twine &Name) const {
    (void)llvm::sys::fs::remove(path(Name));
    return path(Name);
  }

  /// A file that was never written is empty.
  std::string read(const llvm::Twine &Name) const {
    auto Buffer = llvm::MemoryBuffer::getFile(path(Name));
    return Buffer ? (*Buffer)->getBuffer().str() : "";
  }

private:
  std::string Folder;
};

} // namespace sysu::check

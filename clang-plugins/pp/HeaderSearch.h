// Finds and reads the files that #include names. Each path is tried once, and each file read once.

#pragma once

#include "pp/Preprocessor.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem/UniqueID.h"

#include <deque>
#include <optional>

namespace sysu {

/// A file on disk, by however many paths it is reached.
struct Header {
  llvm::StringRef Name; ///< The first of those paths.
  llvm::StringRef Text;
  std::error_code ReadError;
  Identifier *Guard = nullptr; ///< While this macro is defined, the file holds nothing.
  bool IsOnce = false, IsListed = false;
};

/// A file, and how it was reached.
struct FoundHeader {
  Header *File = nullptr;
  llvm::StringRef Path;
  std::optional<unsigned> Folder; ///< Its place in the search path, for #include_next.
  bool IsSystem = false;
};

struct HeaderName {
  llvm::StringRef Text;
  bool IsAngled;
};

class HeaderSearch {
public:
  HeaderSearch(SourceManager &Sources, const Target &Machine, const PreprocessorOptions &Options);

  FoundHeader addMainFile(llvm::StringRef Name, llvm::StringRef Text);
  /// The result's File is null if there is none.
  FoundHeader find(HeaderName Name, const FoundHeader &Includer, bool IsNext);

  llvm::ArrayRef<Dependency> dependencies() const { return Dependencies; }

private:
  struct Folder {
    std::string Path;
    bool IsSystem;
    llvm::sys::fs::UniqueID ID;
  };

  void addFolder(llvm::StringRef Path, bool IsSystem);
  void addFoldersFromEnvironment(const char *Variable, bool IsSystem);
  FoundHeader lookIn(llvm::StringRef Folder, llvm::StringRef Name, bool IsSystem);
  Header *read(llvm::StringRef Path);

  SourceManager &Sources;
  std::vector<Folder> Folders;
  size_t FirstAngled = 0;
  std::deque<Header> Headers;
  llvm::StringMap<Header *> ByPath;
  llvm::DenseMap<llvm::sys::fs::UniqueID, Header *> ByID;
  std::vector<Dependency> Dependencies;
};

} // namespace sysu

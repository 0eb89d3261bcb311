// The search path, in GCC's order, and the cache of files.

#include "pp/HeaderSearch.h"

#include "basic/SourceManager.h"
#include "basic/Target.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <cstdlib>

using namespace llvm;
using namespace sysu;

HeaderSearch::HeaderSearch(SourceManager &Sources, const Target &Machine,
                           const PreprocessorOptions &Options)
    : Sources(Sources) {
  auto AddAll = [this](const auto &Paths, bool IsSystem) {
    for (StringRef Path : Paths)
      addFolder(Path, IsSystem);
  };
  AddAll(Options.QuotePaths, false);
  FirstAngled = Folders.size();
  AddAll(Options.AngledPaths, false);
  addFoldersFromEnvironment("CPATH", false);
  AddAll(Options.SystemPaths, true);
  addFoldersFromEnvironment("C_INCLUDE_PATH", true);
  if (Options.StandardIncludes)
    AddAll(Machine.systemIncludePaths(), true);
  AddAll(Options.AfterPaths, true);
}

void HeaderSearch::addFolder(StringRef Path, bool IsSystem) {
  sys::fs::UniqueID ID;
  if (sys::fs::getUniqueID(Path, ID))
    return;
  // A folder is searched once. A system folder keeps its own place, even if -I names it too,
  // since #include_next in the system's headers counts on their order.
  auto Same = std::find_if(Folders.begin() + FirstAngled, Folders.end(),
                           [ID](const Folder &Earlier) { return Earlier.ID == ID; });
  if (Same != Folders.end()) {
    if (Same->IsSystem || !IsSystem)
      return;
    Folders.erase(Same);
  }
  Folders.push_back({Path.str(), IsSystem, ID});
}

void HeaderSearch::addFoldersFromEnvironment(const char *Variable, bool IsSystem) {
  SmallVector<StringRef> Paths;
  if (StringRef Value = std::getenv(Variable); !Value.empty())
    Value.split(Paths, ':');
  for (StringRef Path : Paths)
    addFolder(Path.empty() ? "." : Path, IsSystem);
}

FoundHeader HeaderSearch::addMainFile(StringRef Name, StringRef Text) {
  Header &Main = Headers.emplace_back(Header{Name, Text});
  Main.IsListed = true;
  if (sys::fs::UniqueID ID; !sys::fs::getUniqueID(Name, ID)) {
    ByID[ID] = &Main;
    Dependencies.push_back({Name, false});
  }
  return {&Main, Name};
}

FoundHeader HeaderSearch::find(HeaderName Name, const FoundHeader &Includer, bool IsNext) {
  if (sys::path::is_absolute(Name.Text))
    return lookIn("", Name.Text, Includer.IsSystem);

  size_t First = Name.IsAngled ? FirstAngled : 0;
  if (IsNext && Includer.Folder) {
    First = *Includer.Folder + 1;
  } else if (!Name.IsAngled) {
    StringRef Beside = sys::path::parent_path(Includer.Path);
    FoundHeader Found = lookIn(Beside.empty() ? "." : Beside, Name.Text, Includer.IsSystem);
    if (Found.File && !(IsNext && Found.File == Includer.File))
      return Found;
  }

  for (size_t Index = First; Index < Folders.size(); ++Index) {
    const Folder &In = Folders[Index];
    if (FoundHeader Found = lookIn(In.Path, Name.Text, In.IsSystem || Includer.IsSystem);
        Found.File) {
      Found.Folder = Index;
      return Found;
    }
  }
  return {};
}

FoundHeader HeaderSearch::lookIn(StringRef Folder, StringRef Name, bool IsSystem) {
  SmallString<256> Path(Folder);
  sys::path::append(Path, Name);
  auto [Entry, IsNew] = ByPath.try_emplace(Path);
  if (IsNew)
    Entry->second = read(Entry->first());

  Header *File = Entry->second;
  if (File && !std::exchange(File->IsListed, true))
    Dependencies.push_back({File->Name, IsSystem});
  return {File, Entry->first(), std::nullopt, IsSystem};
}

Header *HeaderSearch::read(StringRef Path) {
  int FD;
  if (std::error_code Error = sys::fs::openFileForRead(Path, FD)) {
    if (Error == std::errc::no_such_file_or_directory || Error == std::errc::not_a_directory)
      return nullptr;
    return &Headers.emplace_back(Header{Path, "", Error});
  }
  scope_exit Close([&FD] { (void)sys::fs::closeFile(FD); });

  sys::fs::file_status Status;
  if (sys::fs::status(FD, Status) || is_directory(Status))
    return nullptr;
  Header *&File = ByID[Status.getUniqueID()];
  if (File)
    return File;
  File = &Headers.emplace_back(Header{Path, ""});
  // A device may never end, so each is taken to be as empty as /dev/null.
  if (Status.type() == sys::fs::file_type::character_file)
    return File;

  uint64_t Size = is_regular_file(Status) ? Status.getSize() : -1;
  if (auto Buffer = MemoryBuffer::getOpenFile(FD, Path, Size))
    File->Text = Sources.keep(std::move(*Buffer));
  else
    File->ReadError = Buffer.getError();
  return File;
}

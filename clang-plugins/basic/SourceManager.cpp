// The numbering of locations, and the way back from a number to a file, a line and a macro.
//
//   [1, 2^30)      bytes of files
//   [2^30, 2^31)   detached locations, one record each
//   [2^31, 2^32)   macro expansions

#include "basic/SourceManager.h"

#include "basic/LineTable.h"
#include "basic/Scanner.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Allocator.h"

using namespace llvm;
using namespace sysu;

struct SourceManager::File {
  /// A line marker, with what it inherits from earlier ones filled in.
  struct Marker {
    uint32_t Offset;
    unsigned LineShift; ///< From physical to presumed, modulo 2^32.
    StringRef Name;
    uint32_t IncludeOffset; ///< Just before the marker that entered this file; 0 if none did.
    bool IsSystem;
  };

  const Marker *markerAt(uint32_t Offset) const {
    if (Markers.empty() || Offset < Markers.front().Offset)
      return nullptr;
    auto After = partition_point(Markers, [=](const Marker &M) { return M.Offset <= Offset; });
    return &After[-1];
  }

  LineTable::Line lineOf(uint32_t Offset) const { return Lines.lineOf(Text, Offset); }

  StringRef Name, Text;
  SourceLocation Start, IncludeLoc;
  bool IsSystem;
  std::vector<Marker> Markers;
  mutable LineTable Lines;
};

struct SourceManager::Detached {
  LocationDetails Details;
  bool IsSystem;
};

struct SourceManager::Storage {
  BumpPtrAllocator Arena;
  StringSet<> Names;
  std::vector<std::unique_ptr<MemoryBuffer>> Buffers;
};

/// The index of the last of \p Starts that is not above \p Raw, searched outwards from \p Hint.
static size_t findSpan(const std::vector<uint32_t> &Starts, uint32_t Raw, size_t &Hint) {
  size_t Low = Hint, High = Hint + 1;
  for (size_t Step = 1; Starts[Low] > Raw; Step *= 4) {
    High = Low;
    Low -= std::min(Low, Step);
  }
  for (size_t Step = 1; High != Starts.size() && Starts[High] <= Raw; Step *= 4) {
    Low = High;
    High = std::min(High + Step, Starts.size());
  }
  auto After = std::upper_bound(Starts.begin() + Low + 1, Starts.begin() + High, Raw);
  return Hint = After - Starts.begin() - 1;
}

SourceManager::SourceManager() : Owned(std::make_unique<Storage>()) {}
SourceManager::~SourceManager() = default;

StringRef SourceManager::intern(StringRef Name) {
  return Owned->Names.insert(Name).first->getKey();
}

StringRef SourceManager::keep(std::unique_ptr<MemoryBuffer> Buffer) {
  return Owned->Buffers.emplace_back(std::move(Buffer))->getBuffer();
}

FileID SourceManager::addFile(std::unique_ptr<MemoryBuffer> Buffer, SourceLocation IncludeLoc,
                              bool IsSystem) {
  StringRef Name = Buffer->getBufferIdentifier();
  return addFile(Name, keep(std::move(Buffer)), IncludeLoc, IsSystem);
}

FileID SourceManager::addFile(StringRef Name, StringRef Text, SourceLocation IncludeLoc,
                              bool IsSystem) {
  // Memory that is only reserved costs nothing, whereas growing would copy it and touch it twice.
  if (Files.empty()) {
    Expansions.reserve(std::min<size_t>(Text.size() / 4, 1 << 22));
    ExpansionStarts.reserve(Expansions.capacity());
  }
  FileStarts.push_back(NextFile);
  Files.push_back({intern(Name), Text, SourceLocation::fromRaw(NextFile), IncludeLoc, IsSystem});
  NextFile += Text.size() + 1;
  return static_cast<FileID>(Files.size() - 1);
}

void SourceManager::addLineMarker(SourceLocation Loc, const LineMarker &Marker) {
  File &In = Files[static_cast<size_t>(fileOf(Loc))];
  uint32_t Offset = Loc.raw() - In.Start.raw();
  const File::Marker *Resumed = In.markerAt(Offset);
  if (Resumed && Marker.Change == LineMarker::LeavesFile)
    Resumed = In.markerAt(Resumed->IncludeOffset);

  StringRef Name = Marker.File.data() ? intern(Marker.File) : Resumed ? Resumed->Name : In.Name;
  uint32_t IncludeOffset = Resumed ? Resumed->IncludeOffset : 0;
  if (Marker.Change == LineMarker::EntersFile)
    IncludeOffset = Offset - 1;
  unsigned LineShift = Marker.Line - (In.lineOf(Offset).Number + 1);
  In.Markers.push_back({Offset, LineShift, Name, IncludeOffset, Marker.IsSystem});
}

SourceLocation SourceManager::addScratch(StringRef &Text) {
  // Each token has a line of its own, for messages, and a null byte after it, for the lexer.
  size_t Needed = Text.size() + 2;
  if (Needed > ScratchRoom) {
    ScratchRoom = std::max<size_t>(Needed, 1 << 16);
    Scratch = addFile(ScratchName, {Owned->Arena.Allocate<char>(ScratchRoom), ScratchRoom});
    Files.back().Text = Files.back().Text.take_front(0);
  }
  ScratchRoom -= Needed;

  File &In = Files[static_cast<size_t>(Scratch)];
  size_t Offset = In.Text.size() + 1;
  char *Copy = const_cast<char *>(In.Text.data()) + Offset;
  Copy[-1] = '\n';
  *copy(Text, Copy) = 0;
  In.Text = {In.Text.data(), In.Text.size() + Needed};
  Text = {Copy, Text.size()};
  return In.Start + Offset;
}

SourceLocation SourceManager::addDetached(const LocationDetails &Details, bool IsSystem) {
  // Neighbours nearly always name the same files, which saves hashing the names.
  LocationDetails Last, Copy = Details;
  if (!DetachedLocations.empty())
    Last = DetachedLocations.back().Details;
  auto Save = [this](StringRef Name, StringRef Saved) {
    return Name == Saved ? Saved : intern(Name);
  };
  Copy.File = Save(Copy.File, Last.File);
  Copy.IncludedFrom = Save(Copy.IncludedFrom, Last.IncludedFrom);
  Copy.PresumedFile =
      Copy.PresumedFile.empty() ? Copy.File : Save(Copy.PresumedFile, Last.PresumedFile);
  if (!Copy.PresumedLine)
    Copy.PresumedLine = Copy.Line;
  DetachedLocations.push_back({Copy, IsSystem});
  return SourceLocation::fromRaw(DetachedBit + DetachedLocations.size() - 1);
}

const SourceManager::File &SourceManager::file(FileID ID) const {
  return Files[static_cast<size_t>(ID)];
}

const SourceManager::Detached &SourceManager::detached(SourceLocation Loc) const {
  return DetachedLocations[Loc.raw() - DetachedBit];
}

bool SourceManager::hasFiles() const { return !Files.empty(); }
StringRef SourceManager::name(FileID ID) const { return file(ID).Name; }
StringRef SourceManager::text(FileID ID) const { return file(ID).Text; }
SourceLocation SourceManager::includeLoc(FileID ID) const { return file(ID).IncludeLoc; }

SourceLocation SourceManager::location(FileID ID, unsigned Offset) const {
  return file(ID).Start + Offset;
}

FileID SourceManager::fileOf(SourceLocation Loc) const {
  return static_cast<FileID>(findSpan(FileStarts, Loc.raw(), LastFile));
}

const char *SourceManager::characters(SourceLocation Loc) const {
  const File &In = file(fileOf(Loc));
  return In.Text.data() + (Loc.raw() - In.Start.raw());
}

StringRef SourceManager::lineText(SourceLocation Loc) const {
  const File &In = file(fileOf(Loc));
  const char *Start = In.Text.data() + In.lineOf(Loc.raw() - In.Start.raw()).Start;
  StringRef Text(Start, findAny<'\n', '\r'>(Start, In.Text.end()) - Start);
  return In.Name == ScratchName ? Text.rtrim('\0') : Text;
}

size_t SourceManager::expansionIndex(SourceLocation Loc) const {
  return findSpan(ExpansionStarts, Loc.raw(), LastExpansion);
}

SourceLocation SourceManager::immediateSpellingLoc(SourceLocation Loc) const {
  size_t Index = expansionIndex(Loc);
  return Expansions[Index].Spelling + (Loc.raw() - ExpansionStarts[Index]);
}

SourceRange SourceManager::immediateExpansionRange(SourceLocation Loc) const {
  SourceRange Use = Expansions[expansionIndex(Loc)].Use;
  return Use.End.isValid() ? Use : SourceRange(Use.Begin);
}

bool SourceManager::isMacroArgExpansion(SourceLocation Loc) const {
  return Loc.isMacro() && !Expansions[expansionIndex(Loc)].Use.End.isValid();
}

SourceLocation SourceManager::spellingLoc(SourceLocation Loc) const {
  while (Loc.isMacro())
    Loc = immediateSpellingLoc(Loc);
  return Loc;
}

SourceLocation SourceManager::expansionLoc(SourceLocation Loc) const {
  while (Loc.isMacro())
    Loc = Expansions[expansionIndex(Loc)].Use.Begin;
  return Loc;
}

SourceLocation SourceManager::fileLoc(SourceLocation Loc) const {
  while (Loc.isMacro())
    Loc = isMacroArgExpansion(Loc) ? immediateSpellingLoc(Loc) : immediateExpansionRange(Loc).Begin;
  return Loc;
}

SourceRange SourceManager::expansionRange(SourceLocation Loc) const {
  SourceLocation End = Loc;
  while (End.isMacro())
    End = immediateExpansionRange(End).End;
  return {expansionLoc(Loc), End};
}

PresumedLocation SourceManager::presumed(const File &In, unsigned Offset, unsigned &Line) const {
  auto [Number, Start] = In.lineOf(Offset);
  Line = Number;
  PresumedLocation Place{In.Name, Line, Offset - Start + 1, In.IncludeLoc};
  if (const File::Marker *Marker = In.markerAt(Offset)) {
    Place.File = Marker->Name;
    Place.Line = Line + Marker->LineShift;
    if (Marker->IncludeOffset)
      Place.IncludeLoc = In.Start + Marker->IncludeOffset;
  }
  return Place;
}

PresumedLocation SourceManager::presumed(SourceLocation Loc) const {
  Loc = expansionLoc(Loc);
  if (!Loc.isValid())
    return {};
  if (!hasText(Loc)) {
    const LocationDetails &Details = detached(Loc).Details;
    return {Details.PresumedFile, Details.PresumedLine, Details.Column};
  }
  const File &In = file(fileOf(Loc));
  unsigned Line;
  return presumed(In, Loc.raw() - In.Start.raw(), Line);
}

LocationDetails SourceManager::details(SourceLocation Loc) const {
  Loc = expansionLoc(Loc);
  if (!hasText(Loc))
    return Loc.isValid() ? detached(Loc).Details : LocationDetails();

  const File &In = file(fileOf(Loc));
  LocationDetails Details{In.Name, Loc.raw() - In.Start.raw()};
  PresumedLocation Place = presumed(In, Details.Offset, Details.Line);
  Details.Column = Place.Column;
  Details.TokenLength = tokenLength(Loc);
  Details.PresumedFile = Place.File;
  Details.PresumedLine = Place.Line;
  if (Place.IncludeLoc.isValid())
    Details.IncludedFrom = presumed(Place.IncludeLoc).File;
  return Details;
}

bool SourceManager::isInSystemHeader(SourceLocation Loc) const {
  Loc = expansionLoc(Loc);
  if (!hasText(Loc))
    return Loc.isValid() && detached(Loc).IsSystem;
  const File &In = file(fileOf(Loc));
  const File::Marker *Marker = In.markerAt(Loc.raw() - In.Start.raw());
  return Marker ? Marker->IsSystem : In.IsSystem;
}

bool SourceManager::isInSystemMacro(SourceLocation Loc) const {
  if (!Loc.isMacro())
    return false;
  // A pasted token belongs to the macro that pasted it.
  while (isMacroArgExpansion(Loc))
    Loc = immediateSpellingLoc(Loc);
  if (Loc.isMacro() && presumed(spellingLoc(Loc)).File == ScratchName)
    Loc = immediateExpansionRange(Loc).Begin;
  return isInSystemHeader(spellingLoc(Loc));
}

unsigned SourceManager::tokenLength(SourceLocation Loc) const {
  Loc = spellingLoc(Loc);
  if (!hasText(Loc))
    return Loc.isValid() ? detached(Loc).Details.TokenLength : 0;
  const File &In = file(fileOf(Loc));
  const char *Start = In.Text.data() + (Loc.raw() - In.Start.raw());
  if (isBlank(*Start) || isNewline(*Start))
    return 0;
  return Scanner{In.Text.end(), Trigraphs}.scan(Start).End - Start;
}

SourceLocation SourceManager::advance(SourceLocation Loc, unsigned Bytes) const {
  // An expansion that was made from outside may have room for only the token's first byte.
  for (SourceLocation Step = Loc; Step.isMacro(); Step = immediateSpellingLoc(Step))
    if (Step.raw() + Bytes >= NextMacro || expansionIndex(Step + Bytes) != expansionIndex(Step))
      return Loc;
  return hasText(spellingLoc(Loc)) ? Loc + Bytes : Loc;
}

SourceLocation SourceManager::endOfToken(SourceLocation Loc) const {
  while (Loc.isMacro())
    Loc = isMacroArgExpansion(Loc) ? immediateSpellingLoc(Loc) : immediateExpansionRange(Loc).End;
  return advance(Loc, tokenLength(Loc));
}

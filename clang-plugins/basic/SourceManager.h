// Owns the text of a translation unit and explains its locations, in Clang's model.
//
// Each inclusion of a file takes a span of numbers, one a byte, and so does each macro expansion.
// A macro location has a *spelling*, where its token is written, and an *expansion*, where the
// macro was used. Lines and columns are worked out on demand, fastest for nearby queries.

#pragma once

#include "basic/SourceLocation.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/MemoryBuffer.h"

#include <memory>
#include <vector>

namespace sysu {

inline constexpr llvm::StringLiteral BuiltInName = "<built-in>";
inline constexpr llvm::StringLiteral CommandLineName = "<command line>";
inline constexpr llvm::StringLiteral ScratchName = "<scratch space>";

/// One inclusion of a file.
enum class FileID : uint32_t {};

/// A place as the user sees it, after `#line` and line markers.
struct PresumedLocation {
  llvm::StringRef File;
  unsigned Line = 0, Column = 0;
  SourceLocation IncludeLoc;

  bool isValid() const { return Line != 0 || !File.empty(); }
};

/// All that Clang's dumps print of a location outside macros.
struct LocationDetails {
  llvm::StringRef File;
  unsigned Offset = 0, Line = 0, Column = 0, TokenLength = 0;
  llvm::StringRef PresumedFile; ///< Equal to File where no directive says otherwise.
  unsigned PresumedLine = 0;
  llvm::StringRef IncludedFrom; ///< The presumed name of the includer; empty in the main file.
};

/// What a `#line` directive or a line marker says of the lines after it.
struct LineMarker {
  enum Nesting : uint8_t { SameFile, EntersFile, LeavesFile };

  unsigned Line = 0;
  llvm::StringRef File; ///< Null keeps the name.
  Nesting Change = SameFile;
  bool IsSystem = false;
};

class SourceManager {
public:
  SourceManager();
  ~SourceManager();

  // Filling.

  /// Adds a file that is named by its buffer's identifier. The text ends in a null byte.
  FileID addFile(std::unique_ptr<llvm::MemoryBuffer> Buffer, SourceLocation IncludeLoc = {},
                 bool IsSystem = false);
  /// Likewise, but \p Text is borrowed, and outlives this object.
  FileID addFile(llvm::StringRef Name, llvm::StringRef Text, SourceLocation IncludeLoc = {},
                 bool IsSystem = false);
  /// Keeps \p Buffer alive, for a file that may be added several times.
  llvm::StringRef keep(std::unique_ptr<llvm::MemoryBuffer> Buffer);
  /// \p Loc is on the directive's own line. A file's markers are added in ascending order.
  void addLineMarker(SourceLocation Loc, const LineMarker &Marker);

  /// Copies a token that the preprocessor made to <scratch space>, and points \p Text at the copy.
  SourceLocation addScratch(llvm::StringRef &Text);

  /// \p Length locations, spelled from \p Spelling onwards, for the macro used at \p Use.
  SourceLocation addExpansion(SourceLocation Spelling, SourceRange Use, unsigned Length = 1) {
    SourceLocation Start = SourceLocation::fromRaw(NextMacro);
    ExpansionStarts.push_back(NextMacro);
    Expansions.push_back({Spelling, Use});
    NextMacro += Length + 1;
    return Start;
  }
  /// Likewise for tokens of a macro's argument, which replace the parameter at \p Parameter.
  SourceLocation addArgumentExpansion(SourceLocation Spelling, SourceLocation Parameter,
                                      unsigned Length = 1) {
    return addExpansion(Spelling, {Parameter, SourceLocation()}, Length);
  }

  /// A location in a file whose text is gone. The strings are copied. An empty PresumedFile and
  /// a PresumedLine of 0 stand for File and Line.
  SourceLocation addDetached(const LocationDetails &Details, bool IsSystem = false);

  /// Whether \p Bytes more of files, or of expansions, can still be numbered.
  bool hasRoomForFile(size_t Bytes) const { return NextFile + Bytes < DetachedBit - Margin; }
  bool hasRoomForExpansion(size_t Bytes) const { return NextMacro + Bytes < UINT32_MAX - Margin; }

  // Files.

  /// The first file added, unless another is set.
  FileID mainFile() const { return MainFile; }
  void setMainFile(FileID File) { MainFile = File; }
  bool hasFiles() const;

  llvm::StringRef name(FileID File) const;
  llvm::StringRef text(FileID File) const;
  SourceLocation includeLoc(FileID File) const;
  SourceLocation location(FileID File, unsigned Offset = 0) const;

  /// Whether \p Loc, a location outside macros, has a file and text behind it.
  static bool hasText(SourceLocation Loc) { return Loc.isValid() && Loc.raw() < DetachedBit; }
  /// These three need hasText(Loc).
  FileID fileOf(SourceLocation Loc) const;
  const char *characters(SourceLocation Loc) const;
  llvm::StringRef lineText(SourceLocation Loc) const;

  // Macros. The first three return a location outside macros as it is.

  SourceLocation spellingLoc(SourceLocation Loc) const;
  SourceLocation expansionLoc(SourceLocation Loc) const;
  /// Where the user wrote the token: in a macro's argument, or else as the macro's name.
  SourceLocation fileLoc(SourceLocation Loc) const;
  /// The whole use of the outermost macro.
  SourceRange expansionRange(SourceLocation Loc) const;
  bool isMacroArgExpansion(SourceLocation Loc) const;
  /// One step of spellingLoc and of expansionRange, for a macro location.
  SourceLocation immediateSpellingLoc(SourceLocation Loc) const;
  SourceRange immediateExpansionRange(SourceLocation Loc) const;

  // Explaining. A macro location stands for its expansion; an invalid one gives empty answers.

  PresumedLocation presumed(SourceLocation Loc) const;
  LocationDetails details(SourceLocation Loc) const;
  bool isInSystemHeader(SourceLocation Loc) const;
  /// Whether the token comes from the body of a macro that a system header defines.
  bool isInSystemMacro(SourceLocation Loc) const;

  /// The length of the token at \p Loc, as it is spelled.
  unsigned tokenLength(SourceLocation Loc) const;
  /// \p Bytes into the token at \p Loc; \p Loc itself if its text is gone.
  SourceLocation advance(SourceLocation Loc, unsigned Bytes) const;
  /// Just past the token at \p Loc, where a missing `;` belongs.
  SourceLocation endOfToken(SourceLocation Loc) const;

  /// Tokens are measured with trigraphs read or not.
  void setTrigraphs(bool Enabled) { Trigraphs = Enabled; }

private:
  struct File;
  struct Detached;
  struct Expansion {
    SourceLocation Spelling;
    SourceRange Use; ///< Its End is invalid for an argument.
  };

  static constexpr uint32_t DetachedBit = 1U << 30;
  static constexpr uint32_t Margin = 1U << 26;

  const File &file(FileID ID) const;
  const Detached &detached(SourceLocation Loc) const;
  size_t expansionIndex(SourceLocation Loc) const;
  llvm::StringRef intern(llvm::StringRef Name);
  PresumedLocation presumed(const File &In, unsigned Offset, unsigned &Line) const;

  std::vector<File> Files;
  std::vector<Expansion> Expansions;
  std::vector<uint32_t> FileStarts, ExpansionStarts;
  std::vector<Detached> DetachedLocations;
  uint32_t NextFile = 1, NextMacro = SourceLocation::MacroBit;
  mutable size_t LastFile = 0, LastExpansion = 0;
  FileID MainFile{};
  bool Trigraphs = false;

  FileID Scratch{};
  size_t ScratchRoom = 0;

  struct Storage;
  std::unique_ptr<Storage> Owned;
};

} // namespace sysu

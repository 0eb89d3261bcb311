// Gathers RapidJSON's events into nodes. Nothing here recurses.

#include "import/JsonNode.h"

#include "basic/Limits.h"
#include "import/JsonLocations.h"

#include "llvm/Support/ConvertUTF.h"

// Most of a dump is indentation. The aligned blocks that this reads may pass the end of the text,
// which is safe, but not to a sanitiser's eye.
#if defined(__SSE2__) && !LLVM_ADDRESS_SANITIZER_BUILD
#define RAPIDJSON_SSE2
#endif
#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

using namespace sysu;
using namespace sysu::import;

/// Each level of the tree is an object and an array, and a link of a chain may have a cast on it.
static constexpr size_t DeepestJson = size_t{4} * (limits::Chain + limits::Nesting);

namespace {

class NodeBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, NodeBuilder> {
public:
  NodeBuilder(const rapidjson::StringStream &Input, JsonLocations &Locations,
              llvm::function_ref<bool(const JsonNode &)> Take)
      : Input(Input), Locations(Locations), Take(Take) {}

  // NOLINTBEGIN(readability-identifier-naming): RapidJSON chooses these names.
  bool StartObject() { return open(/*IsArray=*/false); }
  bool StartArray() { return open(/*IsArray=*/true); }
  bool EndObject(rapidjson::SizeType);
  bool EndArray(rapidjson::SizeType) {
    Frames.pop_back();
    return true;
  }
  bool Key(const char *Text, rapidjson::SizeType Length, bool) {
    LastKey = StringRef(Text, Length).copy(arena());
    return true;
  }
  /// Numbers come here too.
  bool String(const char *Text, rapidjson::SizeType Length, bool) {
    return scalar(StringRef(Text, Length).copy(arena()));
  }
  bool Bool(bool Value) { return scalar(Value ? "true" : "false"); }
  // NOLINTEND(readability-identifier-naming)

  /// Why the parse was stopped, unless `Take` did it.
  const char *Fault = nullptr;
  bool HasRoot = false;

private:
  struct Frame {
    bool IsArray;
    /// What the enclosing object calls it.
    StringRef Key;
    size_t FirstMember, FirstChild;
    JsonNode Node;
    /// For a location in a macro.
    SourceLocation Spelling, Expansion;
    bool IsArgument = false;
  };

  /// The root outlives the declarations under it.
  llvm::BumpPtrAllocator &arena() { return Frames.size() > 2 ? DeclarationArena : RootArena; }
  bool open(bool IsArray);
  bool scalar(StringRef Text) {
    if (!Frames.empty() && !Frames.back().IsArray)
      Members.push_back({LastKey, Text, nullptr});
    return true;
  }
  bool takeLocation(const Frame &Closed, Frame &Outer);
  const JsonNode *keep(JsonNode Node);

  const rapidjson::StringStream &Input;
  JsonLocations &Locations;
  llvm::function_ref<bool(const JsonNode &)> Take;

  llvm::BumpPtrAllocator RootArena;
  llvm::BumpPtrAllocator DeclarationArena;
  StringRef LastKey;
  std::vector<Frame> Frames;
  /// Those of all open objects.
  std::vector<JsonNode::Member> Members;
  std::vector<const JsonNode *> Children;
};

} // namespace

bool NodeBuilder::open(bool IsArray) {
  if (Frames.size() > DeepestJson) {
    Fault = "it is nested too deeply";
    return false;
  }
  bool IsMember = !Frames.empty() && !Frames.back().IsArray;
  if (IsMember && IsArray && LastKey == "array_filler")
    Frames.back().Node.HasFiller = true;
  Frames.push_back(
      {IsArray, IsMember ? LastKey : "", Members.size(), Children.size(), JsonNode{Input.Tell()}});
  return true;
}

/// Whether \p Closed is a range or a location, which then becomes a field of what holds it.
bool NodeBuilder::takeLocation(const Frame &Closed, Frame &Outer) {
  auto Location = [&] {
    return Closed.Expansion.isValid()
               ? Locations.macroLocation(Closed.Spelling, Closed.Expansion, Closed.IsArgument)
               : Locations.fileLocation(Closed.Node);
  };
  if (Closed.Key == "begin") {
    Outer.Node.Range.Begin = Location();
  } else if (Closed.Key == "end") {
    Outer.Node.Range.End = Location();
  } else if (Closed.Key == "range") {
    Outer.Node.Range = Closed.Node.Range;
  } else if (Closed.Key == "loc") {
    Outer.Node.Loc = Location();
  } else if (Closed.Key == "spellingLoc") {
    Outer.Spelling = Locations.fileLocation(Closed.Node);
  } else if (Closed.Key == "expansionLoc") {
    Outer.Expansion = Locations.fileLocation(Closed.Node);
    Outer.IsArgument = Closed.Node.is("isMacroArgExpansion");
  } else {
    return false;
  }
  return true;
}

const JsonNode *NodeBuilder::keep(JsonNode Node) {
  if (!Node.Members.empty())
    Node.Members = Node.Members.copy(arena());
  if (!Node.Children.empty())
    Node.Children = Node.Children.copy(arena());
  return new (arena()) JsonNode(Node);
}

bool NodeBuilder::EndObject(rapidjson::SizeType) {
  Frame &Closed = Frames.back();
  Closed.Node.Members = llvm::ArrayRef(Members).drop_front(Closed.FirstMember);
  Closed.Node.Children = llvm::ArrayRef(Children).drop_front(Closed.FirstChild);
  if (Frames.size() == 1) {
    HasRoot = Closed.Node.kind() == "TranslationUnitDecl";
    return true;
  }

  Frame &Outer = Frames[Frames.size() - 2];
  bool IsChild = Outer.IsArray && (Outer.Key == "inner" || Outer.Key == "array_filler");
  bool IsMember = !Outer.IsArray && !takeLocation(Closed, Outer);
  const JsonNode *Node = IsChild || IsMember ? keep(Closed.Node) : nullptr;
  Members.resize(Closed.FirstMember);
  Children.resize(Closed.FirstChild);
  if (IsMember)
    Members.push_back({Closed.Key, {}, Node});
  Frames.pop_back();

  if (IsChild && Frames.size() == 2) {
    bool GoesOn = Take(*Node);
    DeclarationArena.Reset();
    return GoesOn;
  }
  if (IsChild)
    Children.push_back(Node);
  return true;
}

std::optional<JsonFault>
sysu::import::parseJsonTree(StringRef Text, SourceManager &Sources,
                            llvm::function_ref<bool(const JsonNode &)> Take) {
  if (llvm::hasUTF16ByteOrderMark({Text.data(), Text.size()}))
    return JsonFault{0, "the file is in UTF-16; save it as UTF-8"};
  rapidjson::StringStream Input(Text.data());
  if (constexpr StringRef Mark = "\xef\xbb\xbf"; Text.starts_with(Mark))
    Input.src_ += Mark.size();

  JsonLocations Locations(Sources);
  NodeBuilder Builder(Input, Locations, Take);
  constexpr unsigned Flags = rapidjson::kParseIterativeFlag | rapidjson::kParseNumbersAsStringsFlag;
  rapidjson::ParseResult Result = rapidjson::Reader().Parse<Flags>(Input, Builder);
  Sources.setMainFile(Sources.addFile(Locations.mainFile(), ""));

  if (Builder.Fault)
    return JsonFault{Result.Offset(), Builder.Fault};
  if (Result.Code() == rapidjson::kParseErrorTermination)
    return std::nullopt;
  if (Result.IsError() && Result.Offset() >= Text.size())
    return JsonFault{Text.size(), "the file ends too early"};
  if (Result.IsError()) {
    StringRef Sentence = rapidjson::GetParseError_En(Result.Code());
    return JsonFault{Result.Offset(), Sentence.rtrim('.').lower()};
  }
  if (Input.Tell() != Text.size())
    return JsonFault{Input.Tell(), "a null byte follows the tree"};
  if (!Builder.HasRoot)
    return JsonFault{0, "the outermost value is not a TranslationUnitDecl"};
  return std::nullopt;
}

#include "compare/TreeOutline.h"

#include "basic/Limits.h"
#include "basic/SourceManager.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/StringSaver.h"

#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

using namespace llvm;
using namespace sysu;
using namespace sysu::compare;
using Property = OutlineNode::Property;

std::optional<StringRef> OutlineNode::find(StringRef Key) const {
  const Property *Found =
      partition_point(Properties, [&](const Property &P) { return P.Key < Key; });
  return Found != Properties.end() && Found->Key == Key ? std::optional(Found->Value)
                                                        : std::nullopt;
}

namespace {

/// Builds the outline from the JSON parser's events. A node is the root, or an object in a list of
/// children; the keys of any other object count as those of the node above it.
class OutlineBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, OutlineBuilder> {
public:
  explicit OutlineBuilder(BumpPtrAllocator &Storage) : Storage(Storage), Strings(Storage) {}

  std::optional<OutlineNode> Root;

  // NOLINTBEGIN(readability-identifier-naming): RapidJSON names these.
  bool StartObject() { return open(/*IsObject=*/true); }
  bool StartArray() { return open(/*IsObject=*/false); }
  bool EndObject(size_t) { return close(); }
  bool EndArray(size_t) { return close(); }
  bool Key(const char *Text, size_t Length, bool) {
    Path.resize(Levels.back().PathLength);
    Path.append({Path.size() > Levels.back().NodePathStart ? "." : "", {Text, Length}});
    return true;
  }
  bool String(const char *Text, size_t Length, bool) { return value({Text, Length}); }
  bool Bool(bool Value) { return value(Value ? "true" : "false"); }
  bool Null() { return value("null"); }
  // NOLINTEND(readability-identifier-naming)

private:
  struct Level {
    bool IsNode, HoldsChildren;
    /// Where the path of the node at or above this level starts, and where this level's own ends.
    size_t NodePathStart, PathLength;
    size_t FirstProperty, FirstChild;
    Place Where = {};
  };

  StringRef key() const { return Path.substr(Levels.back().NodePathStart); }
  bool open(bool IsObject);
  bool close();
  bool value(StringRef Text);
  void closeLocation(const Level &Location);
  void closeNode(const Level &Node);

  BumpPtrAllocator &Storage;
  UniqueStringSaver Strings;
  std::vector<Level> Levels;
  SmallString<64> Path;
  std::vector<Property> Properties;
  std::vector<OutlineNode> Children;
  StringRef LastFile, LastLine, LastPresumedFile, LastPresumedLine;
};

} // namespace

bool OutlineBuilder::open(bool IsObject) {
  if (Levels.empty() ? !IsObject : Levels.size() > 4 * limits::Chain)
    return false;
  bool IsNode = IsObject && (Levels.empty() || Levels.back().HoldsChildren);
  bool HoldsChildren = !IsObject && (key() == "inner" || key() == "array_filler");
  size_t Start = IsNode ? Path.size() : Levels.back().NodePathStart;
  Levels.push_back({IsNode, HoldsChildren, Start, Path.size(), Properties.size(), Children.size()});
  return true;
}

bool OutlineBuilder::value(StringRef Text) {
  if (Levels.empty())
    return false;
  StringRef Key = key();
  bool IsAddress = Text.starts_with("0x") && Key != "value" && Key != "name";
  if (Key != "id" && !Key.ends_with(".id"))
    Properties.push_back({Strings.save(Key), IsAddress ? "an address" : Strings.save(Text)});
  return true;
}

/// A location leaves out the file and the line that the one before it had.
void OutlineBuilder::closeLocation(const Level &Location) {
  StringRef Prefix = Path.slice(Location.NodePathStart, Location.PathLength);
  auto Find = [&](StringRef Name) -> Property * {
    for (Property &P : drop_begin(Properties, Location.FirstProperty))
      if (P.Key.substr(Prefix.size() + 1) == Name)
        return &P;
    return nullptr;
  };
  if (!Find("tokLen") || !Find("col"))
    return;
  auto Follow = [&](StringRef Name, StringRef &Last, StringRef PresumedName,
                    StringRef &LastPresumed) {
    if (const Property *Written = Find(Name))
      LastPresumed = Last = Written->Value;
    else
      Properties.push_back({Strings.save(Prefix + "." + Name), Last});
    if (const Property *Presumed = Find(PresumedName))
      LastPresumed = Presumed->Value;
  };
  Follow("file", LastFile, "presumedFile", LastPresumedFile);
  Follow("line", LastLine, "presumedLine", LastPresumedLine);

  if (LastFile == BuiltInName || LastFile == ScratchName) {
    Properties.resize(Location.FirstProperty);
    Properties.push_back({Strings.save(Prefix + ".file"), LastFile});
  } else if (Prefix == "range.begin" || Prefix == "range.begin.expansionLoc") {
    Place &Where = find_if(reverse(Levels), [](const Level &L) { return L.IsNode; })->Where;
    if (to_integer(LastPresumedLine, Where.Line) && to_integer(Find("col")->Value, Where.Column))
      Where.File = LastPresumedFile;
  }
  // Whether these are printed depends on the location before, which may be an implicit node's.
  Properties.erase(std::remove_if(Properties.begin() + Location.FirstProperty, Properties.end(),
                                  [](const Property &P) { return P.Key.contains(".presumed"); }),
                   Properties.end());
}

void OutlineBuilder::closeNode(const Level &Node) {
  auto Own = MutableArrayRef(Properties).drop_front(Node.FirstProperty);
  stable_sort(Own, [](const Property &A, const Property &B) { return A.Key < B.Key; });
  OutlineNode Made{Node.Where, Own.copy(Storage),
                   ArrayRef(Children).drop_front(Node.FirstChild).copy(Storage)};
  Properties.resize(Node.FirstProperty);
  Children.resize(Node.FirstChild);
  if (Levels.empty())
    Root = Made;
  else if (!Made.find("implicit") && Made.kind() != "FullComment" &&
           !(Made.find("isImplicit") && Made.kind().ends_with("Decl")))
    Children.push_back(Made);
}

bool OutlineBuilder::close() {
  Level Closed = Levels.back();
  Levels.pop_back();
  if (Closed.IsNode)
    closeNode(Closed);
  else if (!Closed.HoldsChildren)
    closeLocation(Closed);
  Path.resize(Closed.PathLength);
  return true;
}

Expected<TreeOutline> compare::readTreeOutline(StringRef Json) {
  Json.consume_front("\xEF\xBB\xBF");
  auto Storage = std::make_unique<BumpPtrAllocator>();
  OutlineBuilder Builder(*Storage);
  rapidjson::MemoryStream Stream(Json.data(), Json.size());
  constexpr unsigned Flags = rapidjson::kParseIterativeFlag | rapidjson::kParseNumbersAsStringsFlag;
  rapidjson::ParseResult Result = rapidjson::Reader().Parse<Flags>(Stream, Builder);
  if (Result)
    return TreeOutline{*Builder.Root, std::move(Storage)};
  StringRef Before = Json.take_front(Result.Offset());
  return createStringError(Twine(Before.count('\n') + 1) + ":" +
                           Twine(Before.size() - Before.rfind('\n')) + ": " +
                           (Result.Code() == rapidjson::kParseErrorTermination
                                ? "this is not a tree of nodes, or is nested too deeply"
                                : rapidjson::GetParseError_En(Result.Code())));
}

namespace {

class TreeDiffer {
public:
  explicit TreeDiffer(ArrayRef<StringRef> Keys) : Keys(Keys) {}

  /// \p Where is the nearest place above, for a node that has none.
  std::optional<Difference> compare(const OutlineNode &Expected, const OutlineNode &Actual,
                                    Place Where);

private:
  std::optional<StringRef> differingKey(const OutlineNode &Expected,
                                        const OutlineNode &Actual) const;
  Difference located(Difference D) const;

  ArrayRef<StringRef> Keys;
  std::vector<const OutlineNode *> Ancestors;
};

} // namespace

static std::string describe(const OutlineNode &Node) {
  std::optional<StringRef> Name = Node.find("name");
  return (Node.kind().empty() ? "an empty node" : Node.kind().str()) +
         (Name ? " " + quoted(*Name) : "");
}

std::optional<StringRef> TreeDiffer::differingKey(const OutlineNode &Expected,
                                                  const OutlineNode &Actual) const {
  // What a node is says more than where it is, so those keys go first.
  for (StringRef Key : Keys.empty() ? ArrayRef(CourseKeys) : Keys)
    if (Expected.find(Key) != Actual.find(Key))
      return Key;
  if (!Keys.empty())
    return std::nullopt;
  auto [A, B] = std::ranges::mismatch(
      Expected.Properties, Actual.Properties,
      [](const Property &X, const Property &Y) { return X.Key == Y.Key && X.Value == Y.Value; });
  bool HasA = A != Expected.Properties.end(), HasB = B != Actual.Properties.end();
  if (!HasA && !HasB)
    return std::nullopt;
  return !HasB || (HasA && A->Key < B->Key) ? A->Key : B->Key;
}

Difference TreeDiffer::located(Difference D) const {
  constexpr size_t ShownAtEachEnd = 6;
  ListSeparator Between(" > ");
  for (auto [Depth, Node] : enumerate(Ancestors))
    if (Depth < ShownAtEachEnd || Depth + ShownAtEachEnd >= Ancestors.size())
      D.Path += StringRef(Between).str() + describe(*Node);
    else if (Depth == ShownAtEachEnd)
      D.Path += " > ...";
  return D;
}

std::optional<Difference> TreeDiffer::compare(const OutlineNode &Expected,
                                              const OutlineNode &Actual, Place Where) {
  Where = Expected.Where.Line ? Expected.Where : Where;
  Ancestors.push_back(&Expected);
  if (std::optional<StringRef> Key = differingKey(Expected, Actual)) {
    auto Value = [&](const OutlineNode &Node) {
      return Node.find(*Key) ? quoted(*Node.find(*Key)) : "nothing";
    };
    return located({Where, quoted(*Key) + " of this " + Expected.kind().str(), Value(Expected),
                    Value(Actual)});
  }
  for (auto [A, B] : zip(Expected.Children, Actual.Children))
    if (std::optional<Difference> Found = compare(A, B, Where))
      return Found;
  if (Expected.Children.size() != Actual.Children.size()) {
    size_t Shared = std::min(Expected.Children.size(), Actual.Children.size());
    auto Child = [&](const OutlineNode &Node) {
      return Shared < Node.Children.size() ? describe(Node.Children[Shared]) : "nothing";
    };
    if (Shared < Expected.Children.size() && Expected.Children[Shared].Where.Line)
      Where = Expected.Children[Shared].Where;
    return located({Where, "child " + utostr(Shared + 1) + " of the " + Expected.kind().str(),
                    Child(Expected), Child(Actual)});
  }
  Ancestors.pop_back();
  return std::nullopt;
}

std::optional<Difference> compare::firstDifference(const OutlineNode &Expected,
                                                   const OutlineNode &Actual,
                                                   ArrayRef<StringRef> Keys) {
  return TreeDiffer(Keys).compare(Expected, Actual, {});
}

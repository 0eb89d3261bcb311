// Reading attributes. A dump shows the arguments of only some.

#include "import/TreeReader.h"

#include "dump/ClangConventions.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace sysu;
using namespace sysu::import;

static bool isAttribute(const JsonNode &N) { return N.kind().ends_with("Attr"); }

SmallVector<const JsonNode *, 8> TreeReader::contents(const JsonNode &N) {
  SmallVector<const JsonNode *, 8> Contents;
  for (const JsonNode *Child : N.Children)
    if (!isAttribute(*Child) && Child->kind() != "FullComment")
      Contents.push_back(Child);
  return Contents;
}

static std::optional<AttrKind> findClass(StringRef Name) {
  return llvm::StringSwitch<std::optional<AttrKind>>(Name)
#define ATTRIBUTE(CLASS, SPELLING, ARGUMENTS, SUBJECTS) .Case(#CLASS, AttrKind::CLASS)
#include "basic/Attributes.def"
      .Default(std::nullopt);
}

ArrayRef<Attr *> TreeReader::attributes(const JsonNode &Owner) {
  SmallVector<Attr *, 8> Attrs;
  for (const JsonNode *N : Owner.Children) {
    StringRef Class = N->kind();
    if (!Class.consume_back("Attr"))
      continue;
    std::optional<AttrKind> Kind = findClass(Class);
    if (!Kind && (isUnsupportedAttribute(Class.lower()) ||
                  isUnsupportedAttribute(llvm::convertToSnakeFromCamelCase(Class))))
      unsupported(*N);
    if (!Kind || (N->is("implicit") && !dump::mayComeFromPragma(*Kind)))
      continue;
    auto *A = Graph.make<Attr>(*Kind, N->is("inherited"), N->is("implicit"), N->Range,
                               infoOf(*Kind).Spelling);
    attributeArguments(*N, Owner, *A);
    Attrs.push_back(A);
  }
  return Graph.copy(Attrs);
}

void TreeReader::attributeArguments(const JsonNode &N, const JsonNode &Owner, Attr &A) {
  auto SetNumber = [&](int64_t Value) { A.Numbers = Graph.copy(ArrayRef(Value)); };
  auto SetText = [&](const JsonNode &From, StringRef Key) {
    A.Text = Graph.copy(From.text(Key));
    if (A.Text.empty())
      notCarried(N, "the argument of this " + N.kind());
  };
  switch (A.Kind) {
  case AttrKind::Aligned:
  case AttrKind::Constructor:
  case AttrKind::Destructor:
    if (N.Children.empty())
      return notCarried(N, A.Kind == AttrKind::Aligned ? "the type in '_Alignas'"
                                                       : "the priority of this function");
    if (!N.Children.front()->isAbsent()) {
      A.Alignment = operand(N, 0);
      SetNumber(constant(N, *A.Alignment));
    } else if (A.Kind == AttrKind::Aligned) {
      SetNumber(Graph.alignOf(Graph.builtin(BuiltinKind::LongDouble)));
    }
    if (A.Kind == AttrKind::Aligned && A.Numbers.front() &&
        !llvm::isPowerOf2_32(llvm::Lo_32(A.Numbers.front())))
      damaged(N, "the alignment is not a power of two");
    return;
  case AttrKind::Cleanup:
    if (!N.find("cleanup_function"))
      return notCarried(N, "the function of 'cleanup'");
    A.Function =
        llvm::dyn_cast_if_present<FunctionDecl>(findDecl(object(N, "cleanup_function").text("id")));
    if (!A.Function)
      damaged(N, "the function of 'cleanup' is not declared");
    return;
  case AttrKind::AsmLabel:
    return SetText(Owner, "mangledName");
  case AttrKind::Alias:
    return SetText(N, "aliasee");
  case AttrKind::Section:
    return SetText(N, "section_name");
  case AttrKind::TLSModel:
    return SetText(N, "tls_model");
  case AttrKind::Visibility:
    return SetText(N, "visibility");
  case AttrKind::Target:
    return notCarried(N, "the argument of 'target'");
  case AttrKind::Mode:
    if (Owner.kind() == "EnumDecl")
      notCarried(N, "the 'mode' of an enumeration");
    return;
  case AttrKind::AllocSize:
  case AttrKind::NonNull:
    // They only promise things, and of a parameter that does not exist they promise nothing.
    return SetNumber(0);
  default:
    A.Text = Graph.copy(N.text("message"));
  }
}

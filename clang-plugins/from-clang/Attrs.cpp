// Converting attributes. One that we do not know is dropped, as our own parser drops it, unless it
// changes what the program means.

#include "from-clang/Converter.h"

#include "dump/ClangConventions.h"

#include "clang/AST/Attr.h"

using namespace sysu;
using llvm::cast;
using llvm::StringRef;

static std::optional<AttrKind> kindOf(const clang::Attr &A) {
  if (llvm::isa<clang::CXX11NoReturnAttr, clang::NoReturnAttr>(A))
    return AttrKind::C11NoReturn;
  switch (A.getKind()) {
#define ATTRIBUTE(CLASS, SPELLING, ARGUMENTS, SUBJECTS)                                            \
  case clang::attr::CLASS:                                                                         \
    return AttrKind::CLASS;
#include "basic/Attributes.def"
  default:
    return std::nullopt;
  }
}

llvm::ArrayRef<asg::Attr *> Converter::attributes(llvm::ArrayRef<const clang::Attr *> From,
                                                  bool OfBuiltin) {
  llvm::SmallVector<asg::Attr *, 8> List;
  for (const clang::Attr *A : From) {
    std::optional<AttrKind> Kind = kindOf(*A);
    if (A->isImplicit() && !(Kind && (OfBuiltin || dump::mayComeFromPragma(*Kind))))
      continue;
    StringRef Spelling = plainAttributeName(A->getSpelling());
    if (!Kind) {
      if (isUnsupportedAttribute(Spelling))
        unsupported(A->getLocation(), "the attribute '" + Spelling + "'");
      continue;
    }
    auto *To = Graph.make<asg::Attr>(*Kind, A->isInherited(), A->isImplicit(),
                                     Locations.convert(A->getRange()), Spelling);
    convertArguments(*To, *A);
    List.push_back(To);
  }
  return Graph.copy(List);
}

static StringRef textOf(const clang::Attr &A) {
  switch (A.getKind()) {
  case clang::attr::Alias:
    return cast<clang::AliasAttr>(A).getAliasee();
  case clang::attr::AsmLabel:
    return cast<clang::AsmLabelAttr>(A).getLabel();
  case clang::attr::Deprecated:
    return cast<clang::DeprecatedAttr>(A).getMessage();
  case clang::attr::Error:
    return cast<clang::ErrorAttr>(A).getUserDiagnostic();
  case clang::attr::Format:
    return cast<clang::FormatAttr>(A).getType()->getName();
  case clang::attr::Mode:
    return cast<clang::ModeAttr>(A).getMode()->getName();
  case clang::attr::Section:
    return cast<clang::SectionAttr>(A).getName();
  case clang::attr::Target:
    return cast<clang::TargetAttr>(A).getFeaturesStr();
  case clang::attr::TLSModel:
    return cast<clang::TLSModelAttr>(A).getModel();
  case clang::attr::Unavailable:
    return cast<clang::UnavailableAttr>(A).getMessage();
  case clang::attr::Visibility:
    return clang::VisibilityAttr::ConvertVisibilityTypeToStr(
        cast<clang::VisibilityAttr>(A).getVisibility());
  default:
    return {};
  }
}

static llvm::SmallVector<int64_t> parameterNumbers(llvm::ArrayRef<clang::ParamIdx> Parameters) {
  llvm::SmallVector<int64_t> Numbers;
  for (clang::ParamIdx Parameter : Parameters)
    if (Parameter.isValid())
      Numbers.push_back(Parameter.getSourceIndex());
  return Numbers;
}

static llvm::SmallVector<int64_t> numbersOf(const clang::Attr &A, const clang::ASTContext &Clang) {
  switch (A.getKind()) {
  case clang::attr::Aligned:
    return {cast<clang::AlignedAttr>(A).getAlignment(const_cast<clang::ASTContext &>(Clang)) / 8};
  case clang::attr::AllocAlign:
    return parameterNumbers(cast<clang::AllocAlignAttr>(A).getParamIndex());
  case clang::attr::AllocSize: {
    const auto &Size = cast<clang::AllocSizeAttr>(A);
    return parameterNumbers({Size.getElemSizeParam(), Size.getNumElemsParam()});
  }
  case clang::attr::Format:
    return {cast<clang::FormatAttr>(A).getFormatIdx(), cast<clang::FormatAttr>(A).getFirstArg()};
  case clang::attr::FormatArg:
    return parameterNumbers(cast<clang::FormatArgAttr>(A).getFormatIdx());
  case clang::attr::NonNull:
    return parameterNumbers(llvm::to_vector(cast<clang::NonNullAttr>(A).args()));
  case clang::attr::Sentinel:
    return {cast<clang::SentinelAttr>(A).getSentinel(), cast<clang::SentinelAttr>(A).getNullPos()};
  default:
    return {};
  }
}

void Converter::convertArguments(asg::Attr &To, const clang::Attr &From) {
  llvm::SmallVector<int64_t> Numbers = numbersOf(From, Clang);
  const clang::Expr *Priority = nullptr;
  if (const auto *Aligned = llvm::dyn_cast<clang::AlignedAttr>(&From)) {
    if (Aligned->isAlignmentExpr())
      To.Alignment = expr(Aligned->getAlignmentExpr());
    else
      To.AlignmentType = type(Aligned->getAlignmentType()->getType());
  } else if (const auto *Cleanup = llvm::dyn_cast<clang::CleanupAttr>(&From)) {
    To.Function = declare<asg::FunctionDecl>(Cleanup->getFunctionDecl());
  } else if (const auto *Constructor = llvm::dyn_cast<clang::ConstructorAttr>(&From)) {
    Priority = Constructor->getPriority();
  } else if (const auto *Destructor = llvm::dyn_cast<clang::DestructorAttr>(&From)) {
    Priority = Destructor->getPriority();
  }
  if (Priority) {
    To.Alignment = expr(Priority);
    Numbers.push_back(Priority->EvaluateKnownConstInt(Clang).getExtValue());
  }
  To.Text = Graph.copy(textOf(From));
  To.Numbers = Graph.copy(Numbers);
}

// Declaration specifiers, with the bodies of structures, unions and enumerations.

#include "parse/Parser.h"

#include "sema/TypeRelations.h"

using namespace sysu;

namespace {
enum class Specifier : uint8_t {
  None,
  Storage,
  Qualifier,
  TypeKeyword,
  OtherType,
  Other,
  Unsupported
};
} // namespace

static Specifier classify(tok::Kind Kind) {
  switch (Kind) {
  case tok::kw_typedef:
  case tok::kw_extern:
  case tok::kw_static:
  case tok::kw_auto:
  case tok::kw_register:
  case tok::kw__Thread_local:
  case tok::kw___thread:
    return Specifier::Storage;
  case tok::kw_const:
  case tok::kw_restrict:
  case tok::kw_volatile:
  case tok::kw__Atomic:
    return Specifier::Qualifier;
  case tok::kw_void:
  case tok::kw__Bool:
  case tok::kw_char:
  case tok::kw_short:
  case tok::kw_int:
  case tok::kw_long:
  case tok::kw___int128:
  case tok::kw_signed:
  case tok::kw_unsigned:
  case tok::kw__Float16:
  case tok::kw_float:
  case tok::kw_double:
  case tok::kw___float128:
  case tok::kw__Complex:
  case tok::kw___auto_type:
    return Specifier::TypeKeyword;
  case tok::kw_struct:
  case tok::kw_union:
  case tok::kw_enum:
  case tok::kw_typeof:
  case tok::kw_typeof_unqual:
    return Specifier::OtherType;
  case tok::kw_inline:
  case tok::kw__Noreturn:
  case tok::kw__Alignas:
  case tok::kw___attribute:
    return Specifier::Other;
  case tok::kw__Imaginary:
  case tok::kw__BitInt:
  case tok::kw__ExtInt:
  case tok::kw__Decimal32:
  case tok::kw__Decimal64:
  case tok::kw__Decimal128:
  case tok::kw___bf16:
  case tok::kw___ibm128:
  case tok::kw_half:
  case tok::kw___private_extern__:
    return Specifier::Unsupported;
  default:
    return Specifier::None;
  }
}

bool Parser::startsTypeName(const Token &First) const {
  if (First.is(tok::identifier))
    return Sema::findTypedef(*First.Name);
  Specifier Kind = classify(First.Kind);
  return Kind != Specifier::None && Kind != Specifier::Storage;
}

/// Two names in a row can only be a type and what it declares.
bool Parser::looksLikeUnknownType() {
  return Tok.is(tok::identifier) && !Scopes::ordinary(*Tok.Name) && peek().is(tok::identifier);
}

bool Parser::startsDeclaration() {
  if (Tok.is(tok::identifier))
    return Sema::findTypedef(*Tok.Name) ? peek().isNot(tok::colon) : looksLikeUnknownType();
  return classify(Tok.Kind) != Specifier::None || Tok.is(tok::kw__Static_assert);
}

void Parser::storageClass(DeclSpec &Spec) {
  if (Tok.isOneOf(tok::kw__Thread_local, tok::kw___thread)) {
    Spec.Thread = Tok.is(tok::kw___thread) ? ThreadStorage::GNU : ThreadStorage::C11;
  } else {
    StorageClass Class = Tok.is(tok::kw_extern)     ? StorageClass::Extern
                         : Tok.is(tok::kw_static)   ? StorageClass::Static
                         : Tok.is(tok::kw_auto)     ? StorageClass::Auto
                         : Tok.is(tok::kw_register) ? StorageClass::Register
                                                    : StorageClass::None;
    if ((Spec.IsTypedef || Spec.Storage != StorageClass::None) && Class != Spec.Storage) {
      S.report(Tok.Loc, diag::err_specifier_conflict) << Tok.spelling();
    } else {
      Spec.Storage = Class;
      Spec.IsTypedef = Tok.is(tok::kw_typedef);
    }
  }
  Spec.StorageLoc = consume();
}

void Parser::typeKeyword(DeclSpec &Spec) {
  bool Conflicts = static_cast<bool>(Spec.Type);
  if (Tok.is(tok::kw__Complex)) {
    Spec.IsComplex = true;
  } else if (Tok.is(tok::kw_long) && Spec.Width == tok::kw_long) {
    Conflicts |= std::exchange(Spec.IsLongLong, true);
  } else {
    tok::Kind &Slot = Tok.isOneOf(tok::kw_signed, tok::kw_unsigned) ? Spec.Sign
                      : Tok.isOneOf(tok::kw_short, tok::kw_long)    ? Spec.Width
                                                                    : Spec.Base;
    // Clang lets a sign or `short` repeat.
    Conflicts |= Slot != tok::unknown && (Slot != Tok.Kind || &Slot == &Spec.Base);
    Slot = Tok.Kind;
  }
  if (Conflicts && !std::exchange(Spec.IsInvalid, true))
    S.report(Tok.Loc, diag::err_specifier_conflict) << Tok.spelling();
  if (Tok.isNot(tok::kw__Complex) || !Spec.TypeEnd.isValid())
    Spec.TypeEnd = Tok.Loc;
  consume();
}

/// \p T, whose specifier started at \p First and has been read, is null after an error.
void Parser::setType(DeclSpec &Spec, QualType T, const Token &First) {
  if (Spec.hasType() && !std::exchange(Spec.IsInvalid, true))
    S.report(First.Loc, diag::err_specifier_conflict) << First.spelling();
  Spec.IsInvalid |= !T;
  Spec.Type = T ? T : Ctx.intType();
  Spec.TypeEnd = Previous;
}

static unsigned qualifierOf(tok::Kind Kind) {
  return Kind == tok::kw_const      ? Const
         : Kind == tok::kw_restrict ? Restrict
         : Kind == tok::kw_volatile ? Volatile
                                    : AtomicQualifier;
}

// type-qualifier-list: (type-qualifier | attributes)*
unsigned Parser::qualifiers(ParsedAttrs &Attrs) {
  unsigned Qualifiers = 0;
  for (attributes(Attrs); classify(Tok.Kind) == Specifier::Qualifier; attributes(Attrs)) {
    Qualifiers |= qualifierOf(Tok.Kind);
    consume();
  }
  return Qualifiers;
}

/// Reads one specifier; false if none comes next.
bool Parser::specifier(DeclSpec &Spec) {
  Token First = Tok;
  switch (classify(Tok.Kind)) {
  case Specifier::None:
    if (Tok.isNot(tok::identifier) || Spec.hasType())
      return false;
    if (TypedefDecl *Typedef = Sema::findTypedef(*Tok.Name)) {
      QualType T = S.useTypedef(*Typedef, consume());
      setType(Spec, Typedef->IsInvalid ? QualType() : T, First);
      return true;
    }
    if (!peek().isOneOf(tok::identifier, tok::star) &&
        classify(peek().Kind) != Specifier::Qualifier)
      return false;
    S.unknownTypeName(*First.Name, consume());
    setType(Spec, {}, First);
    return true;
  case Specifier::Storage:
    storageClass(Spec);
    return true;
  case Specifier::Qualifier:
    consume();
    if (SourceLocation Open = Tok.Loc; First.is(tok::kw__Atomic) && consumeIf(tok::l_paren)) {
      QualType T = S.atomicType(typeName(), First.Loc);
      expectClosing(tok::r_paren, Open);
      setType(Spec, T, First);
    } else {
      Spec.Qualifiers |= qualifierOf(First.Kind);
    }
    return true;
  case Specifier::TypeKeyword:
    typeKeyword(Spec);
    return true;
  case Specifier::OtherType:
    setType(Spec,
            Tok.isOneOf(tok::kw_typeof, tok::kw_typeof_unqual) ? typeOfSpecifier()
                                                               : tagSpecifier(Spec),
            First);
    return true;
  case Specifier::Other:
    if (Tok.is(tok::kw_inline))
      Spec.InlineLoc = consume();
    else if (Tok.is(tok::kw__Noreturn))
      Spec.Attrs.push_back({AttrKind::C11NoReturn, "_Noreturn", SourceRange(consume())});
    else if (Tok.is(tok::kw__Alignas))
      alignmentSpecifier(Spec.Attrs);
    else
      attributes(Spec.Attrs);
    return true;
  case Specifier::Unsupported:
    notSupported();
    return false;
  }
  return false;
}

// declaration-specifiers: (storage-class | qualifier | type-specifier | function-specifier
//                          | alignment-specifier | attributes)*
void Parser::specifiers(DeclSpec &Spec) {
  if (!Spec.Begin.isValid())
    Spec.Begin = Tok.Loc;
  while (!IsLost && specifier(Spec))
    ;
  // Without a declarator to come, a missing type is not what went wrong.
  if (IsLost || (!Spec.hasType() &&
                 !Tok.isOneOf(tok::identifier, tok::star, tok::l_paren, tok::r_paren, tok::comma)))
    Spec.IsInvalid = true;
  S.finishSpecifiers(Spec, Tok.Loc);
}

// typeof-specifier: 'typeof' '(' (type-name | expression) ')'
QualType Parser::typeOfSpecifier() {
  Nested Level(*this);
  bool Unqualifies = Tok.is(tok::kw_typeof_unqual);
  consume();
  SourceLocation Open = Tok.Loc;
  if (!expect(tok::l_paren, "after 'typeof'"))
    return {};
  QualType T;
  if (startsTypeName(Tok)) {
    T = typeName();
    T = expectClosing(tok::r_paren, Open) && T ? Ctx.typeOf(T) : QualType();
  } else {
    Expr *Operand = (Sema::Evaluation(S, /*IsEvaluated=*/false), expression());
    if (expectClosing(tok::r_paren, Open))
      T = S.typeOfExpression(S.parentheses({Open, Previous}, Operand));
  }
  if (!T || !Unqualifies)
    return T;
  return T->isArray() ? withoutQualifiers(Ctx, T) : valueTypeOf(T);
}

// tag-specifier: ('struct' | 'union') attributes? identifier? ('{' member-declaration* '}')?
//              | 'enum' attributes? identifier? (':' specifiers)? ('{' enumerators '}')?
QualType Parser::tagSpecifier(DeclSpec &Spec) {
  Nested Level(*this);
  Token Keyword = Tok;
  consume();
  ParsedAttrs Attrs;
  attributes(Attrs);
  Identifier *Name = Tok.is(tok::identifier) ? expectIdentifier() : nullptr;
  SourceLocation NameLoc = Previous;
  DeclSpec Fixed;
  if (Keyword.is(tok::kw_enum) && Tok.is(tok::colon) && startsTypeName(peek())) {
    consume();
    specifiers(Fixed);
  }
  if (!Name && Tok.isNot(tok::l_brace)) {
    expected("a name or '{'");
    return {};
  }

  TagUse Use = Tok.is(tok::l_brace) ? TagUse::Definition
               : Tok.is(tok::semi)  ? TagUse::Declaration
                                    : TagUse::Reference;
  auto [Tag, Owns] = S.tag(Keyword, Name, NameLoc, Use, Attrs, Fixed.Type);
  if (Owns)
    Spec.OwnedTag = Tag;
  if (Use == TagUse::Definition) {
    S.startTagBody(*Tag, Source.packAlignment());
    SourceLocation Open = consume();
    if (Keyword.is(tok::kw_enum))
      enumerators();
    else
      while (!Tok.isOneOf(tok::r_brace, tok::eof))
        memberDeclaration();
    expectClosing(tok::r_brace, Open);
    SourceLocation Close = Previous;
    Attrs.clear();
    attributes(Attrs);
    S.finishTagBody(Close, Attrs);
    // Another type cannot continue these specifiers, so it starts the next declaration.
    if (Specifier Next = classify(Tok.Kind);
        Tok.has(Token::StartOfLine) &&
        (Next == Specifier::TypeKeyword || Next == Specifier::OtherType))
      assumeSemicolon("after this definition");
  }
  return Ctx.writtenTagType(*Tag, Owns);
}

// member-declaration: specifiers (member-declarator (',' member-declarator)*)? ';'
//                   | static-assertion | ';'
// member-declarator:  declarator attributes? | declarator? ':' constant-expression attributes?
void Parser::memberDeclaration() {
  while (consumeIf(tok::kw___extension__))
    ;
  if (consumeIf(tok::semi))
    return;
  if (Tok.is(tok::kw__Static_assert)) {
    staticAssertion();
    return recover();
  }
  if (!startsDeclaration() && Tok.isNot(tok::identifier))
    expected("the type of a member");
  DeclSpec Spec;
  specifiers(Spec);
  if (!IsLost && Tok.is(tok::semi))
    S.declareAnonymousMember(Spec);
  else
    do {
      Declarator D(Spec, Declarator::Field);
      attributes(D.Attrs);
      if (Tok.isNot(tok::colon))
        declarator(D);
      attributes(D.Attrs);
      Expr *Width = nullptr;
      if (consumeIf(tok::colon))
        D.IsInvalid |= !(Width = constantExpression());
      attributes(D.Attrs);
      S.declareField(D, Width);
    } while (!IsLost && consumeIf(tok::comma));
  // Like Clang, let the last member go without its semicolon.
  if (Tok.isNot(tok::r_brace) && !IsLost)
    expect(tok::semi, "after a member");
  recover();
}

// enumerators: enumerator (',' enumerator)* ','?
// enumerator:  identifier attributes? ('=' constant-expression)?
void Parser::enumerators() {
  if (Tok.is(tok::r_brace))
    S.report(Tok.Loc, diag::err_empty_enum);
  while (Tok.isNot(tok::r_brace)) {
    Identifier *Name = expectIdentifier();
    if (!Name)
      return;
    SourceLocation Loc = Previous;
    ParsedAttrs Attrs;
    attributes(Attrs);
    S.declareEnumerator(*Name, Loc, consumeIf(tok::equal) ? constantExpression() : nullptr, Attrs);
    if (IsLost || (Tok.isNot(tok::r_brace) && !expect(tok::comma, "between enumerators")))
      return;
  }
}

// How two types relate: compatible and composite types (C17 6.2.7), promotions and ranks (6.3.1).

#pragma once

#include "asg/Context.h"

namespace sysu {

/// The composite type, spelled as \p A where that says as much; null if they are not compatible.
asg::QualType compositeType(asg::Context &Ctx, asg::QualType A, asg::QualType B);

inline bool areCompatible(asg::Context &Ctx, asg::QualType A, asg::QualType B) {
  return static_cast<bool>(compositeType(Ctx, A, B));
}

/// Whether they differ only in qualifiers, at any depth of pointers and arrays.
bool areSimilar(asg::QualType A, asg::QualType B);

/// For two spellings of one type: that type with the sugar they share.
asg::QualType commonSpelling(asg::Context &Ctx, asg::QualType A, asg::QualType B);

/// \p T without qualifiers, those of an array's elements included.
asg::QualType withoutQualifiers(asg::Context &Ctx, asg::QualType T);
/// \p T without qualifiers or `_Atomic`: the type of its value.
asg::QualType valueTypeOf(asg::QualType T);

/// The type that the integer promotions give; null if they leave \p T alone.
asg::QualType promotedType(const asg::Context &Ctx, asg::QualType T);
/// What an argument of type \p T becomes where there is no prototype.
asg::QualType promotedArgumentType(const asg::Context &Ctx, asg::QualType T);

/// The type in which two promoted integers of different types meet.
asg::QualType commonIntegerType(const asg::Context &Ctx, asg::QualType A, asg::QualType B);

} // namespace sysu

#include "Stages.h"
#include "Passes.h"

using namespace llvm;

void sysu::addEarlyCleanup(FunctionPassManager &FPM) {}
void sysu::addScalarOptimisation(FunctionPassManager &FPM) {}
void sysu::addLateCleanup(FunctionPassManager &FPM) {}
void sysu::extendWithScalarPasses(PassBuilder &PB) {}

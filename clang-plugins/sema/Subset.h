// The check that a C program keeps to SysY: `sysu-cc --subset=sysy`,
// `-fplugin-arg-sysu-subset=sysy`.

#pragma once

namespace sysu {

class DiagnosticEngine;
namespace asg {
class Context;
} // namespace asg

/// Reports an error for each construct outside SysY, but for those in system headers.
void checkSysYSubset(const asg::Context &Graph, DiagnosticEngine &Diags);

} // namespace sysu

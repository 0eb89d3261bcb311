; RUN: %sysu-opt -passes=sysu-dead-globals -S %s | FileCheck %s --implicit-check-not=@dead
$live = comdat any

; CHECK: @table = global
; CHECK: @in_live_group = linkonce_odr global
@table = global ptr @through_table
@in_live_group = linkonce_odr global i32 0, comdat($live)
@dead_table = internal global ptr @dead_ping
@dead_alias = internal alias void (), ptr @dead_pong

; CHECK: define internal void @through_table
define internal void @through_table() {
  call void @live()
  ret void
}
; CHECK: define linkonce_odr void @live
define linkonce_odr void @live() comdat {
  ret void
}
; CHECK: define weak void @overridable
define weak void @overridable() {
  ret void
}
define internal void @dead_ping() {
  call void @dead_pong()
  ret void
}
define internal void @dead_pong() {
  call void @dead_ping()
  call void @dead_declaration()
  ret void
}
declare void @dead_declaration()

# `cmake --install` and `cpack`. The installed tree can be moved: each program finds the rest from
# its own place.

include(CMakePackageConfigHelpers)

install(TARGETS sysu-cc sysu-lex sysu-parse sysu-check DESTINATION bin)
install(TARGETS sysu-cc-shared DESTINATION libexec)
install(TARGETS SysuAst SysuOpt DESTINATION lib)
install(DIRECTORY "${PROJECT_BINARY_DIR}/lib/" DESTINATION lib FILES_MATCHING PATTERN "libsysy.*")
install(DIRECTORY utils/runtime/include/ DESTINATION include)
install(FILES utils/sysu_lit.py "${PROJECT_BINARY_DIR}/llvm-bin.txt" DESTINATION share/sysu)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/sysu)
install(DIRECTORY docs DESTINATION share/doc/sysu)

# What find_package(Sysu) gives: the front end's libraries, and sysu_add_pass_plugin().
sysu_closure(sysuPP sysuParse sysuDump sysuIRGen)
install(TARGETS ${closure} EXPORT Sysu DESTINATION lib/sysu INCLUDES DESTINATION include/sysu-front-end)
foreach(library IN LISTS closure)
  get_property(folder TARGET ${library} PROPERTY SOURCE_DIR)
  install(DIRECTORY "${folder}" DESTINATION include/sysu-front-end FILES_MATCHING PATTERN "*.h" PATTERN "*.def")
endforeach()
install(EXPORT Sysu NAMESPACE Sysu:: FILE SysuLibraries.cmake DESTINATION lib/cmake/Sysu)
configure_file(utils/cmake/SysuConfig.cmake.in package/SysuConfig.cmake @ONLY)
write_basic_package_version_file(package/SysuConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(DIRECTORY "${PROJECT_BINARY_DIR}/package/" DESTINATION lib/cmake/Sysu)

set(CPACK_PACKAGE_NAME sysu)
set(CPACK_PACKAGE_CONTACT "The sysu maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "C and SysY compiler that shows a program in every form")
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-22, llvm-22, lld-22, libclang-cpp22, libc6-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS graphviz)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "llvm-22-dev, llvm-22-tools, libzstd-dev")
include(CPack)

AC_PREREQ([2.69])
dnl The version's one owner is base.h.
AC_INIT([xpsc], m4_esyscmd_s([awk '/^.define XPSC_VERSION_(MAJOR|MINOR|PATCH) / { printf "%s%s", dot, $3; dot = "." }' include/xpsc/base.h]))
AC_CONFIG_SRCDIR([include/xpsc/xpsc.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([build-aux/m4])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
AM_PROG_AR
LT_INIT([win32-dll])
PKG_PROG_PKG_CONFIG

AS_CASE([$host_os], [mingw*], [windows=yes], [windows=no])
AM_CONDITIONAL([WINDOWS], [test "$windows" = yes])

AM_CONDITIONAL([CROSS], [test "$cross_compiling" = yes])

AC_CACHE_CHECK([whether the linker takes a symbol map], [xpsc_cv_symbol_map], [
    echo 'TEST { global: main; };' >conftest.map
    saved_LDFLAGS=$LDFLAGS
    LDFLAGS="$LDFLAGS -Wl,--version-script=conftest.map"
    AC_LINK_IFELSE([AC_LANG_PROGRAM], [xpsc_cv_symbol_map=yes], [xpsc_cv_symbol_map=no])
    LDFLAGS=$saved_LDFLAGS
    rm -f conftest.map])
AM_CONDITIONAL([SYMBOL_MAP], [test "$xpsc_cv_symbol_map" = yes && test "$windows" = no])

dnl Without contraction, a DSF value decodes to the same double on every processor.
XPSC_CFLAGS="-std=c11 -fvisibility=hidden -ffp-contract=off -fno-math-errno -pthread"
XPSC_CFLAGS="$XPSC_CFLAGS -Wall -Wextra -Wpedantic -Wshadow -Wvla -Wundef -Wformat=2"
XPSC_CFLAGS="$XPSC_CFLAGS -Wstrict-prototypes -Wmissing-prototypes -Wno-overlength-strings"
dnl GCC for Windows spills AVX registers with aligned moves, to a stack that it does not align.
AS_IF([test "$windows" = yes], [
    AC_MSG_CHECKING([whether the assembler can unalign vector moves])
    saved_CFLAGS=$CFLAGS
    CFLAGS="$CFLAGS -Wa,-muse-unaligned-vector-move"
    AC_COMPILE_IFELSE([AC_LANG_PROGRAM], [unaligned_moves=yes
        XPSC_CFLAGS="$XPSC_CFLAGS -Wa,-muse-unaligned-vector-move"
        AC_DEFINE([HAVE_UNALIGNED_MOVES], [1], [Define if no vector move needs alignment.])],
        [unaligned_moves=no])
    CFLAGS=$saved_CFLAGS
    AC_MSG_RESULT([$unaligned_moves])])
AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AS_IF([test "$enable_werror" = yes], [XPSC_CFLAGS="$XPSC_CFLAGS -Werror"])
AC_SUBST([XPSC_CFLAGS])

dnl What the library links. Each row has the oldest version that works, by that library's own log of
dnl changes, and the newest thing that xpsc needs of it. lib/CMakeLists.txt reads these rows too.
XPSC_LIBS="-lm -pthread"
dnl XPSC_NEEDED(NAME, module, oldest, what if it is missing)
AC_DEFUN([XPSC_NEEDED], [
    PKG_CHECK_MODULES([$1], [$2 >= $3], [], [$4])
    AC_DEFINE([HAVE_$1], [1], [Define if $2 is used.])
    XPSC_DEPENDENCY_CFLAGS="$XPSC_DEPENDENCY_CFLAGS $$1_CFLAGS"
    XPSC_STATIC_LIBS="$XPSC_STATIC_LIBS $$1_LIBS"
    dnl libarchive's own static line names libraries that its packages do not bring.
    m4_if([$2], [libarchive], [XPSC_PLAIN_LIBS=$$1_LIBS],
        [XPSC_REQUIRES="${XPSC_REQUIRES:+$XPSC_REQUIRES, }$2 >= $3"])
])
dnl XPSC_OPTIONAL(NAME, option and module, oldest, what it is for)
AC_DEFUN([XPSC_OPTIONAL], [
    AC_ARG_WITH([$2], [AS_HELP_STRING([--without-$2], [leave out $4])], [], [with_$2=yes])
    AS_IF([test "$with_$2" != no], [XPSC_NEEDED([$1], [$2], [$3],
        [AC_MSG_ERROR([$2 $3 or later is needed for $4: install it, or pass --without-$2])])])
    AM_CONDITIONAL([HAVE_$1], [test "$with_$2" != no])])
XPSC_OPTIONAL([LIBARCHIVE], [libarchive], [3.0.2], [reading 7z]) # the 7z reader
XPSC_OPTIONAL([LIBLZMA], [liblzma], [5.0.0], [writing 7z]) # the first stable API
XPSC_OPTIONAL([LIBZSTD], [libzstd], [1.4.0], [apz]) # ZSTD_compress2
XPSC_OPTIONAL([JANSSON], [jansson], [2.11], [reading JSON]) # json_error_code
XPSC_OPTIONAL([EXPAT], [expat], [1.95.8], [reading SVG]) # XML_StopParser
XPSC_NEEDED([ZLIB], [zlib], [1.2.9]) # crc32_z
AS_CASE([$host_os],
    [mingw*], [XPSC_LIBS="$XPSC_LIBS -ladvapi32"],
    [darwin*], [],
    [XPSC_NEEDED([LIBMD], [libmd], [0.0.0])])
AC_SUBST([XPSC_DEPENDENCY_CFLAGS])
AC_SUBST([XPSC_REQUIRES])
AC_SUBST([XPSC_STATIC_LIBS], ["$XPSC_STATIC_LIBS $XPSC_LIBS"])
AC_SUBST([XPSC_LIBS], ["$XPSC_PLAIN_LIBS $XPSC_LIBS"])

dnl libcsv is LGPL, so only the command links it. It has no pkg-config module.
AC_ARG_WITH([libcsv], [AS_HELP_STRING([--without-libcsv], [leave out reading CSV tracks])])
AS_IF([test "$with_libcsv" != no], [
    AC_CHECK_LIB([csv], [csv_parse], [LIBCSV_LIBS=-lcsv],
        [AC_MSG_ERROR([libcsv is needed for reading CSV tracks: install it, or pass --without-libcsv])])
    AS_IF([test "$windows" = no], [AC_CHECK_FUNC([iconv_open], [], [LIBCSV_LIBS="$LIBCSV_LIBS -liconv"])])
    AC_DEFINE([HAVE_LIBCSV], [1], [Define if libcsv is used.])])
AC_SUBST([LIBCSV_LIBS])

PKG_CHECK_MODULES([CHECK], [check >= 0.13], [have_check=yes],
    [have_check=no; AC_MSG_WARN([Check is missing, so the unit tests will not be built])])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])

AC_CONFIG_FILES([Makefile lib/xpsc.pc lib/xpsc-config.cmake lib/xpsc-config-version.cmake])
AC_OUTPUT

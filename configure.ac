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

dnl What the library links: pkg-config modules, and plain flags.
XPSC_REQUIRES=zlib
XPSC_LIBS="-lm -pthread"
PKG_CHECK_MODULES([ZLIB], [zlib])
AS_CASE([$host_os],
    [mingw*], [XPSC_LIBS="$XPSC_LIBS -ladvapi32"],
    [darwin*], [],
    [PKG_CHECK_MODULES([LIBMD], [libmd])
     XPSC_REQUIRES="$XPSC_REQUIRES libmd"])

dnl XPSC_OPTIONAL(NAME, option and module, what it is for)
AC_DEFUN([XPSC_OPTIONAL], [
    AC_ARG_WITH([$2], [AS_HELP_STRING([--without-$2], [leave out $3])], [], [with_$2=yes])
    AS_IF([test "$with_$2" != no], [
        PKG_CHECK_MODULES([$1], [$2], [],
            [AC_MSG_ERROR([$2 is needed for $3: install it, or pass --without-$2])])
        AC_DEFINE([HAVE_$1], [1], [Define if $2 is used.])
        XPSC_REQUIRES="$XPSC_REQUIRES $2"])
    AM_CONDITIONAL([HAVE_$1], [test "$with_$2" != no])])
XPSC_OPTIONAL([LIBARCHIVE], [libarchive], [reading 7z])
XPSC_OPTIONAL([LIBLZMA], [liblzma], [writing 7z])
XPSC_OPTIONAL([JANSSON], [jansson], [reading JSON])
XPSC_OPTIONAL([EXPAT], [expat], [reading SVG])
AC_SUBST([XPSC_REQUIRES])
AC_SUBST([XPSC_LIBS])

dnl libcsv is LGPL, so only the command links it. It has no pkg-config module.
AC_ARG_WITH([libcsv], [AS_HELP_STRING([--without-libcsv], [leave out reading CSV tracks])])
AS_IF([test "$with_libcsv" != no], [
    AC_CHECK_LIB([csv], [csv_parse], [LIBCSV_LIBS=-lcsv],
        [AC_MSG_ERROR([libcsv is needed for reading CSV tracks: install it, or pass --without-libcsv])])
    AC_CHECK_FUNC([iconv_open], [], [LIBCSV_LIBS="$LIBCSV_LIBS -liconv"])
    AC_DEFINE([HAVE_LIBCSV], [1], [Define if libcsv is used.])])
AC_SUBST([LIBCSV_LIBS])

PKG_CHECK_MODULES([CHECK], [check >= 0.13], [have_check=yes],
    [have_check=no; AC_MSG_WARN([Check is missing, so the unit tests will not be built])])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])

AC_CONFIG_FILES([Makefile lib/xpsc.pc])
AC_OUTPUT

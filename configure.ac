AC_INIT([scree], [2.0.0])
AC_CONFIG_SRCDIR([src/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects std-options tar-ustar -Wall])
AM_SILENT_RULES([yes])

AC_CANONICAL_HOST
AC_PROG_CC
AC_PROG_AWK
AM_PROG_AR
AC_PROG_RANLIB

dnl Or a broken configure would be made, and outlast the installing of pkgconf.
m4_ifndef([PKG_PROG_PKG_CONFIG], [m4_fatal([pkgconf is missing])])
PKG_CHECK_MODULES([DEPS], [ncursesw jansson zlib libpng inih libutf8proc libpcre2-8 freetype2 fontconfig libsixel])

dnl Only the tests need these.
PKG_CHECK_MODULES([CHECK], [check >= 0.15], [have_check=yes], [have_check=no])
AC_CHECK_LIB([gif], [DGifOpen], [CHECK_LIBS="$CHECK_LIBS -lgif"], [have_check=no])
PKG_CHECK_MODULES([VTERM], [vterm], [have_vterm=$have_check], [have_vterm=no])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])
AM_CONDITIONAL([HAVE_VTERM], [test "$have_vterm" = yes])

AM_CONDITIONAL([X86], [test "$host_cpu" = x86_64])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AS_IF([test "$enable_werror" = yes], [WERROR=-Werror])
AC_SUBST([WERROR])

AC_ARG_ENABLE([assertions], [AS_HELP_STRING([--enable-assertions], [check invariants, for testing])])
AS_IF([test "$enable_assertions" = yes], [AC_DEFINE([SCREE_ASSERTIONS])])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT

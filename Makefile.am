AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src $(DEPS_CFLAGS)
# Labels are cut to fit on purpose, and enums serve as plain constants. Each warning is one
# compiler's alone, which the other must be told to allow.
LENIENCE = -Wno-format-truncation -Wno-enum-float-conversion -Wno-unknown-warning-option
AM_CFLAGS = -std=c11 -pthread -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion \
	-Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wundef -Wvla -Wwrite-strings $(LENIENCE) $(WERROR)
ARFLAGS = cr

bin_PROGRAMS = scree
scree_SOURCES = src/main.c
LDADD = libgame.a libcore.a $(DEPS_LIBS) -lm

noinst_LIBRARIES = libcore.a libgame.a
libcore_a_SOURCES = $(core_files)
libgame_a_SOURCES = $(game_files)
nodist_libgame_a_SOURCES = builtin.c

builtin.c: $(data_files) build-aux/embed
	$(AM_V_GEN)$(SHELL) $(srcdir)/build-aux/embed $(srcdir) $(data_files) >$@.tmp && mv $@.tmp $@

# The kernels are compiled once for each instruction set, and all go into the core.
# BASE_LANES=64 tries the widest vectors, slowly, on a processor that lacks them.
BASE_LANES = 16
EXTRA_LIBRARIES = libbase.a libavx2.a libavx512.a
libbase_a_SOURCES = $(kernel_files)
libbase_a_CFLAGS = $(AM_CFLAGS) -DKERNEL_NAME=base -DLANES=$(BASE_LANES)
libavx2_a_SOURCES = $(kernel_files)
libavx2_a_CFLAGS = $(AM_CFLAGS) -DKERNEL_NAME=avx2 -DLANES=32 -mavx2
libavx512_a_SOURCES = $(kernel_files)
libavx512_a_CFLAGS = $(AM_CFLAGS) -DKERNEL_NAME=avx512 -DLANES=64 -mavx512bw
libcore_a_LIBADD = $(libbase_a_OBJECTS)
if X86
AM_CPPFLAGS += -DHAVE_X86_KERNELS
libcore_a_LIBADD += $(libavx2_a_OBJECTS) $(libavx512_a_OBJECTS)
endif

EXTRA_DIST = $(data_files) $(sample_files) $(docs_files) $(packaging_files) README.md DEVELOPERS.md \
	build-aux/check-posix build-aux/check-structure build-aux/embed build-aux/prepare play .clang-format .clang-tidy
CLEANFILES = builtin.c $(EXTRA_PROGRAMS)

# Installing and packaging.

# Listed in EXTRA_DIST, ./check would be taken for the target, and run the tests.
dist-hook:
	cp -p $(srcdir)/check $(distdir)

dist_man_MANS = man/scree.6 man/scree-formats.5

bashdir = $(datadir)/bash-completion/completions
zshdir = $(datadir)/zsh/site-functions
fishdir = $(datadir)/fish/vendor_completions.d
bash_DATA = packaging/completions/scree.bash
zsh_DATA = packaging/completions/_scree
fish_DATA = packaging/completions/scree.fish

.PHONY: deb
deb: dist
	$(SHELL) $(srcdir)/packaging/make-deb $(VERSION)

# The README's pictures, each from its tape.
.PHONY: pictures
pictures: scree
	cd $(srcdir)/docs/pictures && for tape in *.tape; do \
	    XDG_CONFIG_HOME=/nonexistent '$(abs_builddir)/scree' --headless --script $$tape || exit; \
	done

# Tests: one program for each folder.

test_cflags = -std=c11 -pthread -Wall -Wextra $(LENIENCE) $(WERROR) -I$(srcdir)/tests $(CHECK_CFLAGS) $(VTERM_CFLAGS) \
	-DSCREE_PROGRAM='"$(abs_builddir)/scree"' -DSOURCE_DIR='"$(abs_srcdir)"'
test_libs = libsupport.a $(LDADD) $(CHECK_LIBS) $(VTERM_LIBS)

check_PROGRAMS =
libsupport_a_SOURCES = $(support_files)
libsupport_a_CFLAGS = $(test_cflags)
if HAVE_CHECK
check_LIBRARIES = libsupport.a
check_PROGRAMS += tests/core.test tests/io.test tests/room.test tests/player.test \
	tests/storage.test tests/view.test
untested = the tests of the front end, as configure found no libvterm
else
untested = every test, as configure found no Check
endif
if HAVE_VTERM
libsupport_a_SOURCES += $(pty_support_files)
check_PROGRAMS += tests/cli.test tests/net.test tests/tui.test
endif

tests_core_test_SOURCES = $(core_test_files)
tests_core_test_CFLAGS = $(test_cflags)
tests_core_test_LDADD = $(test_libs)

tests_io_test_SOURCES = $(io_test_files)
tests_io_test_CFLAGS = $(test_cflags)
tests_io_test_LDADD = $(test_libs)

tests_view_test_SOURCES = $(view_test_files)
tests_view_test_CFLAGS = $(test_cflags)
tests_view_test_LDADD = $(test_libs)

tests_room_test_SOURCES = $(room_test_files)
tests_room_test_CFLAGS = $(test_cflags)
tests_room_test_LDADD = $(test_libs)

tests_player_test_SOURCES = $(player_test_files)
tests_player_test_CFLAGS = $(test_cflags)
tests_player_test_LDADD = $(test_libs)

tests_storage_test_SOURCES = $(storage_test_files)
tests_storage_test_CFLAGS = $(test_cflags)
tests_storage_test_LDADD = $(test_libs)

tests_cli_test_SOURCES = $(cli_test_files)
tests_cli_test_CFLAGS = $(test_cflags)
tests_cli_test_LDADD = $(test_libs)

tests_net_test_SOURCES = $(net_test_files)
tests_net_test_CFLAGS = $(test_cflags)
tests_net_test_LDADD = $(test_libs)

tests_tui_test_SOURCES = $(tui_test_files)
tests_tui_test_CFLAGS = $(test_cflags)
tests_tui_test_LDADD = $(test_libs)

.PHONY: test-programs
test-programs: scree $(check_PROGRAMS)

TESTS = $(check_PROGRAMS)
AM_TESTS_ENVIRONMENT = export CK_TAP_LOG_FILE_NAME=-;
TEST_LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(srcdir)/build-aux/tap-driver.sh
AM_TEST_LOG_DRIVER_FLAGS = --comments

if !HAVE_VTERM
check-local:
	@echo 'SKIP: $(untested)'
	@test "$$SCREE_TEST_ALL" != 1
endif

# The trial of tests/support/trial.h, for other compilers and processors.

EXTRA_PROGRAMS = tests/portable/table tests/portable/hash
tests_portable_hash_SOURCES = tests/portable/hash.c tests/support/trial.c
tests_portable_hash_CFLAGS = $(AM_CFLAGS) -I$(srcdir)/tests
tests_portable_hash_LDADD = libcore.a
EXTRA_DIST += tests/portable/glibc_names.c

# Fuzzers, which tests/fuzz/run builds with clang. Each is made from the file of its name.

fuzzers = tests/fuzz/drawing tests/fuzz/input tests/fuzz/materials tests/fuzz/png tests/fuzz/puzzle \
	tests/fuzz/room tests/fuzz/save tests/fuzz/settings tests/fuzz/tape tests/fuzz/tilemap
EXTRA_PROGRAMS += $(fuzzers)
EXTRA_DIST += tests/fuzz/fuzz.h tests/fuzz/run tests/fuzz/seeds

.PHONY: fuzzers
fuzzers: scree
	$(MAKE) AM_LDFLAGS=-fsanitize=fuzzer $(fuzzers)

# Benchmark.

EXTRA_PROGRAMS += bench/bench bench/search/search
bench_bench_SOURCES = $(bench_files)
bench_search_search_SOURCES = bench/search/search.c
EXTRA_DIST += bench/keys bench/rooms bench/terminal.py

.PHONY: bench bench-search
bench: bench/bench
	bench/bench $(BENCH_FLAGS)
bench-search: bench/search/search
	bench/search/search $(SEARCH_FLAGS)

include files.am

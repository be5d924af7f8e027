AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src $(DEPS_CFLAGS)
# Labels are cut to fit on purpose. The warning is gcc's alone, which clang must be told to allow.
LENIENCE = -Wno-format-truncation -Wno-unknown-warning-option
AM_CFLAGS = -std=c11 -pthread -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion \
	-Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wundef -Wvla -Wwrite-strings $(LENIENCE) $(WERROR)
ARFLAGS = cr

bin_PROGRAMS = scree
scree_SOURCES = src/main.c
LDADD = libgame.a libcore.a $(DEPS_LIBS) -lm

noinst_LIBRARIES = libcore.a libgame.a
libcore_a_SOURCES = $(core_files)
libgame_a_SOURCES = $(io_files) $(app_files) $(view_files) $(tui_files) $(cli_files)
nodist_libgame_a_SOURCES = builtin.c

builtin.c: $(data_files) build-aux/embed
	$(AM_V_GEN)$(SHELL) $(srcdir)/build-aux/embed $(srcdir) $(data_files) >$@.tmp && mv $@.tmp $@

# The kernels are compiled once for each instruction set, and all go into the core.
# BASE_LANES=64 tries the widest vectors, slowly, on a processor that lacks them.
BASE_LANES = 16
EXTRA_LIBRARIES = libbase.a libavx2.a libavx512.a
libbase_a_SOURCES = $(kernel_files)
libbase_a_CFLAGS = $(AM_CFLAGS) -DKERNEL=base -DLANES=$(BASE_LANES)
libavx2_a_SOURCES = $(kernel_files)
libavx2_a_CFLAGS = $(AM_CFLAGS) -DKERNEL=avx2 -DLANES=32 -mavx2
libavx512_a_SOURCES = $(kernel_files)
libavx512_a_CFLAGS = $(AM_CFLAGS) -DKERNEL=avx512 -DLANES=64 -mavx512bw
libcore_a_LIBADD = $(libbase_a_OBJECTS)
if X86
AM_CPPFLAGS += -DHAVE_X86_KERNELS
libcore_a_LIBADD += $(libavx2_a_OBJECTS) $(libavx512_a_OBJECTS)
endif

EXTRA_DIST = $(data_files) $(sample_files) $(docs_files) $(packaging_files) DEVELOPERS.md \
	build-aux/embed build-aux/prepare play .clang-format .clang-tidy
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

# Tests: one program for each folder.

test_cflags = -std=c11 -pthread -Wall -Wextra $(LENIENCE) $(WERROR) -I$(srcdir)/tests $(CHECK_CFLAGS) $(VTERM_CFLAGS) \
	-DSCREE_PROGRAM='"$(abs_builddir)/scree"' -DSOURCE_DIR='"$(abs_srcdir)"'
test_libs = libsupport.a $(LDADD) $(CHECK_LIBS) $(VTERM_LIBS)

check_PROGRAMS =
libsupport_a_SOURCES = $(support_files)
libsupport_a_CFLAGS = $(test_cflags)
if HAVE_CHECK
check_LIBRARIES = libsupport.a
check_PROGRAMS += tests/core.test tests/io.test tests/view.test
untested = the tests of the front end, as configure found no libvterm
else
untested = every test, as configure found no Check
endif
if HAVE_VTERM
libsupport_a_SOURCES += tests/support/pty.c tests/support/pty.h
check_PROGRAMS += tests/app.test tests/cli.test tests/tui.test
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

tests_app_test_SOURCES = $(app_test_files)
tests_app_test_CFLAGS = $(test_cflags)
tests_app_test_LDADD = $(test_libs)

tests_cli_test_SOURCES = $(cli_test_files)
tests_cli_test_CFLAGS = $(test_cflags)
tests_cli_test_LDADD = $(test_libs)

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

# Fuzzers, which tests/fuzz/run builds with clang. Each is made from the file of its name.

fuzzers = tests/fuzz/drawing tests/fuzz/input tests/fuzz/materials tests/fuzz/save \
	tests/fuzz/settings tests/fuzz/tape tests/fuzz/tilemap
EXTRA_PROGRAMS += $(fuzzers)
EXTRA_DIST += tests/fuzz/fuzz.h tests/fuzz/run tests/fuzz/seeds

.PHONY: fuzzers
fuzzers: scree
	$(MAKE) AM_LDFLAGS=-fsanitize=fuzzer $(fuzzers)

# Benchmark.

EXTRA_PROGRAMS += bench/bench
bench_bench_SOURCES = $(bench_files)

.PHONY: bench
bench: bench/bench
	bench/bench $(BENCH_FLAGS)

# Files.

core_files = \
	src/core/air/air.h src/core/air/blast.c src/core/air/blast.h src/core/air/carry.c \
	src/core/air/field.h src/core/air/flow.c src/core/air/survey.c src/core/air/system.c \
	src/core/behaviours/animals.c src/core/behaviours/explosives.c src/core/behaviours/fire.c \
	src/core/behaviours/fireworks.c src/core/behaviours/machines.c src/core/behaviours/matter.c \
	src/core/behaviours/plants.c src/core/behaviours/table.c src/core/bodies/bodies.h \
	src/core/bodies/body.c src/core/bodies/break.c src/core/bodies/buoyancy.c \
	src/core/bodies/buoyancy.h src/core/bodies/contact.c src/core/bodies/contact.h \
	src/core/bodies/displace.c src/core/bodies/displace.h src/core/bodies/forces.c \
	src/core/bodies/form.c src/core/bodies/grid.h src/core/bodies/hull.c src/core/bodies/hull.h \
	src/core/bodies/piece.c src/core/bodies/piece.h src/core/bodies/push.c \
	src/core/bodies/push.h src/core/bodies/room.c src/core/bodies/room.h \
	src/core/bodies/setting.c src/core/bodies/sleep.c src/core/bodies/solve.c \
	src/core/bodies/stamp.c src/core/bodies/store.c src/core/bodies/survey.c \
	src/core/bodies/system.c src/core/bodies/ties.c src/core/bodies/vec.h src/core/brush.c \
	src/core/brush.h src/core/cell.c src/core/cell.h src/core/circuits/charge.c \
	src/core/circuits/charge.h src/core/circuits/hand.c src/core/circuits/machine.h \
	src/core/circuits/net.c src/core/circuits/net.h src/core/circuits/system.c \
	src/core/generate.c src/core/generate/fluids.c src/core/generate/land.c \
	src/core/generate/land.h src/core/generate/noise.c src/core/generate/noise.h \
	src/core/generate/plants.c src/core/heat/fuel.c src/core/heat/fuel.h src/core/heat/heat.h \
	src/core/heat/system.c src/core/kernel.c src/core/kernel.h src/core/level/balance.c \
	src/core/level/exchange.c src/core/level/flood.c src/core/level/level.h \
	src/core/level/ports.c src/core/level/system.c src/core/list.c src/core/list.h \
	src/core/marks.c src/core/marks.h src/core/material.c src/core/material.h src/core/maths.h \
	src/core/motion/flight.c src/core/motion/landing.c src/core/motion/liquid.c \
	src/core/motion/motion.h src/core/motion/slide.c src/core/motion/system.c \
	src/core/rules/deed.c src/core/rules/deed.h src/core/rules/patch.c src/core/rules/patch.h \
	src/core/rules/rule.h src/core/rules/site.c src/core/rules/site.h src/core/rules/system.c \
	src/core/scree.h src/core/shape.c src/core/state.c src/core/step.c src/core/stream.c \
	src/core/stream.h src/core/system.h src/core/world.c src/core/world.h

kernel_files = \
	src/core/kernel/conduct.c src/core/kernel/drift.c src/core/kernel/fall.c \
	src/core/kernel/lanes.h src/core/kernel/move.c src/core/kernel/react.c src/core/kernel/row.h \
	src/core/kernel/survey.c src/core/kernel/table.c

io_files = \
	src/io/builtin.h src/io/cast.c src/io/cast.h src/io/catalogue.c src/io/catalogue.h \
	src/io/clock.h src/io/drawing.c src/io/drawing.h src/io/error.c src/io/error.h \
	src/io/event.h src/io/file.c src/io/file.h src/io/formats.c src/io/formats.h src/io/gif.c \
	src/io/gif.h src/io/image.h src/io/image/codec.h src/io/image/lattice.c \
	src/io/image/lattice.h src/io/image/palette.c src/io/image/palette.h src/io/image/read.c \
	src/io/image/write.c src/io/ini.c src/io/ini.h src/io/kept.c src/io/kept.h src/io/keys.c \
	src/io/keys.h src/io/listing.c src/io/listing.h src/io/losses.c src/io/materials.c \
	src/io/materials.h src/io/materials/draft.c src/io/materials/draft.h \
	src/io/materials/fields.c src/io/materials/fields.h src/io/materials/symbols.c \
	src/io/materials/values.c src/io/materials/write.c src/io/numbers.c src/io/numbers.h \
	src/io/opening.c src/io/opening.h src/io/paths.c src/io/paths.h src/io/pour.c src/io/pour.h \
	src/io/save.h src/io/save/deflate.c src/io/save/deflate.h src/io/save/layout.h \
	src/io/save/read.c src/io/save/write.c src/io/settings.c src/io/settings.h src/io/suggest.c \
	src/io/suggest.h src/io/tape/commands.c src/io/tape/inlay.c src/io/tape/inlay.h \
	src/io/tape/pattern.c src/io/tape/pattern.h src/io/tape/reading.h src/io/tape/scan.c \
	src/io/tape/scan.h src/io/tape/set.c src/io/tape/tape.c src/io/tape/tape.h src/io/text.c \
	src/io/text.h src/io/tilemap.h src/io/tilemap/read.c src/io/tilemap/walk.c \
	src/io/tilemap/walk.h src/io/tilemap/write.c

app_files = \
	src/app/argument.c src/app/argument.h src/app/camera.c src/app/camera.h src/app/change.c \
	src/app/change.h src/app/clipboard.c src/app/clipboard.h src/app/command.c src/app/command.h \
	src/app/commands/cursor.c src/app/commands/edit.c src/app/commands/file.c \
	src/app/commands/paint.c src/app/commands/panel.c src/app/commands/time.c \
	src/app/commands/view.c src/app/commands/world.c src/app/files.c src/app/files.h \
	src/app/files/errands.c src/app/files/errands.h src/app/files/keeper.c \
	src/app/files/keeper.h src/app/files/names.c src/app/files/names.h src/app/files/picker.c \
	src/app/files/picker.h src/app/files/viewpoint.c src/app/files/viewpoint.h \
	src/app/files/writing.c src/app/files/writing.h src/app/game.c src/app/game.h \
	src/app/geometry.c src/app/geometry.h src/app/growth.c src/app/growth.h src/app/hand.c \
	src/app/hand.h src/app/history.c src/app/history.h src/app/history/blob.c \
	src/app/history/blob.h src/app/history/snapshot.c src/app/history/snapshot.h \
	src/app/history/timeline.c src/app/history/timeline.h src/app/menu.c src/app/menu.h \
	src/app/menu/layout.c src/app/mouse.c src/app/mouse.h src/app/preview.c src/app/preview.h \
	src/app/prompt.c src/app/prompt.h src/app/run.c src/app/run.h src/app/run/beats.c \
	src/app/run/checks.c src/app/run/cues.c src/app/run/cues.h src/app/run/input.c \
	src/app/run/overlay.c src/app/run/player.c src/app/run/recorder.c src/app/run/recorder.h \
	src/app/run/scribe.c src/app/run/scribe.h src/app/run/state.h src/app/run/wait.c \
	src/app/status.c src/app/status.h

view_files = \
	src/view/color.c src/view/color.h src/view/footer.c src/view/footer.h src/view/frame.c \
	src/view/frame.h src/view/gauges.c src/view/gauges.h src/view/glyphs.c src/view/glyphs.h \
	src/view/inks.c src/view/inks.h src/view/lens.c src/view/lens.h src/view/look.h \
	src/view/mosaic.c src/view/mosaic.h src/view/panel.c src/view/panel.h src/view/pixels.c \
	src/view/pixels.h src/view/poster.c src/view/poster.h src/view/shade.c src/view/shade.h \
	src/view/sheet.c src/view/sheet.h src/view/survey.c src/view/survey.h src/view/terrain.c \
	src/view/terrain.h src/view/text.c src/view/text.h src/view/view.c src/view/view.h

tui_files = \
	src/tui/attachment.c src/tui/attachment.h src/tui/canvas.c src/tui/canvas.h \
	src/tui/decoder.c src/tui/decoder.h src/tui/film.c src/tui/film.h src/tui/live.c \
	src/tui/live.h src/tui/metronome.c src/tui/metronome.h src/tui/pacer.c src/tui/pacer.h \
	src/tui/pairs.c src/tui/pairs.h src/tui/signals.c src/tui/signals.h src/tui/squeeze.c \
	src/tui/squeeze.h src/tui/surroundings.c src/tui/surroundings.h src/tui/terminal.c \
	src/tui/terminal.h src/tui/triage.c src/tui/triage.h

cli_files = \
	src/cli/headless.c src/cli/headless.h src/cli/launch.c src/cli/launch.h src/cli/listings.c \
	src/cli/listings.h src/cli/options.c src/cli/options.h src/cli/options/checks.c \
	src/cli/options/parse.c src/cli/outputs.c src/cli/outputs.h src/cli/outputs/checks.c \
	src/cli/outputs/checks.h src/cli/outputs/reel.c src/cli/outputs/reel.h \
	src/cli/outputs/sight.c src/cli/outputs/sight.h src/cli/outputs/stats.c \
	src/cli/outputs/stats.h src/cli/report.h src/cli/screensaver.c src/cli/screensaver.h \
	src/cli/start.c src/cli/start.h src/cli/start/materials.c src/cli/start/parts.h \
	src/cli/start/world.c

data_files = \
	data/demos/adder.tape data/demos/bridge.tape data/demos/dam.tape data/demos/demolition.tape \
	data/demos/dragon.tape data/demos/fireworks.tape data/demos/fountain.tape \
	data/demos/hourglass.tape data/demos/oil-fire.tape data/demos/rain-cycle.tape \
	data/demos/siphon.tape data/demos/terrarium.tape data/demos/tour.tape \
	data/demos/volcano.tape data/demos/workshop.tape data/demos/wrecking.tape \
	data/materials/basics.ini data/materials/explosives.ini data/materials/fire.ini \
	data/materials/gases.ini data/materials/life.ini data/materials/liquids.ini \
	data/materials/machines.ini data/materials/powders.ini data/materials/solids.ini \
	data/materials/sources.ini data/materials/structures.ini data/scenes/adder.txt \
	data/scenes/bridge.txt data/scenes/dam.txt data/scenes/demolition.txt data/scenes/dragon.txt \
	data/scenes/fireworks.txt data/scenes/fountain.txt data/scenes/hourglass.txt \
	data/scenes/oil-fire.txt data/scenes/rain-cycle.txt data/scenes/siphon.txt \
	data/scenes/terrarium.txt data/scenes/volcano.txt data/scenes/workshop.txt \
	data/scenes/wrecking.txt

docs_files = \
	docs/architecture.md docs/performance.md docs/physics.md

bench_files = \
	bench/baseline.c bench/baseline.h bench/bench.c bench/scenes.c bench/scenes.h

support_files = \
	tests/support/documents.c tests/support/documents.h tests/support/main.c \
	tests/support/picture.c tests/support/picture.h tests/support/places.c \
	tests/support/places.h tests/support/player.c tests/support/player.h tests/support/program.c \
	tests/support/program.h tests/support/screen.c tests/support/screen.h tests/support/test.h \
	tests/support/trial.c tests/support/trial.h

core_test_files = \
	tests/core/air.c tests/core/blocks.c tests/core/body_laws.c tests/core/brush.c \
	tests/core/explosives.c tests/core/falling.c tests/core/fire.c tests/core/generate.c \
	tests/core/heat.c tests/core/laws.c tests/core/levelling.c tests/core/life.c \
	tests/core/machines.c tests/core/pinned.c tests/core/reactions.c tests/core/ropes.c \
	tests/core/vessels.c

io_test_files = \
	tests/io/drawing.c tests/io/file.c tests/io/gif.c tests/io/image.c tests/io/keys.c \
	tests/io/materials.c tests/io/paths.c tests/io/save.c tests/io/settings.c tests/io/suggest.c \
	tests/io/tape.c tests/io/tilemap.c

view_test_files = \
	tests/view/panels.c tests/view/pixels.c tests/view/terrain.c

app_test_files = \
	tests/app/files.c tests/app/history.c tests/app/keeper.c tests/app/monkey.c \
	tests/app/painting.c tests/app/panels.c tests/app/screen.c tests/app/time.c \
	tests/app/tools.c

cli_test_files = \
	tests/cli/chemistry_scenes.c tests/cli/completions.c tests/cli/contraptions.c \
	tests/cli/convert.c tests/cli/demos.c tests/cli/films.c tests/cli/manual.c \
	tests/cli/monkey.c tests/cli/options.c tests/cli/recording.c tests/cli/structures.c \
	tests/cli/tapes.c

tui_test_files = \
	tests/tui/canvas.c tests/tui/decoder.c tests/tui/endings.c tests/tui/kept.c \
	tests/tui/metronome.c tests/tui/pacer.c tests/tui/play.c tests/tui/surroundings.c \
	tests/tui/terminals.c tests/tui/tools.c tests/tui/triage.c

packaging_files = \
	packaging/completions/_scree packaging/completions/scree.bash \
	packaging/completions/scree.fish packaging/debian/control packaging/debian/copyright \
	packaging/debian/docs packaging/debian/rules packaging/debian/source/format \
	packaging/make-deb

sample_files = \
	tests/samples/version-1.scree

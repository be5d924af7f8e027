#include "io/film/video.h"

#include "io/file.h"
#include "io/text.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_ARGUMENTS = 48 };

typedef struct {
    FilmWriter writer;
    AtomicFile file;
    VideoKind kind;
    double framerate;
    Path program;
    pid_t process; // 0 until the first frame gives the size, and again once it has ended
    int input;     // a socket, so that ffmpeg's death raises no signal
    FILE *log;
    Bitmap last;
    int64_t written; // frames
} Video;

static bool find_program(const char *name, Path *found) {
    const char *folders = getenv("PATH");
    for (const char *at = folders ? folders : "/usr/bin:/bin"; *at; at += *at == ':') {
        const int length = (int)strcspn(at, ":");
        struct stat status;
        if (length && path_format(found, "%.*s/%s", length, at, name) &&
            stat(found->text, &status) == 0 && S_ISREG(status.st_mode) &&
            access(found->text, X_OK) == 0)
            return true;
        at += length;
    }
    return false;
}

// In a process group of its own, so that a Ctrl+C that ends the game lets it finish the film.
static int spawn(Video *video, char *const *arguments, int input) {
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    sigset_t none;
    sigemptyset(&none);
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, fileno(video->log), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, fileno(video->log), STDERR_FILENO);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    extern char **environ; // NOLINT(readability-redundant-declaration): not every unistd.h has it
    const int code =
        posix_spawn(&video->process, video->program.text, &files, &attributes, arguments, environ);
    posix_spawn_file_actions_destroy(&files);
    posix_spawnattr_destroy(&attributes);
    return code;
}

// Players want 4:2:0 colour, which needs an even size.
static bool start(Video *video, const Bitmap *bitmap, Error *error) {
    static const char *const codecs[] = {
        [VIDEO_MP4] = "-c:v libx264 -preset veryfast -crf 18 -movflags +faststart -f mp4",
        [VIDEO_WEBM] = "-c:v libvpx-vp9 -deadline realtime -cpu-used 6 -crf 28 -b:v 0 -f webm"};
    const bool little_endian = (union {
                                   Rgb rgb;
                                   uint8_t first;
                               }){1}
                                   .first;
    char words[512], *rest = words, *arguments[MAX_ARGUMENTS];
    snprintf(words, sizeof words,
             "ffmpeg -v error -y -f rawvideo -pix_fmt %s -s %dx%d -r %ld/1000 -i pipe:0 "
             "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2 -pix_fmt yuv420p -colorspace bt470bg "
             "-fflags +bitexact %s",
             little_endian ? "bgr0" : "0rgb", bitmap->width, bitmap->height,
             (long)(video->framerate * 1000 + 0.5), codecs[video->kind]);
    int count = 0;
    while (rest) arguments[count++] = text_split(&rest, " ");
    arguments[count++] = video->file.temporary.text; // absolute, so it is no option or protocol
    arguments[count] = NULL;

    int ends[2];
    video->log = tmpfile();
    if (!video->log || socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return fail_at(error, video->file.name.text, 0, "%s", strerror(errno));
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    video->input = ends[1];
    const int code = spawn(video, arguments, ends[0]);
    close(ends[0]);
    if (!code) return true;
    close(video->input);
    video->process = 0;
    return fail_at(error, video->program.text, 0, "%s", strerror(code));
}

// Ends ffmpeg's input, and waits for it.
static bool finish(Video *video, Error *error) {
    shutdown(video->input, SHUT_WR);
    int status = 0;
    while (waitpid(video->process, &status, 0) < 0 && errno == EINTR) continue;
    close(video->input);
    video->process = 0;
    if (WIFEXITED(status) && WEXITSTATUS(status) == 0) return true;
    char said[200] = "";
    if (fseek(video->log, 0, SEEK_SET) == 0 && fgets(said, sizeof said, video->log))
        said[strcspn(said, "\r\n")] = '\0';
    return fail_at(error, video->file.name.text, 0, "ffmpeg failed%s%s", *said ? ": " : "", said);
}

static bool send_last(const Video *video) {
    const char *bytes = (const char *)video->last.pixels;
    for (size_t left = bitmap_bytes(&video->last); left;) {
        const ssize_t sent = send(video->input, bytes, left, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) return false;
        if (sent > 0) bytes += sent, left -= (size_t)sent;
    }
    return true;
}

static bool send_until(Video *video, int64_t frames, Error *error) {
    for (; video->written < frames; video->written++)
        if (!send_last(video))
            return finish(video, error) &&
                   fail_at(error, video->file.name.text, 0, "ffmpeg stopped early");
    return true;
}

static bool add(FilmWriter *writer, const FilmFrame *frame, Error *error) {
    Video *video = (Video *)writer;
    return (video->last.pixels
                ? send_until(video, film_frames_before(frame->seconds, video->framerate), error)
                : start(video, frame->bitmap, error)) &&
           (bitmap_copy(&video->last, frame->bitmap) || fail(error, "out of memory"));
}

static bool end(FilmWriter *writer, double seconds, Error *error) {
    Video *video = (Video *)writer;
    const int64_t frames = film_frames_before(seconds, video->framerate);
    return send_until(video, max_int64(frames, video->written + 1), error) &&
           finish(video, error) && atomic_file_commit(&video->file, error);
}

static void free_video(FilmWriter *writer) {
    Video *video = (Video *)writer;
    if (video->process) {
        kill(video->process, SIGKILL);
        finish(video, &(Error){0});
    }
    if (video->log) (void)fclose(video->log);
    atomic_file_abandon(&video->file);
    bitmap_free(&video->last);
    free(video);
}

FilmWriter *video_open(const char *path, VideoKind kind, double framerate, Error *error) {
    Video *video = malloc(sizeof *video);
    if (!video) return fail(error, "out of memory"), NULL;
    *video = (Video){{add, end, free_video}, .kind = kind, .framerate = framerate};
    struct stat status;
    if (!find_program("ffmpeg", &video->program))
        fail_at(error, path, 0, "a video needs ffmpeg, which is not installed; a .gif does not");
    else if ((stat(path, &status) == 0 && !S_ISREG(status.st_mode)) ||
             (atomic_file_begin(&video->file, path, error) && !*video->file.temporary.text))
        fail_at(error, path, 0, "a video must go to a regular file");
    else if (video->file.stream)
        return &video->writer;
    free_video(&video->writer);
    return NULL;
}

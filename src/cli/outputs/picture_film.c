#include "cli/outputs/picture_film.h"

#include "io/film/frame_folder.h"
#include "io/film/gif.h"
#include "io/film/loop_offset.h"
#include "io/film/video.h"

enum { MAX_FOLDER_FRAMES = 99999, MAX_VIDEO_FRAMES = 1000000 };

bool format_is_picture_film(Format format) {
    return format >= FORMAT_GIF && format <= FORMAT_FRAMES;
}

FilmWriter *picture_film_open(const char *path, Format format, const FilmStyle *style,
                              double framerate, double seconds, Error *error) {
    if (format == FORMAT_FRAMES) return frame_folder_open(path, framerate, error);
    FilmWriter *writer =
        format == FORMAT_GIF
            ? gif_open(path, (GifPlan){seconds, film_style_has(style, FILM_FRAMERATE)}, error)
            : video_open(path, format == FORMAT_MP4 ? VIDEO_MP4 : VIDEO_WEBM, framerate, error);
    const bool offset = style->loop_offset > 0 && style->loop_offset < 100;
    return writer && offset ? loop_offset_wrap(writer, style->loop_offset, error) : writer;
}

bool picture_film_check_length(Format format, double seconds, double framerate, Error *error) {
    const int most = format == FORMAT_FRAMES ? MAX_FOLDER_FRAMES : MAX_VIDEO_FRAMES;
    return format == FORMAT_GIF || seconds * framerate <= most ||
           fail(error, "a %s has at most %d frames",
                format == FORMAT_FRAMES ? "folder of frames" : "video", most);
}

// MP4 and WebM, which ffmpeg encodes. It is run directly, with no shell.
#pragma once

#include "io/film/writer.h"

typedef enum { VIDEO_MP4, VIDEO_WEBM } VideoKind;

// NULL on failure, as when there is no ffmpeg on the PATH.
FilmWriter *video_open(const char *path, VideoKind kind, double framerate, Error *error);

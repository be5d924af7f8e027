// Frames as the bytes that live play would send to a UTF-8 xterm-256color, for a cast. It needs no
// terminal, heeds neither TERM nor the locale, and may be used during live play.
#pragma once

#include "io/error.h"
#include "view/frame.h"

#include <stddef.h>

typedef struct CastEncoder CastEncoder;

CastEncoder *cast_encoder_open(Error *error);
// What turns the last frame into this one: whole UTF-8 characters, valid until the next call, and
// none if nothing changed. The first frame, and one of a new size, clears the screen. NULL if
// memory ran out.
const char *cast_encoder_draw(CastEncoder *encoder, const Frame *frame, size_t *size);
void cast_encoder_close(CastEncoder *encoder);

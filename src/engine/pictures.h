// What the name of a picture means, wherever one is taken.
#pragma once

#include "engine/assets.h"
#include "media/picture.h"

// "hero.png" is that image. "items.json#herb" is that frame of that sheet, or the first frame of
// that clip, and "items.json" its first frame. Each file is read once, however often this is asked.
bool wf_picture_named(wf_assets *assets, const char *name, wf_picture *picture, wf_error *error);

// The sheet's image, or NULL if that will not load or is too small for its frames.
wf_image *wf_sheet_image(wf_assets *assets, const wf_sheet *sheet, wf_error *error);
wf_picture wf_picture_of_frame(wf_image *image, const wf_sheet_frame *frame);

// Spans: stretches of one row of pixels, and what the rasteriser does to them.
#pragma once

#include "media/canvas.h"

enum { WF_SPAN_LENGTH = 256 }; // The longest. A multiple of four, which are worked on at once.

typedef struct wf_pixel_span {
    wf_rgba pixels[WF_SPAN_LENGTH];
} wf_pixel_span;

// A place in an image, or a step across it, in parts of a pixel.
typedef struct wf_texel {
    int64_t x, y;
} wf_texel;

enum { WF_TEXEL_BITS = 28 };

typedef struct wf_sampler {
    const wf_image *image;
    int left, top, right, bottom; // The first and last of its pixels that may be read.
    wf_texel step;                // From one pixel of a span to the next.
} wf_sampler;

void wf_span_fill(wf_pixel_span *span, int count, wf_rgba color);
// A gradient. Both have red, green, blue and alpha, from 0 to 255.
void wf_span_shade(wf_pixel_span *span, int count, const double first[4], const double step[4]);
// Gives the image's own pixels if they are the ones wanted, else fills the span and gives its.
const wf_rgba *wf_span_sample(wf_pixel_span *span, int count, const wf_sampler *sampler,
                              wf_texel first);
void wf_span_sample_smoothly(wf_pixel_span *span, int count, const wf_sampler *sampler,
                             wf_texel first);
void wf_span_tint(wf_pixel_span *span, int count, const wf_rgba *pixels,
                  const wf_pixel_span *tints);
void wf_span_blend(wf_rgba *below, const wf_rgba *above, int count, wf_blend blend);

#include "media/spans.h"

#include <string.h>

// The compiler's own vectors, which become SSE2 or NEON. Each holds four pixels: whole, or two
// channels of each with room to multiply them, or one channel of each.
typedef uint32_t pixels4 __attribute__((vector_size(16)));
typedef uint16_t pairs4 __attribute__((vector_size(16)));
typedef int32_t integers4 __attribute__((vector_size(16)));
typedef uint64_t halves __attribute__((vector_size(16)));
typedef float floats4 __attribute__((vector_size(16)));

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "alpha must be a pixel's high byte");
#define ALPHA 0xff000000U
enum { WHOLE_TEXEL = 1 << WF_TEXEL_BITS };

static inline uint32_t bits_of(const wf_rgba *pixel) {
    uint32_t bits = 0;
    memcpy(&bits, pixel, sizeof bits);
    return bits;
}

// With fewer than four, the first stands in for the rest.
static inline pixels4 load(const wf_rgba *from, int count) {
    pixels4 loaded;
    if (count < 4)
        return (pixels4){bits_of(from), bits_of(from + (count > 1)),
                         bits_of(from + 2 * (count > 2)), bits_of(from)};
    memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

static inline void store(wf_rgba *to, int count, pixels4 pixels) {
    if (count >= 4) {
        memcpy(to, &pixels, sizeof pixels);
        return;
    }
    for (int i = 0; i < 3; i++)
        if (i < count) memcpy(to + i, &(uint32_t){pixels[i]}, sizeof *to);
}

static inline bool all_zero(pixels4 pixels) { return !(((halves)pixels)[0] | ((halves)pixels)[1]); }

static inline bool all_clear(pixels4 pixels) { return all_zero(pixels & ALPHA); }

static inline bool all_opaque(pixels4 pixels) { return all_clear(~pixels); }

static inline pairs4 red_blue(pixels4 pixels) { return (pairs4)pixels & 255; }

static inline pairs4 green_alpha(pixels4 pixels) { return (pairs4)pixels >> 8; }

static inline pairs4 alphas(pixels4 pixels) { return (pairs4)(pixels >> 24 | pixels >> 24 << 16); }

static inline pixels4 joined(pairs4 low, pairs4 high) { return (pixels4)(low | high << 8); }

// To the nearest, exactly, for up to 255 times 255.
static inline pairs4 over_255(pairs4 product) {
    product += 128;
    return (product + (product >> 8)) >> 8;
}

static inline floats4 channel(pixels4 pixels, int index) {
    return __builtin_convertvector((integers4)(pixels >> 8 * index & 255), floats4);
}

static inline pixels4 as_channel(floats4 levels, int index) {
    return (pixels4) __builtin_convertvector(levels + 0.5F, integers4) << 8 * index;
}

void wf_span_fill(wf_pixel_span *span, int count, wf_rgba color) {
    pixels4 pixels = load(&color, 1);
    for (int i = 0; i < count; i += 4) store(span->pixels + i, 4, pixels);
}

static inline floats4 within_byte(floats4 levels) {
    integers4 above = levels > 255, full = (integers4)(floats4){255, 255, 255, 255};
    return (floats4)(((integers4)levels & (levels > 0) & ~above) | (full & above));
}

void wf_span_shade(wf_pixel_span *span, int count, const double first[4], const double step[4]) {
    floats4 along = {0, 1, 2, 3};
    for (int i = 0; i < count; i += 4, along += 4) {
        pixels4 pixels = {0};
        for (int part = 0; part < 4; part++)
            pixels |= as_channel(within_byte((float)first[part] + (float)step[part] * along), part);
        store(span->pixels + i, 4, pixels);
    }
}

static inline int64_t clamped(int64_t index, int first, int last) {
    return index < first ? first : index > last ? last : index;
}

static inline const wf_rgba *row_of(const wf_sampler *sampler, int64_t y) {
    return sampler->image->pixels +
           clamped(y, sampler->top, sampler->bottom) * sampler->image->width;
}

const wf_rgba *wf_span_sample(wf_pixel_span *span, int count, const wf_sampler *sampler,
                              wf_texel first) {
    wf_sampler s = *sampler; // A copy, which the stores below cannot change.
    wf_texel at = first, last = {at.x + s.step.x * (count - 1), at.y + s.step.y * (count - 1)};
    if (at.y >> WF_TEXEL_BITS != last.y >> WF_TEXEL_BITS) {
        wf_image image = *s.image;
        s.image = &image;
        for (int i = 0; i < count; i++, at.x += s.step.x, at.y += s.step.y)
            span->pixels[i] =
                row_of(&s, at.y >> WF_TEXEL_BITS)[clamped(at.x >> WF_TEXEL_BITS, s.left, s.right)];
        return span->pixels;
    }
    const wf_rgba *row = row_of(&s, at.y >> WF_TEXEL_BITS);
    int64_t left = at.x >> WF_TEXEL_BITS, right = last.x >> WF_TEXEL_BITS;
    if (right - left == count - 1 && left >= s.left && right <= s.right) return row + left;
    for (int i = 0; i < count; i++, at.x += s.step.x)
        span->pixels[i] = row[clamped(at.x >> WF_TEXEL_BITS, s.left, s.right)];
    return span->pixels;
}

// The pixels around each of four places: upper left, upper right, lower left and lower right.
typedef struct squares {
    pixels4 corners[4];
} squares;

static inline wf_texel stepped(wf_texel at, wf_texel step, int count) {
    return (wf_texel){at.x + step.x * count, at.y + step.y * count};
}

static inline bool has_whole_square(const wf_sampler *s, wf_texel at) {
    int64_t x = at.x >> WF_TEXEL_BITS, y = at.y >> WF_TEXEL_BITS;
    return x >= s->left && x < s->right && y >= s->top && y < s->bottom;
}

static squares squares_at_edge(const wf_sampler *s, wf_texel at) {
    squares found;
    for (int i = 0; i < 4; i++, at = stepped(at, s->step, 1))
        for (int corner = 0; corner < 4; corner++)
            found.corners[corner][i] =
                bits_of(row_of(s, (at.y >> WF_TEXEL_BITS) + corner / 2) +
                        clamped((at.x >> WF_TEXEL_BITS) + corner % 2, s->left, s->right));
    return found;
}

static inline pixels4 two_pairs(const wf_rgba *first, const wf_rgba *second) {
    uint64_t pairs[2];
    memcpy(&pairs[0], first, sizeof *pairs);
    memcpy(&pairs[1], second, sizeof *pairs);
    return (pixels4)(halves){pairs[0], pairs[1]};
}

static inline squares squares_at(const wf_sampler *s, wf_texel at) {
    if (!has_whole_square(s, at) || !has_whole_square(s, stepped(at, s->step, 3)))
        return squares_at_edge(s, at);
    const wf_rgba *upper[4];
    int width = s->image->width;
    for (int i = 0; i < 4; i++, at = stepped(at, s->step, 1))
        upper[i] = s->image->pixels + (at.y >> WF_TEXEL_BITS) * width + (at.x >> WF_TEXEL_BITS);
    squares found;
    for (int row = 0; row < 2; row++) {
        pixels4 a = two_pairs(upper[0] + row * width, upper[1] + row * width),
                b = two_pairs(upper[2] + row * width, upper[3] + row * width);
        found.corners[2 * row] = (pixels4){a[0], a[2], b[0], b[2]};
        found.corners[2 * row + 1] = (pixels4){a[1], a[3], b[1], b[3]};
    }
    return found;
}

// How far past a whole pixel each of four places is, from 0 to 1.
static inline floats4 fractions(int64_t first, int64_t step) {
    uint32_t short_step = (uint32_t)step;
    pixels4 places = (uint32_t)first + (pixels4){0, short_step, 2 * short_step, 3 * short_step};
    return __builtin_convertvector((integers4)places & (WHOLE_TEXEL - 1), floats4) / WHOLE_TEXEL;
}

// Weighted by alpha, so that the color of a transparent neighbour does not bleed in.
static inline pixels4 mixed(const pixels4 corners[4], floats4 across, floats4 down) {
    floats4 weights[] = {(1 - across) * (1 - down), across * (1 - down), (1 - across) * down,
                         across * down},
            alpha = {0};
    for (int i = 0; i < 4; i++) alpha += weights[i] *= channel(corners[i], 3);
    floats4 share = 1 / (alpha + 0x1p-20F);
    pixels4 pixels = as_channel(alpha, 3);
    for (int part = 0; part < 3; part++) {
        floats4 sum = {0};
        for (int i = 0; i < 4; i++) sum += channel(corners[i], part) * weights[i];
        pixels |= as_channel(sum * share, part);
    }
    return pixels;
}

void wf_span_sample_smoothly(wf_pixel_span *span, int count, const wf_sampler *sampler,
                             wf_texel first) {
    wf_texel at = {first.x - WHOLE_TEXEL / 2, first.y - WHOLE_TEXEL / 2}, step = sampler->step;
    for (int i = 0; i < count; i += 4, at = stepped(at, step, 4)) {
        squares around = squares_at(sampler, at);
        const pixels4 *c = around.corners;
        // Much of most pictures is one color, or clear.
        bool is_flat = all_zero((c[0] ^ c[1]) | (c[0] ^ c[2]) | (c[0] ^ c[3])) ||
                       all_clear(c[0] | c[1] | c[2] | c[3]);
        store(span->pixels + i, 4,
              is_flat ? c[0] : mixed(c, fractions(at.x, step.x), fractions(at.y, step.y)));
    }
}

void wf_span_tint(wf_pixel_span *span, int count, const wf_rgba *pixels,
                  const wf_pixel_span *tints) {
    for (int i = 0; i < count; i += 4) {
        pixels4 plain = load(pixels + i, count - i), tint = load(tints->pixels + i, 4);
        store(span->pixels + i, 4,
              joined(over_255(red_blue(plain) * red_blue(tint)),
                     over_255(green_alpha(plain) * green_alpha(tint))));
    }
}

static uint8_t added(int below, int above, int alpha) {
    int sum = below + (above * alpha + 127) / 255;
    return (uint8_t)(sum < 255 ? sum : 255);
}

// The rule for any two pixels. On opaque ones, the two functions after it give the same.
static wf_rgba blended(wf_rgba below, wf_rgba above, wf_blend blend) {
    if (!above.a) return below;
    if (!below.a) return above;
    int shown = above.a * 255, kept = below.a * (255 - above.a), all = shown + kept;
    uint8_t alpha = (uint8_t)((all + 127) / 255);
    if (blend == WF_BLEND_ADD)
        return (wf_rgba){added(below.r, above.r, above.a), added(below.g, above.g, above.a),
                         added(below.b, above.b, above.a), alpha};
    return (wf_rgba){(uint8_t)((above.r * shown + below.r * kept + all / 2) / all),
                     (uint8_t)((above.g * shown + below.g * kept + all / 2) / all),
                     (uint8_t)((above.b * shown + below.b * kept + all / 2) / all), alpha};
}

static inline pixels4 over_opaque(pixels4 below, pixels4 above) {
    pairs4 shown = alphas(above), kept = shown ^ 255;
    return joined(over_255(red_blue(above) * shown + red_blue(below) * kept),
                  over_255(green_alpha(above) * shown + green_alpha(below) * kept)) |
           ALPHA;
}

static inline pairs4 saturated(pairs4 sum) { return (sum | -(sum >> 8)) & 255; }

static inline pixels4 added_to_opaque(pixels4 below, pixels4 above) {
    pairs4 shown = alphas(above);
    return joined(saturated(red_blue(below) + over_255(red_blue(above) * shown)),
                  saturated(green_alpha(below) + over_255(green_alpha(above) * shown)));
}

static inline void blend_four(wf_rgba *to, const wf_rgba *from, int count, wf_blend blend) {
    pixels4 above = load(from, count), below = load(to, count);
    if (all_clear(above)) return;
    if (blend == WF_BLEND_OVER && all_opaque(above))
        store(to, count, above);
    else if (all_opaque(below))
        store(to, count,
              blend == WF_BLEND_ADD ? added_to_opaque(below, above) : over_opaque(below, above));
    else
        for (int i = 0; i < count; i++) to[i] = blended(to[i], from[i], blend);
}

void wf_span_blend(wf_rgba *below, const wf_rgba *above, int count, wf_blend blend) {
    int done = 0;
    for (; done + 4 <= count; done += 4) blend_four(below + done, above + done, 4, blend);
    if (done < count) blend_four(below + done, above + done, count - done, blend);
}

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stb_image_write.h>
#include <string.h>

#include "media/image.h"

enum { SIDE = 9 };

static void append(void *text, void *bytes, int length) {
    wf_text_add_bytes(text, bytes, (size_t)length);
}

// Frees the bytes.
static void only_the_whole_loads(wf_text *bytes, const char *name, int side, wf_rgba last) {
    wf_error error;
    wf_image *image = wf_image_decode(bytes, name, &error);
    assert_non_null(image);
    assert_int_equal(image->width, side);
    assert_memory_equal(&image->pixels[side * side - 1], &last, sizeof last);
    wf_image_free(image);
    while (bytes->length > 4) {
        bytes->bytes[--bytes->length] = '\0';
        if (wf_image_decode(bytes, name, &error)) fail_msg("%zu bytes of %s", bytes->length, name);
        assert_non_null(strstr(error.text, "truncated"));
    }
    wf_text_free(bytes);
}

static void an_image_cut_anywhere_is_refused(void **state) {
    (void)state;
    wf_rgba pixels[SIDE * SIDE];
    for (int i = 0; i < WF_COUNT(pixels); i++) pixels[i] = (wf_rgba){(uint8_t)i, 2, 3, 255};
    wf_rgba last = pixels[WF_COUNT(pixels) - 1];
    wf_text bytes = {0};
    stbi_write_png_to_func(append, &bytes, SIDE, SIDE, 4, pixels, 0);
    only_the_whole_loads(&bytes, "a.png", SIDE, last);
    stbi_write_bmp_to_func(append, &bytes, SIDE, SIDE, 4, pixels);
    only_the_whole_loads(&bytes, "a.bmp", SIDE, last);
    for (int packed = 0; packed < 2; packed++) {
        stbi_write_tga_with_rle = packed;
        stbi_write_tga_to_func(append, &bytes, SIDE, SIDE, 4, pixels);
        only_the_whole_loads(&bytes, "a.TGA", SIDE, last);
    }
    static const char gif[] = "GIF89a\1\0\1\0\200\0\0\7\10\11\0\0\0,\0\0\0\0\1\0\1\0\0\2\2D\1\0";
    wf_text_add_bytes(&bytes, gif, sizeof gif - 1);
    only_the_whole_loads(&bytes, "a.gif", 1, (wf_rgba){7, 8, 9, 255});
}

static void a_vast_image_is_refused_by_its_size(void **state) {
    (void)state;
    char png[] = "\x89PNG\r\n\32\n\0\0\0\15IHDR\0\1\0\0\0\2\0\0\10\6\0\0\0";
    wf_error error;
    assert_null(wf_image_decode(&(wf_text){.bytes = png, .length = sizeof png - 1}, "a", &error));
    assert_non_null(strstr(error.text, "65536 by 131072, past the limit of 16384"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_image_cut_anywhere_is_refused),
        cmocka_unit_test(a_vast_image_is_refused_by_its_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

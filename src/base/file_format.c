#include "base/file_format.h"

#include "base/platform.h"
#include "base/xml.h"

wf_bytes wf_without_id3_tags(wf_bytes bytes) {
    enum { HEADER = 10, HAS_FOOTER = 0x10, TRAILER = 128 };
    while (wf_bytes_hold(bytes, 0, "ID3")) {
        size_t size = 0;
        for (size_t i = 6; i < HEADER; i++) size = size << 7 | (wf_big_endian(bytes, i, 1) & 0x7F);
        if (wf_big_endian(bytes, 5, 1) & HAS_FOOTER) size += HEADER;
        bytes = wf_bytes_after(bytes, HEADER + size);
    }
    while (bytes.length && !bytes.start[0]) bytes = wf_bytes_after(bytes, 1); // Padding.
    if (bytes.length >= TRAILER && wf_bytes_hold(bytes, bytes.length - TRAILER, "TAG"))
        bytes.length -= TRAILER;
    return bytes;
}

static bool is_flac(wf_bytes bytes) { return wf_bytes_hold(wf_without_id3_tags(bytes), 0, "fLaC"); }

static uint64_t mpeg_header(wf_bytes bytes) {
    return wf_big_endian(wf_without_id3_tags(bytes), 0, 4);
}

static bool is_aac(wf_bytes bytes) { return (mpeg_header(bytes) & 0xFFF60000) == 0xFFF00000; }

static bool is_mp2(wf_bytes bytes) { return (mpeg_header(bytes) & 0xFFE60000) == 0xFFE40000; }

bool wf_starts_mp3_frame(wf_bytes bytes) { return (wf_big_endian(bytes, 0, 2) & 0xFFE6) == 0xFFE2; }

static bool is_mp3(wf_bytes bytes) { return wf_starts_mp3_frame(wf_without_id3_tags(bytes)); }

static uint64_t bmp_header_size(wf_bytes bytes) { return wf_little_endian(bytes, 14, 4); }

static uint64_t bmp_compression(wf_bytes bytes) {
    return bmp_header_size(bytes) >= 40 ? wf_little_endian(bytes, 30, 4) : 0;
}

static bool is_rle_bmp(wf_bytes bytes) {
    return bmp_compression(bytes) == 1 || bmp_compression(bytes) == 2;
}

// Those of OS/2 2 and Windows CE, and those that wrap a JPEG or a PNG.
static bool is_rare_bmp(wf_bytes bytes) {
    uint64_t header = bmp_header_size(bytes), compression = bmp_compression(bytes),
             bits = header >= 40 ? wf_little_endian(bytes, 28, 2) : 0;
    return header == 16 || header == 52 || header == 64 || bits == 2 || bits == 64 ||
           (compression >= 4 && compression <= 6);
}

// From the marker that says how a JPEG is coded. Empty if it has none.
static wf_bytes jpeg_frame(wf_bytes bytes) {
    for (bytes = wf_bytes_after(bytes, 2); wf_big_endian(bytes, 0, 1) == 0xFF;
         bytes = wf_bytes_after(bytes, 2 + wf_big_endian(bytes, 2, 2))) {
        uint64_t marker = wf_big_endian(bytes, 1, 1);
        if ((marker >> 4 == 0xC && marker != 0xC4 && marker != 0xCC) || marker == 0xF7)
            return bytes;
    }
    return (wf_bytes){0};
}

static bool is_arithmetic_jpeg(wf_bytes bytes) {
    uint64_t marker = wf_big_endian(jpeg_frame(bytes), 1, 1);
    return marker == 0xC9 || marker == 0xCA;
}

static bool is_lossless_jpeg(wf_bytes bytes) {
    return wf_big_endian(jpeg_frame(bytes), 1, 1) > 0xC2;
}

static bool is_deep_jpeg(wf_bytes bytes) { return wf_big_endian(jpeg_frame(bytes), 4, 1) == 12; }

static bool is_netpbm(wf_bytes bytes) {
    uint64_t digit = wf_big_endian(bytes, 1, 1);
    return digit >= '1' && digit <= '7';
}

static bool has_font_table(wf_bytes bytes, const char *tag) {
    for (size_t i = 0; i < wf_big_endian(bytes, 4, 2); i++)
        if (wf_bytes_hold(bytes, 12 + 16 * i, tag)) return true;
    return false;
}

static bool is_font_of_pictures(wf_bytes bytes) {
    return (has_font_table(bytes, "CBDT") || has_font_table(bytes, "EBDT") ||
            has_font_table(bytes, "sbix")) &&
           !has_font_table(bytes, "glyf");
}

static bool is_protracker_module(wf_bytes bytes) { return wf_bytes_hold(bytes, 1080, "M.K."); }

static bool is_open_document_spreadsheet(wf_bytes bytes) {
    return wf_bytes_hold(bytes, 30, "mimetypeapplication/vnd.oasis.opendocument.spreadsheet");
}

// A zip has the names of its files as they are.
static bool is_excel_workbook(wf_bytes bytes) {
    for (size_t at = 0; at < bytes.length; at++)
        if (wf_bytes_hold(bytes, at, "xl/workbook.")) return true;
    return false;
}

static bool is_xml(wf_bytes bytes) {
    return wf_xml_detect((const char *)bytes.start, bytes.length);
}

static bool is_json(wf_bytes bytes) {
    const char *text = (const char *)bytes.start;
    return text[strspn(text, "\xEF\xBB\xBF \t\r\n")] == '{';
}

// A file is of the first format whose every sign it shows.
typedef struct known_format {
    const char *name;
    wf_file_use use;       // 0: it serves none.
    wf_file_format format; // WF_FORMAT_UNSUITABLE: it is not read.
    const char *remedy;    // NULL: the usual one for its use.

    const char *signature; // "?" stands for any byte.
    size_t signature_length, offset;
    bool (*test)(wf_bytes bytes);
    const char *text;   // Anywhere in it.
    const char *suffix; // Of its name.
} known_format;

#define AT(place, bytes)                                                                           \
    .signature = (bytes), .signature_length = sizeof(bytes) - 1, .offset = place
#define STARTS(bytes) AT(0, bytes)
#define OGG(bytes) STARTS("OggS????????????????????????" bytes)
#define BMP STARTS("BM?????????????\0\0\0")
#define JPEG STARTS("\xFF\xD8\xFF")
#define JSON(key) .test = is_json, .text = "\"" key "\""
#define XML(element) .test = is_xml, .text = "<" element

static const known_format known_formats[] = {
    {"a Git LFS pointer", .remedy = "run \"git lfs pull\" to fetch the file that it stands for",
     STARTS("version https://git-lfs")},

    {"a PNG image", WF_USE_IMAGE, WF_FORMAT_PNG, STARTS("\x89PNG")},
    {"an arithmetic-coded JPEG image", WF_USE_IMAGE, JPEG, .test = is_arithmetic_jpeg},
    {"a lossless JPEG image", WF_USE_IMAGE, JPEG, .test = is_lossless_jpeg},
    {"a 12-bit JPEG image", WF_USE_IMAGE, JPEG, .test = is_deep_jpeg},
    {"a JPEG image", WF_USE_IMAGE, WF_FORMAT_OTHER_IMAGE, JPEG},
    {"an RLE-compressed BMP image", WF_USE_IMAGE, BMP, .test = is_rle_bmp},
    {"a rare kind of BMP image", WF_USE_IMAGE, BMP, .test = is_rare_bmp},
    {"a BMP image", WF_USE_IMAGE, WF_FORMAT_OTHER_IMAGE, BMP},
    {"a binary BMFont", WF_USE_FONT, WF_FORMAT_BMFONT, STARTS("BMF")},
    {"a BMP image", WF_USE_IMAGE, WF_FORMAT_OTHER_IMAGE, STARTS("BM")}, // Cut short.
    {"a GIF image", WF_USE_IMAGE, WF_FORMAT_OTHER_IMAGE, STARTS("GIF8")},
    {"a WebP image", WF_USE_IMAGE, STARTS("RIFF????WEBP")},
    {"a TIFF image", WF_USE_IMAGE, STARTS("II*\0")},
    {"a TIFF image", WF_USE_IMAGE, STARTS("MM\0*")},
    {"an AVIF image", WF_USE_IMAGE, AT(4, "ftypavi")},
    {"a HEIF image", WF_USE_IMAGE, AT(4, "ftyphei")},
    {"a HEIF image", WF_USE_IMAGE, AT(4, "ftypmif1")},
    {"a JPEG 2000 image", WF_USE_IMAGE, AT(4, "jP  ")},
    {"a JPEG XL image", WF_USE_IMAGE, AT(4, "JXL ")},
    {"a JPEG XL image", WF_USE_IMAGE, STARTS("\xFF\x0A")},
    {"a QOI image", WF_USE_IMAGE, STARTS("qoif")},
    {"a DDS texture", WF_USE_IMAGE, STARTS("DDS ")},
    {"a KTX texture", WF_USE_IMAGE, STARTS("\xABKTX")},
    {"an OpenEXR image", WF_USE_IMAGE, STARTS("v/1\1")},
    {"a Radiance HDR image", WF_USE_IMAGE, STARTS("#?R")},
    {"an XPM image", WF_USE_IMAGE, STARTS("/* XPM")},
    {"a Photoshop document (PSD)", WF_USE_IMAGE, STARTS("8BPS")},
    {"a GIMP document (XCF)", WF_USE_IMAGE, STARTS("gimp xcf")},
    {"a Paint.NET document", WF_USE_IMAGE, STARTS("PDN3")},
    {"a Krita document", WF_USE_IMAGE, AT(30, "mimetypeapplication/x-krita")},
    {"an OpenRaster document", WF_USE_IMAGE, AT(30, "mimetypeimage/openraster")},
    {"an SVG drawing", WF_USE_IMAGE, XML("svg")},

    {"a WAV sound", WF_USE_SOUND, WF_FORMAT_WAV, STARTS("RIFF????WAVE")},
    {"a WAV sound", WF_USE_SOUND, WF_FORMAT_WAV, STARTS("RF64????WAVE")},
    {"a big-endian WAV sound", WF_USE_SOUND, STARTS("RIFX????WAVE")},
    {"a Wave64 sound", WF_USE_SOUND, STARTS("riff.\x91")},
    {"an Opus sound", WF_USE_SOUND, WF_FORMAT_OPUS, OGG("OpusHead")},
    {"a FLAC sound", WF_USE_SOUND, WF_FORMAT_FLAC, OGG("\177FLAC")},
    {"a Speex sound", WF_USE_SOUND, OGG("Speex")},
    {"an Ogg video", WF_USE_SOUND, OGG("\x80theora")},
    {"an Ogg Vorbis sound", WF_USE_SOUND, WF_FORMAT_VORBIS, STARTS("OggS")},
    {"a MIDI file", WF_USE_SOUND, STARTS("MThd")},
    {"an M4A sound", WF_USE_SOUND, AT(4, "ftypM4A")},
    {"an MP4 or QuickTime file", WF_USE_SOUND, AT(4, "ftyp")},
    {"a WebM or Matroska file", WF_USE_SOUND, STARTS("\x1A\x45\xDF\xA3")},
    {"an AVI video", WF_USE_SOUND, STARTS("RIFF????AVI ")},
    {"a Windows Media (WMA) file", WF_USE_SOUND, STARTS("\x30\x26\xB2\x75")},
    {"an AIFF sound", WF_USE_SOUND, STARTS("FORM????AIF")},
    {"a Core Audio (CAF) sound", WF_USE_SOUND, STARTS("caff")},
    {"a Sun AU sound", WF_USE_SOUND, STARTS(".snd")},
    {"a WavPack sound", WF_USE_SOUND, STARTS("wvpk")},
    {"a Creative Voice (VOC) sound", WF_USE_SOUND, STARTS("Creative Voice")},
    {"an XM tracker module", WF_USE_SOUND, STARTS("Extended Module")},
    {"an IT tracker module", WF_USE_SOUND, STARTS("IMPM")},
    {"an S3M tracker module", WF_USE_SOUND, AT(44, "SCRM")},
    {"a MOD tracker module", WF_USE_SOUND, .test = is_protracker_module},

    {"a font of pictures with no outlines", WF_USE_FONT, STARTS("\0\1\0\0"),
     .test = is_font_of_pictures},
    {"a TrueType font", WF_USE_FONT, WF_FORMAT_TRUETYPE, STARTS("\0\1\0\0")},
    {"a TrueType font", WF_USE_FONT, WF_FORMAT_TRUETYPE, STARTS("true")},
    {"a TrueType collection", WF_USE_FONT, WF_FORMAT_TRUETYPE, STARTS("ttcf")},
    {"an OpenType font", WF_USE_FONT, WF_FORMAT_TRUETYPE, STARTS("OTTO")},
    {"a WOFF web font", WF_USE_FONT, STARTS("wOFF")},
    {"a WOFF2 web font", WF_USE_FONT, STARTS("wOF2")},
    {"a PostScript Type 1 font", WF_USE_FONT, STARTS("%!PS-AdobeFont")},
    {"a PostScript Type 1 font", WF_USE_FONT, AT(6, "%!PS-AdobeFont")},
    {"a BDF font", WF_USE_FONT, STARTS("STARTFONT")},
    {"a PCF font", WF_USE_FONT, STARTS("\1fcp")},
    {"a Windows bitmap font", WF_USE_FONT, STARTS("MZ"), .suffix = ".fon"},
    {"a BMFont", WF_USE_FONT, WF_FORMAT_BMFONT, STARTS("info ")},
    {"a BMFont", WF_USE_FONT, WF_FORMAT_BMFONT, XML("common ")},
    {"a BMFont in JSON", WF_USE_FONT, .remedy = "export it as text, XML or binary",
     JSON("xadvance")},

    {"an LDtk project", WF_USE_MAP, .remedy = "turn on its export to Tiled, and use a .tmx from it",
     JSON("__header__")},
    {"the data of a sprite sheet", .remedy = "use the sheet's image", JSON("spriteSourceSize")},
    {"a Tiled map", WF_USE_MAP, WF_FORMAT_TILED, XML("map")},
    {"a Tiled object template", WF_USE_MAP, WF_FORMAT_TILED, XML("template")},
    {"a Tiled tileset", WF_USE_MAP, WF_FORMAT_TILED, XML("tileset")},
    {"a Tiled map", WF_USE_MAP, WF_FORMAT_TILED, JSON("layers")},
    {"a Tiled tileset", WF_USE_MAP, WF_FORMAT_TILED, JSON("tilewidth")},
    {"a Weft level", JSON("entities")},
    {"a Tiled world", WF_USE_MAP, .remedy = "give each of its maps a tilemap", JSON("fileName")},
    {"a Tiled world", WF_USE_MAP, .remedy = "give each of its maps a tilemap", .test = is_json,
     .suffix = ".world"},
    {"a Tiled project", WF_USE_MAP, .remedy = "use one of its maps", JSON("extensionsPath")},
    {"a Tiled map exported as Lua", WF_USE_MAP, STARTS("return {"), .text = "tiledversion"},

    {"an OpenDocument spreadsheet", WF_USE_TABLE, STARTS("PK\3\4"),
     .test = is_open_document_spreadsheet},
    {"an OpenDocument spreadsheet", WF_USE_TABLE, XML("office:spreadsheet")},
    {"an Excel workbook", WF_USE_TABLE, STARTS("PK\3\4"), .test = is_excel_workbook},
    {"an Excel workbook", WF_USE_TABLE, XML("Workbook")},
    {"an Excel 97 workbook or the like", WF_USE_TABLE, STARTS("\xD0\xCF\x11\xE0")},
    {"a Numbers spreadsheet", WF_USE_TABLE, STARTS("PK\3\4"), .suffix = ".numbers"},

    {"a web page", .remedy = "download the file again, by its direct link", XML("html")},
    {"a PDF document", STARTS("%PDF")},
    {"a zip archive", .remedy = "unpack it, and use the file inside", STARTS("PK\3\4")},
    {"a gzip archive", .remedy = "unpack it, and use the file inside", STARTS("\x1F\x8B\x08")},

    // These have short signatures, which a TGA might happen to show. It has none of its own.
    {"a TGA image", WF_USE_IMAGE, WF_FORMAT_OTHER_IMAGE, .suffix = ".tga"},
    {"an Aseprite document", WF_USE_IMAGE, .remedy = "export it as a PNG sprite sheet",
     AT(4, "\xE0\xA5???????\0")},
    {"a Windows icon (ICO)", WF_USE_IMAGE, STARTS("\0\0\1\0")},
    {"a PCX image", WF_USE_IMAGE, STARTS("\n\5\1")},
    {"a Netpbm image", WF_USE_IMAGE, STARTS("P?\n"), .test = is_netpbm},
    {"a FLAC sound", WF_USE_SOUND, WF_FORMAT_FLAC, .test = is_flac},
    {"an AAC sound", WF_USE_SOUND, .test = is_aac},
    {"an MP2 sound", WF_USE_SOUND, .test = is_mp2},
    {"an MP3 sound", WF_USE_SOUND, WF_FORMAT_MP3, .test = is_mp3},
    {"an MP3 sound", WF_USE_SOUND, WF_FORMAT_MP3, STARTS("ID3")},
};

static const struct {
    const char *noun, *formats, *remedy;
} uses[] = {
    [WF_USE_IMAGE] = {"an image", "a PNG, JPEG, BMP, GIF or TGA image", "save it as PNG"},
    [WF_USE_SOUND] = {"a sound", "a WAV, Ogg Vorbis, Opus, FLAC or MP3 sound",
                      "convert it to Ogg Vorbis or WAV"},
    [WF_USE_FONT] = {"a font", "a TrueType font, or a BMFont in text (UTF-8), XML or binary form",
                     "use a TrueType (.ttf) version of it"},
    [WF_USE_MAP] = {"a Tiled file", "a file that Tiled saved as XML or JSON",
                    "save it from Tiled as TMX or JSON"},
    [WF_USE_TABLE] = {"a table", "CSV in UTF-8, or JSON", "save the sheet as CSV (UTF-8)"},
};

static bool shows_signs(const known_format *known, wf_bytes bytes, const char *path) {
    wf_bytes rest = wf_bytes_after(bytes, known->offset);
    if (rest.length < known->signature_length) return false;
    for (size_t i = 0; i < known->signature_length; i++)
        if (known->signature[i] != '?' && (uint8_t)known->signature[i] != rest.start[i])
            return false;
    const char *dot = strrchr(path, '.');
    return (!known->test || known->test(bytes)) &&
           (!known->text || strstr((const char *)bytes.start, known->text)) &&
           (!known->suffix || (dot && wf_compare_caseless(dot, known->suffix) == 0));
}

wf_file_format wf_file_format_of(const wf_text *contents, const char *path, wf_file_use use,
                                 wf_error *error) {
    const known_format *known = known_formats, *end = known + WF_COUNT(known_formats);
    while (known < end && !shows_signs(known, wf_bytes_of(contents), path)) known++;
    if (known == end) {
        if (contents->length)
            wf_fail(error, "\"%s\" is not %s", path, uses[use].formats);
        else
            wf_fail(error, "\"%s\" is truncated: the file is empty", path);
        return WF_FORMAT_UNKNOWN;
    }
    if (known->use == use && known->format != WF_FORMAT_UNSUITABLE) return known->format;
    if (known->use == use)
        wf_fail(error, "\"%s\" is %s, which Weft does not read; %s", path, known->name,
                known->remedy ? known->remedy : uses[use].remedy);
    else if (!known->use && known->remedy)
        wf_fail(error, "\"%s\" is %s, not %s; %s", path, known->name, uses[use].noun,
                known->remedy);
    else
        wf_fail(error, "\"%s\" is %s, not %s; use %s", path, known->name, uses[use].noun,
                uses[use].formats);
    return WF_FORMAT_UNSUITABLE;
}

// The `sprites` workload on SDL alone. It matches the level in workloads.lua.
#include <SDL.h>
#include <stdio.h>

enum { COUNT = 10000, SIDE = 32, WIDTH = 1280, HEIGHT = 720, FRAMES = 120 };

// Two triangles a sprite. Only the places change from frame to frame.
typedef struct mesh {
    SDL_FPoint places[COUNT][4], texels[COUNT][4];
    int indices[COUNT][6];
} mesh;

static SDL_Point place_of(int sprite, int ticks) {
    return (SDL_Point){(sprite * 37 + ticks * (1 + sprite % 3)) % (WIDTH - SIDE),
                       (sprite * 91 + ticks * (1 + sprite % 5)) % (HEIGHT - SIDE)};
}

static const SDL_FPoint corners[4] = {{0, 0}, {1, 0}, {0, 1}, {1, 1}};

static mesh *new_mesh(void) {
    static const int halves[6] = {0, 1, 2, 2, 1, 3};
    mesh *m = SDL_malloc(sizeof *m);
    for (int sprite = 0; m && sprite < COUNT; sprite++) {
        SDL_memcpy(m->texels[sprite], corners, sizeof corners);
        for (int i = 0; i < 6; i++) m->indices[sprite][i] = 4 * sprite + halves[i];
    }
    return m;
}

static SDL_Texture *new_picture(SDL_Renderer *renderer) {
    SDL_Color rows[SIDE][SIDE];
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            rows[y][x] = (SDL_Color){(Uint8)(8 * x), (Uint8)(8 * y), 255, 128};
    SDL_Texture *picture =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, SIDE, SIDE);
    SDL_UpdateTexture(picture, NULL, rows, sizeof rows[0]);
    SDL_SetTextureBlendMode(picture, SDL_BLENDMODE_BLEND);
    return picture;
}

// Gives the sum of the coordinates.
static long show(SDL_Renderer *renderer, SDL_Texture *picture, mesh *m, int ticks) {
    long sum = 0;
    for (int sprite = 0; sprite < COUNT; sprite++) {
        SDL_Point at = place_of(sprite, ticks);
        sum += at.x + at.y;
        for (int i = 0; i < 4; i++)
            m->places[sprite][i] =
                (SDL_FPoint){(float)at.x + corners[i].x * SIDE, (float)at.y + corners[i].y * SIDE};
    }
    SDL_PumpEvents();
    SDL_RenderClear(renderer);
    SDL_RenderGeometryRaw(renderer, picture, &m->places[0][0].x, sizeof(SDL_FPoint),
                          &(SDL_Color){255, 255, 255, 255}, 0, &m->texels[0][0].x,
                          sizeof(SDL_FPoint), 4 * COUNT, m->indices, 6 * COUNT, sizeof(int));
    SDL_RenderPresent(renderer);
    return sum;
}

int main(void) {
    SDL_Window *window = SDL_CreateWindow("Sprites", 0, 0, WIDTH, HEIGHT, 0);
    SDL_Renderer *renderer = window ? SDL_CreateRenderer(window, -1, 0) : NULL;
    mesh *m = renderer ? new_mesh() : NULL;
    if (!m) {
        fprintf(stderr, "cannot start: %s\n", SDL_GetError());
        return 1;
    }
    SDL_Texture *picture = new_picture(renderer);
    long checksum = show(renderer, picture, m, 1);
    Uint64 start = SDL_GetTicks64();
    for (int frame = 0; frame < FRAMES; frame++) checksum = show(renderer, picture, m, 2 + frame);
    printf("seconds=%.3f checksum=%ld\n", (double)(SDL_GetTicks64() - start) / 1000, checksum);
    SDL_free(m);
    SDL_Quit();
    return 0;
}

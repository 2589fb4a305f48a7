#include "media/audio.h"

#include <SDL_mixer.h>

#include "base/files.h"
#include "media/sdl.h"
#include "media/voices.h"

enum { RATE = 44100, BUFFER_FRAMES = 512, FRAME_BYTES = 2 * sizeof(int16_t) };

typedef struct effect {
    Mix_Chunk *chunk; // NULL if it does not decode.
    wf_error failure;
} effect;

// Music is decoded as it plays, from the bytes of its file.
typedef struct track {
    Mix_Music *music;
    wf_text bytes;
    wf_cue cue;
} track;

struct wf_audio {
    wf_sound_files *files;
    wf_map effects;   // By clean path.
    int effects_seen; // Of the files' list.
    wf_arena arena;
    track playing, waiting;
    bool leaving; // The playing track is fading out.

    SDL_mutex *lock; // Guards the voices. The mixer has its own, so never call it under this one.
    wf_voices voices;
};

static void mix(void *user, Uint8 *stream, int length) {
    wf_audio *audio = user;
    SDL_LockMutex(audio->lock);
    wf_voices_mix(&audio->voices, (int16_t *)stream, length / FRAME_BYTES);
    SDL_UnlockMutex(audio->lock);
}

static bool open_device(wf_error *error) {
    bool held = wf_cpu_timer_hold(true);
    int saved = wf_stream_silence(stderr); // With no card, ALSA prints a page.
    bool started = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
    bool opened = started && Mix_OpenAudioDevice(RATE, AUDIO_S16SYS, 2, BUFFER_FRAMES, NULL,
                                                 SDL_AUDIO_ALLOW_FREQUENCY_CHANGE) == 0;
    if (!opened) wf_fail(error, "there is no sound device (%s)", SDL_GetError());
    if (started && !opened) SDL_QuitSubSystem(SDL_INIT_AUDIO);
    wf_stream_restore(stderr, saved);
    wf_cpu_timer_hold(held);
    return opened;
}

wf_audio *wf_audio_open(wf_sound_files *files, wf_error *error) {
    if (!open_device(error)) return NULL;
    wf_audio *audio = wf_allocate(sizeof *audio);
    audio->files = files;
    audio->lock = SDL_CreateMutex();
    int rate = RATE;
    Mix_QuerySpec(&rate, NULL, NULL);
    wf_voices_init(&audio->voices, rate);
    Mix_SetPostMix(mix, audio);
    return audio;
}

static void free_track(track *t) {
    if (t->music) Mix_FreeMusic(t->music);
    wf_text_free(&t->bytes);
    *t = (track){0};
}

void wf_audio_close(wf_audio *audio) {
    if (!audio) return;
    free_track(&audio->playing);
    free_track(&audio->waiting);
    Mix_SetPostMix(NULL, NULL);
    WF_EACH (entry, &audio->effects.entries) Mix_FreeChunk(((effect *)entry->value)->chunk);
    Mix_CloseAudio();
    Mix_Quit();
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    SDL_DestroyMutex(audio->lock);
    wf_map_free(&audio->effects);
    wf_arena_free(&audio->arena);
    free(audio);
}

static SDL_RWops *read_file(wf_audio *audio, const char *path, bool is_music, wf_text *bytes,
                            wf_error *error) {
    if (!wf_sound_files_check(audio->files, path, is_music, error) ||
        !wf_file_read(audio->files->root, path, bytes, error))
        return NULL;
    return SDL_RWFromConstMem(bytes->bytes, (int)bytes->length);
}

static bool fail_to_decode(const char *path, wf_error *error) {
    return wf_fail(error, "cannot decode \"%s\": %s", path, Mix_GetError());
}

static const effect *load_effect(wf_audio *audio, const char *path) {
    effect *known = wf_map_get(&audio->effects, path);
    if (known) return known;
    known = WF_NEW(&audio->arena, effect, 1);
    wf_map_set(&audio->effects, path, known);
    wf_text bytes = {0};
    SDL_RWops *source = read_file(audio, path, false, &bytes, &known->failure);
    if (source) known->chunk = Mix_LoadWAV_RW(source, true);
    if (source && !known->chunk) fail_to_decode(path, &known->failure);
    wf_text_free(&bytes);
    return known;
}

static bool play_sound(wf_audio *audio, const wf_cue *cue, wf_error *error) {
    const effect *e = load_effect(audio, cue->file);
    if (!e->chunk) return wf_fail(error, "%s", e->failure.text);
    wf_samples samples = {(const int16_t *)e->chunk->abuf, (int)(e->chunk->alen / FRAME_BYTES)};
    SDL_LockMutex(audio->lock);
    wf_voices_play(&audio->voices, samples, cue);
    SDL_UnlockMutex(audio->lock);
    return true;
}

static void stop_sound(wf_audio *audio, const wf_cue *cue) {
    const effect *e = cue->file ? wf_map_get(&audio->effects, cue->file) : NULL;
    const void *frames = e && e->chunk ? e->chunk->abuf : NULL;
    SDL_LockMutex(audio->lock);
    for (wf_voice *voice = audio->voices.all; voice < audio->voices.all + WF_VOICE_COUNT; voice++)
        if (voice->samples.frames && (!cue->file || voice->samples.frames == frames))
            wf_voices_stop(&audio->voices, voice, cue->fade_seconds);
    SDL_UnlockMutex(audio->lock);
}

static void fade(wf_audio *audio, wf_ramp *ramp, double target, double seconds) {
    SDL_LockMutex(audio->lock);
    wf_voices_fade(&audio->voices, ramp, target, seconds);
    SDL_UnlockMutex(audio->lock);
}

static void stop_music(wf_audio *audio, double seconds) {
    free_track(&audio->waiting);
    fade(audio, &audio->voices.music, 0, seconds);
    audio->leaving = true;
}

static void change_track_once_silent(wf_audio *audio) {
    if (!audio->leaving) return;
    bool is_over = !Mix_PlayingMusic();
    SDL_LockMutex(audio->lock);
    bool is_silent = is_over || audio->voices.music.now == 0;
    if (is_silent) audio->voices.music = (wf_ramp){0};
    SDL_UnlockMutex(audio->lock);
    if (!is_silent) return;
    free_track(&audio->playing);
    audio->playing = audio->waiting;
    audio->waiting = (track){0};
    audio->leaving = false;
    const wf_cue *cue = &audio->playing.cue;
    if (!audio->playing.music) return;
    fade(audio, &audio->voices.music, cue->volume, cue->fade_seconds);
    Mix_PlayMusic(audio->playing.music, cue->loop ? -1 : 1);
}

static bool is_same_loop(const track *t, const wf_cue *cue) {
    return t->cue.loop && cue->loop && wf_equal(t->cue.file, cue->file);
}

static bool play_music(wf_audio *audio, const wf_cue *cue, wf_error *error) {
    if (is_same_loop(&audio->waiting, cue)) {
        audio->waiting.cue.volume = cue->volume;
    } else if (is_same_loop(&audio->playing, cue) && !audio->leaving) {
        fade(audio, &audio->voices.music, cue->volume, cue->fade_seconds);
    } else {
        stop_music(audio, cue->fade_seconds);
        track *next = &audio->waiting;
        SDL_RWops *source = read_file(audio, cue->file, true, &next->bytes, error);
        if (!source) return false;
        next->music = Mix_LoadMUS_RW(source, true);
        if (!next->music) return fail_to_decode(cue->file, error);
        next->cue = *cue;
    }
    return true;
}

bool wf_audio_cue(wf_audio *audio, const wf_cue *cue, wf_error *error) {
    switch (cue->kind) {
    case WF_CUE_PLAY_SOUND: return play_sound(audio, cue, error);
    case WF_CUE_PLAY_MUSIC: return play_music(audio, cue, error);
    case WF_CUE_STOP_SOUND: stop_sound(audio, cue); break;
    case WF_CUE_STOP_MUSIC: stop_music(audio, cue->fade_seconds); break;
    case WF_CUE_SET_VOLUME:
        fade(audio, &audio->voices.buses[cue->bus], cue->volume, cue->fade_seconds);
        break;
    }
    return true;
}

static void follow_owners(wf_voices *voices, wf_ask_owner *ask, void *user) {
    static const double SECONDS = 0.05;
    for (wf_voice *voice = voices->all; voice < voices->all + WF_VOICE_COUNT; voice++) {
        if (!voice->loop || voice->stopping || !voice->owner.generation) continue;
        wf_owner_state state = ask(user, voice->owner);
        double presence = state == WF_OWNER_RUNNING;
        if (state == WF_OWNER_GONE)
            wf_voices_stop(voices, voice, SECONDS);
        else if (voice->presence.target != presence)
            wf_voices_fade(voices, &voice->presence, presence, SECONDS);
    }
}

void wf_audio_update(wf_audio *audio, wf_ask_owner *ask, void *user) {
    const wf_strings *effects = &audio->files->effects;
    while (audio->effects_seen < effects->count) {
        wf_error ignored;
        const char *path =
            wf_path_clean(&audio->arena, effects->items[audio->effects_seen++], &ignored);
        if (path) load_effect(audio, path);
    }
    change_track_once_silent(audio);
    SDL_LockMutex(audio->lock);
    follow_owners(&audio->voices, ask, user);
    SDL_UnlockMutex(audio->lock);
}

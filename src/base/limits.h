// The rate of time, and the sizes past which input is refused. docs/limits.md lists them.
#pragma once

enum {
    WF_FORMAT = 1, // Of every stored JSON file.
    WF_TICKS_PER_SECOND = 60,

    WF_MAX_FILE_BYTES = 64 * 1024 * 1024,
    WF_MAX_NODES = 10000,
    WF_MAX_VARIABLES = 1000,
    WF_MAX_SETTINGS = 64,
    WF_MAX_EXPRESSION_DEPTH = 100,
    WF_MAX_CALL_DEPTH = 64,
    WF_MAX_INCLUDES = 10000,
    WF_MAX_STRING_BYTES = 1024 * 1024,
    WF_MAX_ITEMS = 1000000, // Of one list or map.
    WF_MAX_NESTING = 16,    // Of lists, maps and records in each other.
    WF_MAX_RECORD_FIELDS = 200,
    WF_MAX_TABLE_COLUMNS = 16384,
    WF_MAX_TABLE_CELLS = 4000000,  // Its rows times its record's fields.
    WF_MAX_SAVED_ITEMS = 16000000, // And bytes of text, in one variable.
    WF_MAX_BRANCHES = 10000,
    WF_MAX_RUNS = 1000,
    WF_MAX_ENTITIES = 1000000,
    WF_MAX_EVENTS = 1000000,
    WF_MAX_QUEUED_BYTES = 256 * 1024 * 1024,
    WF_MAX_IMAGE_SIDE = 16384,
    WF_MAX_SHEET_FRAMES = 65536,
    WF_MAX_FRAME = 1000000000,
    WF_MAX_CLIPS = 1000, // That a sprite names by hand.
    WF_MAX_FPS = 1000,
    WF_MAX_MODEL_FACES = 250000,
    WF_MAX_MODEL_OBJECTS = 10000,
    WF_MAX_MODEL_MATERIALS = 1000,
    WF_MAX_MODEL_DEPTH = 100, // Of objects' parents.
    WF_MAX_POLYGON_POINTS = 1000,
    WF_MAX_BODY_POINTS = 1024,
    WF_MAX_PARTICLES = 200000,
    WF_MAX_SOUND_SECONDS = 300,
    WF_MAX_SAMPLE_RATE = 1536000,
    WF_MAX_SCREENS = 64,
    WF_MAX_FONT_PAGES = 256,
    WF_MAX_XML_DEPTH = 100,
    WF_MAX_MAP_CELLS = 32000000, // In all its layers together.
    WF_MAX_MAP_SIDE = 100000,    // In cells.
    WF_MAX_MAP_LAYERS = 10000,
    WF_MAX_TILESETS = 1000,
    WF_MAX_OBJECT_POINTS = 5000,
    WF_MAX_PROPERTY_NAME = 1000,
    WF_DEFAULT_LUA_MEGABYTES = 1024,

    WF_CYCLES_PER_PHASE = 16,
    WF_FLOODERS_PER_TICK = 10000, // Sends of the events that once filled the queue.
    WF_LOOPS_PER_TICK = 10000,    // Looping fibers that one run may follow.
    WF_STEPS_PER_TICK = 2000000,  // Starts, resumes and looping fibers of all runs together.
};

/*
 * Timers and tweens. Each is a plain value: fill in what you need, and leave the rest zero. Time is
 * counted in whole numbers inside, so 0.1 s is six ticks at 60 Hz, however often it repeats.
 */
#ifndef TEARLESS_TWEEN_H
#define TEARLESS_TWEEN_H

#include "api.h"

/* As a number of repeats. */
#define TL_FOREVER (-1)

typedef struct tl_timer {
	float seconds; /* 0 is a timer that is not set */
	int repeats;   /* how often it rings again after the first time, or TL_FOREVER */
	uint32_t reserved[2];
	int64_t inner[2];
} tl_timer;

/* One tick. Returns how many times it rang. */
TL_API int tl_timer_update(tl_timer *timer, float dt);
/* Seconds until it next rings. 0 if it never will. */
TL_API float tl_timer_left(const tl_timer *timer);

/* IN starts gently, and OUT ends gently. */
typedef enum tl_easing {
	TL_EASE_LINEAR,
	TL_EASE_IN_QUAD,
	TL_EASE_OUT_QUAD,
	TL_EASE_IN_OUT_QUAD,
	TL_EASE_IN_CUBIC,
	TL_EASE_OUT_CUBIC,
	TL_EASE_IN_OUT_CUBIC,
	TL_EASE_IN_QUART,
	TL_EASE_OUT_QUART,
	TL_EASE_IN_OUT_QUART,
	TL_EASE_IN_QUINT,
	TL_EASE_OUT_QUINT,
	TL_EASE_IN_OUT_QUINT,
	TL_EASE_IN_SINE,
	TL_EASE_OUT_SINE,
	TL_EASE_IN_OUT_SINE,
	TL_EASE_IN_EXPO,
	TL_EASE_OUT_EXPO,
	TL_EASE_IN_OUT_EXPO,
	TL_EASE_IN_CIRC,
	TL_EASE_OUT_CIRC,
	TL_EASE_IN_OUT_CIRC,
	TL_EASE_IN_BACK,
	TL_EASE_OUT_BACK,
	TL_EASE_IN_OUT_BACK,
	TL_EASE_IN_ELASTIC,
	TL_EASE_OUT_ELASTIC,
	TL_EASE_IN_OUT_ELASTIC,
	TL_EASE_IN_BOUNCE,
	TL_EASE_OUT_BOUNCE,
	TL_EASE_IN_OUT_BOUNCE,
} tl_easing;

/* Exactly 0 up to t = 0, and exactly 1 from t = 1. Between, BACK and ELASTIC overshoot. */
TL_API float tl_ease(tl_easing easing, float t);

/* For a point or a colour, go from 0 to 1 and give the value to tl_vec2_lerp or tl_color_mix. */
typedef struct tl_tween {
	float from, to;
	float seconds; /* for one pass */
	float delay;   /* before the first */
	tl_easing easing;
	int repeats;	/* more passes after the first, or TL_FOREVER */
	bool ping_pong; /* every other pass runs backwards */
	bool reserved[7];
	int64_t inner[2];
} tl_tween;

/* One tick. True on the tick in which it ends. */
TL_API bool tl_tween_update(tl_tween *tween, float dt);
TL_API bool tl_tween_ended(const tl_tween *tween);
TL_API float tl_tween_value(const tl_tween *tween);
/* For `draw`: its value between the last two updates. Pass tl_tick_fraction(canvas). */
TL_API float tl_tween_between(const tl_tween *tween, float fraction);

#endif

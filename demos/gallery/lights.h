/* The lights that never move. */
#pragma once

#include <tearless/level.h>

/* Those that are baked into the rooms. */
void lights_fit(tl_level *level);
/* A few that stand in for them, on whatever moves. */
void lights_add(tl_pass *pass);
/* Those shine everywhere alike, so things need dimming: from 0, to 1 in the night cabinet. */
float lights_gloom(tl_vec3 at);

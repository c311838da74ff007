/* The scenes' pictures. `kind` picks the colours. */
#pragma once

#include "scene.h"

/* Opaque inside a smooth edge, with a highlight off its centre so that its angle shows. */
void paint_disc(struct picture *picture, int kind);
/* Alpha falls from 0.6 at the centre to 0 at the edge. */
void paint_puff(struct picture *picture, int kind);
/* Opaque, and no two neighbouring pixels need be alike. */
void paint_texture(struct picture *picture, int kind);
/* The same, with about half of it transparent. */
void paint_cutout(struct picture *picture, int kind);

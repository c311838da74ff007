/* Random numbers that are the same on every machine. Not for secrets. */
#ifndef TEARLESS_RANDOM_H
#define TEARLESS_RANDOM_H

#include "api.h"

/*
 * Any state is a valid seed, and a copy carries on the same sequence. C leaves open the order in
 * which arguments and initialisers are worked out, so draw one number a statement.
 */
typedef struct tl_random {
	uint64_t state;
} tl_random;

TL_API uint32_t tl_random_bits(tl_random *random);
/* From `low` to `high`, both included. */
TL_API int tl_random_int(tl_random *random, int low, int high);
/* From `low` up to `high`. */
TL_API float tl_random_float(tl_random *random, float low, float high);

#endif

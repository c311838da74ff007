/* The custom properties that Tiled keeps on maps, layers, tilesets, tiles and objects. */
#ifndef TEARLESS_PROPERTIES_H
#define TEARLESS_PROPERTIES_H

#include "color.h"

typedef enum tl_property_type {
	TL_PROPERTY_TEXT, /* also a type that this release does not know */
	TL_PROPERTY_INT,
	TL_PROPERTY_FLOAT,
	TL_PROPERTY_BOOL,
	TL_PROPERTY_COLOR,
	TL_PROPERTY_FILE,
	TL_PROPERTY_OBJECT, /* its number is an object's id, or 0 */
	TL_PROPERTY_CLASS,  /* has members, with names */
	TL_PROPERTY_LIST,   /* has members, without */
} tl_property_type;

/* The `properties` of a thing are one of these too: a class, with a member for each. */
typedef struct tl_property {
	const char *name;
	const char *type_name; /* of a custom class or enum, else "" */
	const char *text;      /* of text, or a file's path, ready to be opened. Else "" */
	double number;	       /* of an int, a float, a bool or an object */
	tl_color color;
	tl_property_type type;
} tl_property;

/* A member, its own or inherited. NULL if there is none, or `parent` is NULL: so calls can nest. */
TL_API const tl_property *tl_property_find(const tl_property *parent, const char *name);
/* From 0, in the file's order, then what it inherits. NULL past the last. */
TL_API const tl_property *tl_property_get(const tl_property *parent, int index);

/* A member's value, or `otherwise` if it is absent or cannot be had as that type. */
TL_API int tl_property_int(const tl_property *parent, const char *name, int otherwise);
TL_API float tl_property_float(const tl_property *parent, const char *name, float otherwise);
TL_API bool tl_property_bool(const tl_property *parent, const char *name, bool otherwise);
TL_API tl_color tl_property_color(const tl_property *parent, const char *name, tl_color otherwise);
TL_API const char *tl_property_text(const tl_property *parent, const char *name,
				    const char *otherwise);

#endif

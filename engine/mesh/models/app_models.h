#pragma once

#include <tearless/model.h>

#include "base/lend.h"

/* As if it had been loaded with the app, from this path. Returns the model, which may be NULL. */
tl_model *app_adopt_model(tl_app *app, tl_model *model, const char *path) LEND(app_adopt_model);

/* A bee, some flowers and thirty seconds. */
#include <stdio.h>

#include <tearless/tearless.h>

#define WIDTH 320
#define HEIGHT 180
#define BAR 16	  /* the height of the score's bar */
#define SPEED 130 /* pixels a second */
#define ROUND_SECONDS 30
#define FLOWERS 6

/* The frames of sprites.png. */
enum {
	BEE = 0,
	FIRST_FLOWER = 2,
	LAST_FLOWER = 4,
	SHADOW = 5
};

struct flower {
	tl_vec2 at;
	int frame;
};

struct game {
	tl_image *meadow;
	tl_sheet *sprites;
	tl_emitter *pollen;

	tl_vec2 at, velocity;
	struct flower flowers[FLOWERS];
	int score;
	float seconds; /* since the bee took off */
};

static void plant(tl_app *app, const struct game *game, struct flower *flower)
{
	tl_random *random = tl_app_random(app);
	flower->frame = tl_random_int(random, FIRST_FLOWER, LAST_FLOWER);
	do {
		flower->at.x = tl_random_float(random, 12, WIDTH - 12);
		flower->at.y = tl_random_float(random, BAR + 12, HEIGHT - 12);
	} while (tl_vec2_distance(flower->at, game->at) < 40);
}

static void begin_round(tl_app *app, struct game *game)
{
	game->at = tl_xy(WIDTH / 2.0f, HEIGHT / 2.0f);
	game->velocity = tl_xy(0, 0);
	game->score = 0;
	game->seconds = 0;
	for (int i = 0; i < FLOWERS; i++)
		plant(app, game, &game->flowers[i]);
}

static bool start(tl_app *app, void *data)
{
	struct game *game = data;
	game->meadow = tl_image_load(app, "meadow.png");
	game->sprites = tl_sheet_load_grid(app, "sprites.png", 16, 16);
	if (!game->meadow || !game->sprites)
		return false;
	tl_sheet_set_pivot(game->sprites, TL_ALL_FRAMES, tl_xy(8, 8));

	tl_bind(app, 0, "again", TL_KEY_SPACE, TL_PAD_SOUTH);
	begin_round(app, game);

	game->pollen = tl_emitter_create(&(tl_emitter_options){
		.life = { 0.3f, 0.7f }, .size = { 3, 6 }, .speed = { 30, 90 }, .drag = 4 });
	return game->pollen != NULL;
}

/* What was loaded with the app goes with it. What was created is the game's to destroy. */
static void stop(tl_app *app, void *data)
{
	struct game *game = data;
	tl_emitter_destroy(game->pollen);
}

static void fly(tl_app *app, struct game *game, float dt)
{
	tl_vec2 way = tl_action_direction(app, 0); /* player 0: arrows, WASD, d-pad or stick */
	if (tl_pointer_down(app)) {
		tl_vec2 to = tl_vec2_sub(tl_pointer_position(app), game->at);
		way = tl_vec2_move_toward(tl_xy(0, 0), tl_vec2_scale(to, 0.05f), 1);
	}
	game->velocity = tl_vec2_move_toward(game->velocity, tl_vec2_scale(way, SPEED), 700 * dt);
	game->at = tl_vec2_add(game->at, tl_vec2_scale(game->velocity, dt));
	game->at.x = tl_clamp(game->at.x, 8, WIDTH - 8);
	game->at.y = tl_clamp(game->at.y, BAR + 8, HEIGHT - 8);
	if (game->seconds > 0 || tl_vec2_length(way) > 0)
		game->seconds += dt;
}

static void gather(tl_app *app, struct game *game)
{
	for (int i = 0; i < FLOWERS; i++) {
		struct flower *flower = &game->flowers[i];
		if (tl_vec2_distance(flower->at, game->at) < 12) {
			game->score++;
			tl_emitter_burst(game->pollen, flower->at, 24);
			plant(app, game, flower);
		}
	}
}

/* Sixty times a second: reads input, and changes the game. */
static void update(tl_app *app, void *data, float dt)
{
	struct game *game = data;
	tl_emitter_update(game->pollen, game->at, dt);
	if (game->seconds < ROUND_SECONDS) {
		fly(app, game, dt);
		gather(app, game);
	} else if (tl_action_pressed(app, 0, "again") || tl_pointer_pressed(app)) {
		begin_round(app, game);
	}
	if (tl_key_pressed(app, TL_KEY_ESCAPE))
		tl_quit(app, 0);
}

static void draw_notice(tl_canvas *canvas, const char *text)
{
	tl_draw_rect(canvas, (tl_rect){ 0, 140, WIDTH, 24 }, TL_RGBA(16, 40, 32, 190));
	tl_draw_text_with(canvas, text, tl_xy(WIDTH / 2.0f, 146), TL_WHITE,
			  &(tl_text_options){ .align = TL_ALIGN_CENTER });
}

static void draw_score(tl_canvas *canvas, const struct game *game)
{
	char text[64];
	snprintf(text, sizeof text, "Flowers %d", game->score);
	float left = tl_clamp(1 - game->seconds / ROUND_SECONDS, 0, 1);
	tl_draw_rect(canvas, (tl_rect){ 0, 0, WIDTH, BAR }, TL_RGB(24, 56, 44));
	tl_draw_text(canvas, text, tl_xy(6, 2), TL_WHITE);
	tl_draw_rect(canvas, (tl_rect){ WIDTH - 106, 5, 100 * left, 6 }, TL_RGB(255, 210, 62));
}

/* Each frame: draws everything, and changes nothing. */
static void draw(tl_canvas *canvas, void *data)
{
	const struct game *game = data;
	tl_draw_image(canvas, game->meadow, tl_xy(0, 0));
	for (int i = 0; i < FLOWERS; i++) {
		const struct flower *flower = &game->flowers[i];
		tl_draw_frame(canvas, game->sprites, flower->frame, flower->at);
	}
	tl_image_options facing = { .flip_x = game->velocity.x < 0 };
	tl_draw_frame(canvas, game->sprites, SHADOW, tl_vec2_add(game->at, tl_xy(0, 11)));
	tl_draw_frame_with(canvas, game->sprites, BEE, game->at, &facing);
	tl_draw_emitter(canvas, game->pollen);

	draw_score(canvas, game);
	if (game->seconds == 0)
		draw_notice(canvas, "Fly to the flowers: arrows, pad or finger.");
	if (game->seconds >= ROUND_SECONDS)
		draw_notice(canvas, "Time is up! Press Space or tap to fly again.");
}

int main(int argc, char **argv)
{
	struct game state = { 0 };
	tl_game game = {
		.name = "@NAME@",
		.width = WIDTH,
		.height = HEIGHT,
		.start = start,
		.update = update,
		.draw = draw,
		.stop = stop,
		.data = &state,
	};
	return tl_run(argc, argv, &game);
}

#include "table.h"

#include <math.h>

#define FLIGHT_SECONDS 0.26f
#define TURN_SECONDS 0.2f
#define WHIRL_SECONDS 6
/* Particles live on a screen this high, whatever its real size. */
#define SHOWER_HEIGHT 1000

bool table_init(struct table *table, const struct faces *faces)
{
	static const tl_color colors[SUITS] = { 0xfffff6dc, 0xffffc83c, 0xffff5a64, 0xff9cd2ff };
	float side = tl_image_size(faces->pips[1]).y;
	for (int suit = 0; suit < SUITS; suit++) {
		tl_color color = colors[suit];
		const tl_particle_stage stages[] = { { 0, color, 0.2f },
						     { 0.5f, color, 1 },
						     { 1, tl_color_opacity(color, 0), 1 } };
		table->showers[suit] = tl_emitter_create(
			&(tl_emitter_options){ .seed = (uint64_t)suit,
					       .image = faces->pips[1],
					       .source = { (float)suit * side, 0, side, side },
					       .stages = stages,
					       .stage_count = 3,
					       .life = { 1.2f, 2 },
					       .size = { 30, 56 },
					       .speed = { 350, 900 },
					       .spin = { -4, 4 },
					       .gravity = { 0, 260 },
					       .drag = 0.7f });
		if (!table->showers[suit])
			return false;
	}
	return true;
}

void table_finish(struct table *table)
{
	for (int suit = 0; suit < SUITS; suit++)
		tl_emitter_destroy(table->showers[suit]);
}

static struct pose pose_at(const struct card_sprite *sprite, float fraction)
{
	float t = tl_tween_between(&sprite->flight, fraction);
	if (t == 1)
		return sprite->to;
	return (struct pose){ tl_vec2_lerp(sprite->from.at, sprite->to.at, t),
			      tl_lerp(sprite->from.angle, sprite->to.angle, t),
			      sprite->from.scale + (sprite->to.scale - sprite->from.scale) * t };
}

static void send(struct card_sprite *sprite, struct pose to, float seconds, float delay)
{
	sprite->from = pose_at(sprite, 1);
	sprite->to = to;
	sprite->layer_before = sprite->layer;
	sprite->flight = (tl_tween){
		.to = 1, .seconds = seconds, .delay = delay, .easing = TL_EASE_OUT_CUBIC
	};
}

static void turn(struct card_sprite *sprite, bool face_up, float delay)
{
	float side = face_up ? 1 : -1;
	if (sprite->turn.to != side)
		sprite->turn = (tl_tween){ .from = tl_tween_value(&sprite->turn),
					   .to = side,
					   .seconds = TURN_SECONDS,
					   .delay = delay };
}

void table_deal(struct table *table, const struct layout *layout, const struct position *position)
{
	struct pose stock = { layout_spot(layout, position, STOCK, 0), 0, 1 };
	for (int pile = STOCK; pile < PILES; pile++) {
		const struct pile *cards = &position->piles[pile];
		for (int i = 0; i < cards->count; i++) {
			struct card_sprite *sprite = &table->sprites[cards->cards[i]];
			float delay = pile < TABLEAU ? 0 : (float)(i * 4 + pile - TABLEAU) * 0.025f;
			*sprite = (struct card_sprite){ .from = stock,
							.to = stock,
							.turn = { .from = -1, .to = -1 } };
			send(sprite, (struct pose){ layout_spot(layout, position, pile, i), 0, 1 },
			     FLIGHT_SECONDS, delay);
			turn(sprite, pile != STOCK && i >= cards->hidden,
			     delay + FLIGHT_SECONDS / 2);
		}
	}
}

void table_shake(struct table *table, const struct pile *pile, int count)
{
	for (int i = pile->count - count; i < pile->count; i++)
		table->sprites[pile->cards[i]].shake = (tl_tween){ .from = 1, .seconds = 0.3f };
}

static void follow_pile(struct table *table, const struct layout *layout,
			const struct position *position, int pile, struct lift lift)
{
	const struct pile *cards = &position->piles[pile];
	const struct card_sprite *above = NULL;
	for (int i = cards->count - 1; i >= 0; i--) {
		struct card_sprite *sprite = &table->sprites[cards->cards[i]];
		bool lifted = pile == lift.pile && i >= cards->count - lift.count;
		struct pose pose = { layout_spot(layout, position, pile, i), 0, 1 };
		if (lifted)
			pose.at = tl_vec2_add(pose.at, lift.offset);
		if (pose.at.x != sprite->to.at.x || pose.at.y != sprite->to.at.y) {
			bool strays =
				tl_vec2_distance(pose.at, sprite->to.at) > layout->card.x / 2 ||
				sprite->layer >= FLYING;
			send(sprite, pose, lifted && lift.is_dragged ? 0 : FLIGHT_SECONDS, 0);
			sprite->layer = strays ? FLYING : 0;
		} else if (sprite->flight.delay > 0) {
			sprite->layer = FLYING;
		}
		bool flying = sprite->layer >= FLYING && !tl_tween_ended(&sprite->flight);
		sprite->layer = (float)(i + (lifted ? LIFTED : flying ? FLYING : 0));
		turn(sprite, pile != STOCK && i >= cards->hidden, 0);
		sprite->is_covered = above && tl_tween_ended(&above->flight) &&
				     tl_tween_ended(&sprite->flight) &&
				     above->to.at.x == pose.at.x && above->to.at.y == pose.at.y &&
				     tl_tween_ended(&above->shake) && tl_tween_ended(&above->turn);
		above = sprite;
	}
}

/* The cards leave the foundations one by one for a ring, which spins and comes to rest. */
static void celebrate(struct table *table, const struct layout *layout, float dt)
{
	if (!table->is_won)
		table->whirl = (tl_tween){ .from = -TL_PI,
					   .seconds = WHIRL_SECONDS,
					   .easing = TL_EASE_OUT_SINE };
	tl_tween_update(&table->whirl, dt);
	float side = fminf(layout->screen.x, layout->screen.y);
	for (int card = 0; card < CARDS; card++) {
		struct card_sprite *sprite = &table->sprites[card];
		float angle = tl_tween_value(&table->whirl) + 2 * TL_PI * (float)card / CARDS;
		tl_vec2 spoke = tl_vec2_rotate(tl_xy(0, -0.39f * side), angle);
		struct pose pose = { tl_vec2_add(tl_vec2_scale(layout->screen, 0.5f), spoke), angle,
				     0.17f * side / layout->card.y };
		if (!table->is_won)
			send(sprite, pose, 0.7f, 0.3f + (float)(KING - rank_of(card)) * 0.1f);
		sprite->to = pose;
		sprite->layer = (float)(FLYING + card);
		sprite->layer_before = (float)rank_of(card);
		sprite->is_covered = false;
	}
}

void table_update(struct table *table, const struct layout *layout, const struct position *position,
		  struct lift lift, float dt)
{
	bool is_won = position_is_won(position);
	if (is_won)
		celebrate(table, layout, dt);
	for (int pile = STOCK; pile < PILES && !is_won; pile++)
		follow_pile(table, layout, position, pile, lift);
	table->is_won = is_won;

	bool showers = is_won && tl_tween_value(&table->whirl) < -0.5f;
	table->is_moving = is_won && !tl_tween_ended(&table->whirl);
	for (int suit = 0; suit < SUITS; suit++) {
		tl_emitter_set_rate(table->showers[suit], showers ? 14 : 0);
		tl_emitter_update(table->showers[suit], tl_xy(0, 0), dt);
		table->is_moving |= tl_emitter_count(table->showers[suit]) > 0;
	}
	/* A card that lands in this tick still counts, for it settles into its pile in the next. */
	for (int card = 0; card < CARDS; card++) {
		struct card_sprite *sprite = &table->sprites[card];
		tl_tween *tweens[] = { &sprite->flight, &sprite->turn, &sprite->shake };
		for (int i = 0; i < 3; i++)
			table->is_moving |=
				tl_tween_update(tweens[i], dt) || !tl_tween_ended(tweens[i]);
	}
}

static void draw_place(tl_canvas *canvas, const struct layout *layout, tl_font *font, int pile)
{
	const tl_color chalk = TL_RGBA(220, 255, 230, 60);
	tl_rect rect = layout_area(layout, pile);
	rect.height = layout->card.y;
	tl_vec2 middle = tl_rect_center(rect);
	tl_paint_options shape = { .radius = corner_radius(layout->card) };
	tl_draw_rect_with(canvas, rect, TL_RGBA(0, 20, 10, 45), &shape);
	shape.outline = ceilf(rect.width / 70);
	tl_draw_rect_with(canvas, rect, chalk, &shape);
	tl_text_options style = { .font = font, .size = rect.width / 2, .align = TL_ALIGN_CENTER };
	if (pile == STOCK)
		tl_draw_circle_with(canvas, middle, rect.width / 4, chalk,
				    &(tl_paint_options){ .outline = rect.width / 16 });
	else if (pile != WASTE)
		tl_draw_text_with(canvas, is_foundation(pile) ? "A" : "K",
				  tl_xy(middle.x, middle.y - 0.6f * style.size), chalk, &style);
}

static void draw_card(tl_canvas *canvas, const struct card_sprite *sprite,
		      const struct layout *layout, const struct faces *faces, int card)
{
	float fraction = tl_tick_fraction(canvas), side = tl_tween_between(&sprite->turn, fraction);
	float shake = tl_tween_between(&sprite->shake, fraction);
	struct pose pose = pose_at(sprite, fraction);
	pose.at.x += tl_sin(shake * 5 * TL_PI) * shake * layout->card.x / 12;
	float layer = tl_tween_value(&sprite->flight) > 0 ? sprite->layer : sprite->layer_before;
	canvas = tl_view(canvas, &(tl_view_options){ .layer = layer, .id = (tl_id)card + 1 });

	if (pose.angle == 0 && pose.scale == 1 && fabsf(side) == 1) {
		float height = layout->card.x * (layer >= LIFTED ? 0.06f : 0.012f);
		tl_rect shadow =
			layout_card_at(layout, tl_xy(pose.at.x + height / 2, pose.at.y + height));
		tl_draw_rect_with(tl_with_id(canvas, TL_UNPICKABLE), shadow, TL_RGBA(0, 16, 8, 70),
				  &(tl_paint_options){ .radius = corner_radius(layout->card) });
	}
	faces_draw(canvas, faces, side > 0 ? card : BACK, pose.at,
		   tl_xy(pose.scale * fabsf(side), pose.scale), pose.angle);
}

void table_draw(tl_canvas *canvas, const struct table *table, const struct layout *layout,
		const struct faces *faces)
{
	tl_vec2 screen = layout->screen, middle = tl_vec2_scale(screen, 0.5f);
	tl_draw_rect_with(canvas, (tl_rect){ 0, 0, screen.x, screen.y }, TL_RGB(38, 134, 88),
			  &(tl_paint_options){ .gradient = TL_GRADIENT_RADIAL,
					       .from = { middle.x, middle.y * 0.8f },
					       .to = screen,
					       .to_color = TL_RGB(10, 60, 44) });
	for (int pile = STOCK; pile < PILES && !table->is_won; pile++)
		draw_place(canvas, layout, faces->font, pile);
	tl_view_options air = { .anchor = middle,
				.zoom = fminf(screen.x, screen.y) / SHOWER_HEIGHT,
				.id = TL_UNPICKABLE };
	for (int suit = 0; suit < SUITS; suit++)
		tl_draw_emitter(tl_view(canvas, &air), table->showers[suit]);
	for (int card = 0; card < CARDS; card++)
		if (!table->sprites[card].is_covered)
			draw_card(canvas, &table->sprites[card], layout, faces, card);
}

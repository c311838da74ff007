#include "hand.h"

#include <math.h>

#include "advice.h"

/* A finger wobbles: nearer than this share of a card's width, it is still a tap. */
#define TAP_REACH 0.15f

/* What one tick's input acts on. */
struct play {
	struct hand *hand;
	struct game *game;
	struct table *table;
	const struct layout *layout;
	const struct position *position;
	tl_app *app;
};

bool hand_bind(tl_app *app)
{
	return tl_bind(app, 0, "lift", TL_KEY_SPACE, TL_PAD_SOUTH) &&
	       tl_bind(app, 0, "send", TL_KEY_ENTER, TL_PAD_WEST) &&
	       tl_bind(app, 0, "draw", TL_KEY_TAB, TL_PAD_RIGHT_SHOULDER) &&
	       tl_bind(app, 0, "undo", TL_KEY_Z, TL_PAD_EAST) &&
	       tl_bind_key(app, 0, "undo", TL_KEY_BACKSPACE) &&
	       tl_bind(app, 0, "menu", TL_KEY_ESCAPE, TL_PAD_START);
}

void hand_let_go(struct hand *hand)
{
	hand->lift = (struct lift){ 0 };
	hand->is_pressing = false;
}

static void play_or_refuse(const struct play *p, struct move move)
{
	if (!game_play(p->game, p->app, move))
		table_shake(p->table, &p->position->piles[move.from],
			    move.from == STOCK ? 0 : move.count);
	hand_let_go(p->hand);
}

static void send(const struct play *p, int pile, int count)
{
	struct move move = { pile, advice_place(p->position, pile, count), count };
	play_or_refuse(p, pile == STOCK ? DRAW : move);
}

/* The engine says which card is on top. Beside the cards, the pile's top one will do. */
static struct lift lift_at(const struct play *p, tl_vec2 point)
{
	tl_id picked = tl_pick(p->app, point);
	struct lift near = { .pile = NO_PILE };
	for (int pile = STOCK; pile < PILES; pile++) {
		const struct pile *cards = &p->position->piles[pile];
		int most = position_liftable(p->position, pile);
		if (tl_rect_contains(layout_area(p->layout, pile), point))
			near = (struct lift){ .pile = pile, .count = most > 0 };
		/* A card that is just leaving the stock must not take the next quick tap. */
		if (near.pile == STOCK)
			break;
		for (int i = 0; i < cards->count; i++)
			if (picked == (tl_id)cards->cards[i] + 1)
				return (struct lift){ .pile = pile,
						      .count = cards->count - i < most
								       ? cards->count - i
								       : most };
	}
	return near;
}

/* Of the piles that would take the dragged cards, the one that they cover most. */
static int drop_target(const struct lift *lift, const struct layout *layout,
		       const struct position *position)
{
	int index = position->piles[lift->pile].count - lift->count, best = NO_PILE;
	tl_vec2 at = tl_vec2_add(layout_spot(layout, position, lift->pile, index), lift->offset);
	float nearest = INFINITY;
	for (int pile = FOUNDATION; pile < PILES; pile++) {
		tl_rect area = layout_area(layout, pile);
		float distance = fabsf(tl_rect_center(area).x - at.x);
		bool allowed =
			position_allows(position, (struct move){ lift->pile, pile, lift->count });
		if ((allowed || pile == lift->pile) && distance < nearest &&
		    tl_rects_overlap(area, layout_card_at(layout, at))) {
			nearest = distance;
			best = allowed ? pile : NO_PILE;
		}
	}
	return best;
}

static void press(const struct play *p)
{
	struct hand *hand = p->hand;
	hand_let_go(hand);
	hand->shows_cursor = false;
	/* A quick flick may have moved on within the tick, so ask the event where it began. */
	hand->pressed_at = tl_pointer_position(p->app);
	for (const tl_event *e = tl_next_event(p->app, NULL); e; e = tl_next_event(p->app, e))
		if ((e->type == TL_EVENT_MOUSE_DOWN && e->button == TL_MOUSE_LEFT) ||
		    (e->type == TL_EVENT_FINGER_DOWN && e->finger == 0))
			hand->pressed_at = e->position;
	struct lift lift = lift_at(p, hand->pressed_at);
	if (lift.pile == STOCK) {
		send(p, STOCK, 1);
	} else if (lift.count) {
		hand->lift = lift;
		hand->is_pressing = true;
	}
}

static void use_pointer(const struct play *p)
{
	struct hand *hand = p->hand;
	struct lift *lift = &hand->lift;
	if (tl_pointer_pressed(p->app))
		press(p);
	if (tl_pointer_cancelled(p->app))
		hand_let_go(hand);
	if (!hand->is_pressing)
		return;
	tl_vec2 moved = tl_vec2_sub(tl_pointer_position(p->app), hand->pressed_at);
	lift->is_dragged |= tl_vec2_length(moved) > TAP_REACH * p->layout->card.x;
	if (lift->is_dragged)
		lift->offset = tl_xy(roundf(moved.x), roundf(moved.y));
	if (tl_pointer_down(p->app))
		return;
	if (lift->is_dragged)
		game_play(p->game, p->app,
			  (struct move){ lift->pile, drop_target(lift, p->layout, p->position),
					 lift->count });
	else
		send(p, lift->pile, lift->count);
	hand_let_go(hand);
}

static void move_cursor(const struct play *p, int across, int up)
{
	static const int above[COLUMNS] = { STOCK,	   WASTE,	   WASTE,
					    FOUNDATION,	   FOUNDATION + 1, FOUNDATION + 2,
					    FOUNDATION + 3 };
	struct hand *hand = p->hand;
	bool in_columns = hand->pile >= TABLEAU;
	int most = hand->lift.count ? 1 : position_liftable(p->position, hand->pile);
	if (in_columns && up && hand->count + up >= 1 && hand->count + up <= most) {
		hand->count += up;
		return;
	}
	int first = in_columns ? TABLEAU : STOCK, count = in_columns ? COLUMNS : TABLEAU;
	int column = layout_column(hand->pile);
	if (across)
		hand->pile = first + (hand->pile - first + across + count) % count;
	else
		hand->pile = in_columns ? above[column] : TABLEAU + column;
	hand->count = 1;
}

static void lift_or_drop(const struct play *p)
{
	struct hand *hand = p->hand;
	struct lift lift = hand->lift;
	if (hand->pile == STOCK || (lift.count && lift.pile == hand->pile))
		send(p, hand->pile, lift.count);
	else if (lift.count)
		play_or_refuse(p, (struct move){ lift.pile, hand->pile, lift.count });
	else if (position_liftable(p->position, hand->pile))
		hand->lift = (struct lift){ .pile = hand->pile,
					    .count = hand->count,
					    .offset = { p->layout->gap,
							ceilf(p->layout->card.x / 10) } };
}

static void use_cursor(const struct play *p)
{
	struct hand *hand = p->hand;
	const tl_app *app = p->app;
	int across = tl_action_pressed(app, 0, "right") - tl_action_pressed(app, 0, "left");
	int up = tl_action_pressed(app, 0, "up") - tl_action_pressed(app, 0, "down");
	bool lifts = tl_action_pressed(app, 0, "lift"), sends = tl_action_pressed(app, 0, "send");
	hand->shows_cursor |= across || up || lifts || sends;
	if (across || up)
		move_cursor(p, across, up);
	else if (lifts)
		lift_or_drop(p);
	else if (sends && (hand->pile == STOCK || position_liftable(p->position, hand->pile)))
		send(p, hand->pile, hand->count);
}

void hand_update(struct hand *hand, struct game *game, struct table *table,
		 const struct layout *layout, tl_app *app)
{
	struct play p = { hand, game, table, layout, &game->deal.position, app };
	if (hand->count < 1 || hand->count > position_liftable(p.position, hand->pile))
		hand->count = 1;
	if (tl_action_pressed(app, 0, "undo")) {
		if (!hand->lift.count)
			game_undo(game, app);
		hand_let_go(hand);
	} else if (tl_action_pressed(app, 0, "draw")) {
		send(&p, STOCK, 1);
	} else if (hand->is_pressing || tl_pointer_pressed(app)) {
		use_pointer(&p);
	} else {
		use_cursor(&p);
	}
}

void hand_draw(tl_canvas *canvas, const struct hand *hand, const struct layout *layout,
	       const struct position *position)
{
	const struct lift *lift = &hand->lift;
	int pile = lift->is_dragged	? drop_target(lift, layout, position)
		   : hand->shows_cursor ? hand->pile
					: NO_PILE;
	if (pile == NO_PILE || position_is_won(position))
		return;
	int count = position->piles[pile].count, marked = lift->is_dragged ? 1 : hand->count;
	tl_vec2 first = layout_spot(layout, position, pile, count > marked ? count - marked : 0);
	tl_vec2 last = layout_spot(layout, position, pile, count ? count - 1 : 0);
	tl_rect card = layout_card_at(layout, lift->count && lift->pile == pile
						      ? tl_vec2_add(first, lift->offset)
						      : first);
	float band = ceilf(card.width / 30);
	tl_rect frame = { card.x - band, card.y - band, card.width + 2 * band,
			  card.height + last.y - first.y + 2 * band };
	tl_view_options over = { .layer = lift->is_dragged ? LIFTED - 1 : 2 * LIFTED,
				 .id = TL_UNPICKABLE };
	tl_draw_rect_with(tl_view(canvas, &over), frame, TL_RGB(255, 204, 64),
			  &(tl_paint_options){ .outline = band + 1,
					       .radius = corner_radius(layout->card) + band });
}

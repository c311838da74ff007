#include "day.h"

#include <stdarg.h>
#include <stdio.h>

#define ARMS_LENGTH 1.5f
#define FEW_STEPS 2.2f
#define SPEECH_TIME 3.5f
#define FEAST_HOUR 22.5f

static const char *const keepsakes[] = { "hat", "teapot", "drum", "bell", "duck", "cat" };

const char *day_name(const struct day *day, int id, char buffer[MOST_NAME])
{
	static const char *const names[] = { "Ada",  "Bram", "Cora", "Dov",  "Edda", "Finn", "Gwen",
					     "Hugo", "Ines", "Jory", "Kaya", "Lev",  "Mina", "Nils",
					     "Orla", "Pim",  "Rhea", "Sami", "Tova", "Wren" };
	static const char *const trades[] = { "miller", "baker",  "weaver", "potter",
					      "cooper", "tinker", "piper" };
	int who = id - FIRST_VILLAGER;
	if (id >= FIRST_KEEPSAKE)
		snprintf(buffer, MOST_NAME, "%s's %s", names[id - FIRST_KEEPSAKE],
			 keepsakes[id - FIRST_KEEPSAKE]);
	else if (id >= FIRST_THING)
		return day->town->things[id - FIRST_THING].object->name;
	else if (id >= FIRST_VILLAGER)
		snprintf(buffer, MOST_NAME, "%s the %s", names[who % 20], trades[who % 7]);
	return id ? buffer : "";
}

tl_vec2 day_position(const struct day *day, int id)
{
	if (id >= FIRST_KEEPSAKE)
		return center_of(town_cell_at(day->town,
					      day->errands[id - FIRST_KEEPSAKE].hiding_place->at));
	if (id >= FIRST_THING)
		return center_of(day->town->things[id - FIRST_THING].cell);
	return id ? day->crowd.people[id - FIRST_VILLAGER].body.at : day->hero.body.at;
}

static float distance_to(const struct day *day, int id)
{
	return tl_vec2_distance(day->hero.body.at, day_position(day, id));
}

int day_next_stop(const struct day *day, int errand)
{
	enum progress progress = day->errands[errand].progress;
	if (progress == RETURNED)
		return 0;
	return (progress == HEARD_OF ? FIRST_KEEPSAKE : FIRST_VILLAGER) + errand;
}

int day_at_hand(const struct day *day)
{
	for (int i = 0; i < day->errand_count; i++)
		if (day_next_stop(day, i) && distance_to(day, day_next_stop(day, i)) < FEW_STEPS)
			return day_next_stop(day, i);
	if (distance_to(day, FIRST_THING + day->town->gate) < FEW_STEPS)
		return FIRST_THING + day->town->gate;
	int nearest = 0;
	for (int who = 0, id = FIRST_VILLAGER; who < VILLAGERS; who++, id++)
		if (!day->crowd.people[who].indoors &&
		    distance_to(day, id) < (nearest ? distance_to(day, nearest) : ARMS_LENGTH))
			nearest = id;
	return nearest;
}

bool day_is_won(const struct day *day)
{
	return day->feast_hour > 0;
}

bool day_is_over(const struct day *day)
{
	return day_is_won(day) || day->hour >= MIDNIGHT;
}

void day_init(struct day *day, struct town *town, int errand_count, float hour, uint64_t seed)
{
	*day = (struct day){ .town = town, .errand_count = errand_count, .hour = hour };
	day->hero.body.at = day->hero.body.was_at = center_of(town->start);
	town_set_gate(town, true);
	crowd_init(&day->crowd, town, hour, seed);

	int place = tl_random_int(&day->crowd.random, 0, town->hiding_count);
	for (int i = 0; i < errand_count; i++) {
		/* In all, these steps go at most once round the list, so no two share a place. */
		place += tl_random_int(&day->crowd.random, 1, town->hiding_count / errand_count);
		day->errands[i].hiding_place = tl_map_get_object(town->map, town->hiding_layer,
								 place % town->hiding_count);
		day->crowd.people[i].bedtime = 2 * MIDNIGHT;
	}
}

TL_PRINTF(3, 4) static void say(struct day *day, int speaker, const char *format, ...)
{
	va_list values;
	va_start(values, format);
	vsnprintf(day->speech, sizeof day->speech, format, values);
	va_end(values);
	day->speaker = speaker;
	day->speech_time = SPEECH_TIME;
}

static void give_back(struct day *day, int errand)
{
	day->errands[errand].progress = RETURNED;
	day->event = GAVE_BACK;
	say(day, FIRST_VILLAGER + errand, "My %s! Thank you!", keepsakes[errand]);
	for (int i = 0; i < day->errand_count; i++)
		if (day->errands[i].progress != RETURNED)
			return;
	day->feast_hour = day->hour;
}

static void talk(struct day *day, int who)
{
	static const char *const gossip[] = { "The roads are quicker than the grass.",
					      "No feast until everyone is happy.",
					      "Shut the field gate, and we all go the long way.",
					      "Ask around: someone saw it.",
					      "I have made a lantern for tonight." };
	/* Besides its owner, a few have seen each thing. */
	int about = who % (2 * MOST_ERRANDS), id = FIRST_VILLAGER + who;
	struct errand *errand = about < day->errand_count ? &day->errands[about] : NULL;
	struct villager *villager = &day->crowd.people[who];
	villager->rest = 2;
	villager->body.heading = tl_vec2_sub(day->hero.body.at, villager->body.at);
	if (errand && errand->progress < CARRIED) {
		errand->progress = HEARD_OF;
		say(day, id, who == about ? "I lost my %s %s." : "I saw a %s %s.", keepsakes[about],
		    errand->hiding_place->name);
	} else if (errand && who == about && errand->progress == CARRIED) {
		give_back(day, who);
	} else {
		say(day, id, "%s", gossip[who % 5]);
	}
}

static void swing_gate(struct day *day)
{
	tl_cell gate = day->town->things[day->town->gate].cell;
	if (same_cell(gate, cell_of(day->hero.body.at))) {
		say(day, 0, "I am standing in the way.");
		return;
	}
	town_set_gate(day->town, !town_gate_is_open(day->town));
	if (!town_gate_is_open(day->town))
		crowd_turn_back(&day->crowd, gate);
	day->event = SWUNG_GATE;
}

/* Villagers move, so the way to one is found again each time that they enter a cell. */
static void go_on_visiting(struct day *day)
{
	int id = day->visiting;
	bool is_villager = id < FIRST_THING, is_gate = id == FIRST_THING + day->town->gate;
	tl_cell cell = cell_of(day_position(day, id));
	if ((is_villager || is_gate) && distance_to(day, id) < ARMS_LENGTH) {
		if (is_gate)
			swing_gate(day);
		else
			talk(day, id - FIRST_VILLAGER);
		hero_stop(&day->hero);
	} else if (!same_cell(cell, day->hero.goal)) {
		hero_go(&day->hero, day->town, cell);
	}
	if (!hero_has_route(&day->hero))
		day->visiting = 0;
}

static void obey(struct day *day, struct controls controls)
{
	if (controls.walk || controls.visit) {
		day->visiting = controls.visit;
		hero_go(&day->hero, day->town,
			controls.visit ? cell_of(day_position(day, controls.visit))
				       : controls.goal);
	}
	if (day->visiting)
		go_on_visiting(day);
	for (int i = 0; i < day->errand_count; i++) {
		if (day->errands[i].progress < CARRIED &&
		    distance_to(day, FIRST_KEEPSAKE + i) < 1) {
			day->errands[i].progress = CARRIED;
			day->event = FOUND;
			if (day->visiting == FIRST_KEEPSAKE + i)
				day->visiting = 0;
			say(day, 0, "Here is the %s!", keepsakes[i]);
		}
	}
}

void day_update(struct day *day, struct controls controls, float dt)
{
	day->event = NOTHING;
	day->speech_time = tl_move_toward(day->speech_time, 0, dt);
	if (!day_is_over(day))
		obey(day, controls);
	else
		controls = (struct controls){ 0 };
	hero_update(&day->hero, day->town, controls.steer, dt);

	bool feast = day_is_won(day);
	if (day->event == GAVE_BACK && feast)
		hero_go(&day->hero, day->town, day->town->start);
	crowd_update(&day->crowd, day->town, day->hour, feast, dt);
	if (feast)
		day->hour = tl_move_toward(day->hour, FEAST_HOUR, 2 * dt);
	else
		day->hour = tl_move_toward(day->hour, MIDNIGHT, dt / SECONDS_AN_HOUR);
}
